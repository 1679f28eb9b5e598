#include "ui/widgets/tick_button.h"

#include "ui/widgets/controls.h"

#include <QListWidget>
#include <QMenu>
#include <QWidgetAction>

namespace cohortex {

TickButton::TickButton(const QString& label, const QString& name) : list_(new QListWidget) {
    setObjectName(name);
    setAccessibleName(label);
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(7 * fontMetrics().height());
    list_->setObjectName(name + "List");
    list_->setAccessibleName(label);
    auto* menu = new QMenu(this);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(list_);
    menu->addAction(action);
    setMenu(menu);
    connect(list_, &QListWidget::itemChanged, this, &TickButton::showTicked);
    connect(menu, &QMenu::aboutToShow, this, [this] {
        before_ = ticked();
        list_->setFocus();
    });
    connect(menu, &QMenu::aboutToHide, this, [this] {
        if (ticked() != before_) {
            emit edited();
        }
    });
}

void TickButton::setItems(const QStringList& items, const QStringList& ticked) {
    if (menu()->isVisible()) {
        return;
    }
    const QSignalBlocker blocker(list_);
    list_->clear();
    for (const QString& text : items) {
        (new QListWidgetItem(text, list_))->setCheckState(ticked.contains(text) ? Qt::Checked : Qt::Unchecked);
    }
    showTicked();
}

QStringList TickButton::ticked() const {
    QStringList texts;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            texts.append(list_->item(row)->text());
        }
    }
    return texts;
}

void TickButton::resizeEvent(QResizeEvent* /*event*/) {
    showTicked();
}

void TickButton::showTicked() {
    const QString names = ticked().isEmpty() ? tr("nothing") : ticked().join(", ");
    setToolTip(plainToolTip(names));
    setText(fontMetrics().elidedText(names, Qt::ElideRight, width() - 3 * fontMetrics().height()).replace('&', "&&"));
}

}  // namespace cohortex
