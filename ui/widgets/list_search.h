#pragma once

#include <QLineEdit>
#include <QTimer>

class QAbstractItemView;

namespace cohortex {

/// Whether the text holds every word of the search, in any case and order.
bool matchesSearch(const QString& text, const QString& search);

/// Hides the rows of a list, a table or a tree that do not match. It shows only while the view has many rows, and is
/// named after the view, with "Search".
class ListSearch : public QLineEdit {
public:
    explicit ListSearch(QAbstractItemView& view);

private:
    void refresh();
    /// Returns whether any row under `parent` is left.
    bool filter(const QModelIndex& parent, const QString& parentText);
    void hideRow(const QModelIndex& row, bool hidden);

    QAbstractItemView& view_;
    QTimer refreshing_;
    bool filtered_ = false;
};

/// The view under a search of its own.
QWidget* withSearch(QAbstractItemView* view);

}  // namespace cohortex
