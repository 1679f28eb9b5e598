#pragma once

#include <QStyledItemDelegate>

namespace cohortex {

/// Shows a column of names, abbreviated where a cell has no room for the whole.
class NameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

}  // namespace cohortex
