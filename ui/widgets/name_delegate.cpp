#include "ui/widgets/name_delegate.h"

#include "ui/figures/fitted_name.h"

#include <QWidget>

namespace cohortex {

void NameDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QStyle& style = *cell.widget->style();
    const int margin = style.pixelMetric(QStyle::PM_FocusFrameHMargin) + 2;
    const int room = style.subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).width() - 2 * margin;
    cell.text = fittedName(cell.fontMetrics, cell.text, room);
    style.drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
}

}  // namespace cohortex
