#pragma once

#include <QTableWidget>

namespace cohortex {

/// A small read-only table of plain text.
class TextTableView : public QTableWidget {
public:
    TextTableView(const QString& label, const QString& name);

    /// Columns fit their contents. A header may hold a tooltip after a tab.
    void setContents(const QStringList& header, const QList<QStringList>& rows);

    /// Just high enough for its rows.
    QSize sizeHint() const override;
};

}  // namespace cohortex
