#include "ui/widgets/tick_button.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"

#include <QListWidget>
#include <QMenu>
#include <QWidgetAction>
#include <fmt/ranges.h>

namespace cohortex {

TickButton::TickButton(const QString& label, const QString& name, QString unticked)
    : list_(new QListWidget), unticked_(std::move(unticked)) {
    setObjectName(name);
    setAccessibleName(label);
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(7 * fontMetrics().height());
    list_->setObjectName(name + "List");
    list_->setAccessibleName(label);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setMinimumHeight(18 * fontMetrics().height());
    auto* menu = new QMenu(this);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(withSearch(list_));
    auto* search = action->defaultWidget()->findChild<QLineEdit*>();
    menu->addAction(action);
    setMenu(menu);
    connect(list_, &QListWidget::itemChanged, this, &TickButton::showTicked);
    connect(menu, &QMenu::aboutToShow, this, [this, search] {
        before_ = ticked();
        search->clear();
        (search->isHidden() ? static_cast<QWidget*>(list_) : search)->setFocus();
    });
    connect(menu, &QMenu::aboutToHide, this, [this] {
        if (ticked() != before_) {
            emit edited();
        }
    });
}

void TickButton::setItems(const Texts& items, const Texts& ticked, const Titling& title) {
    // Ticks that the user is changing stay. Closing the list emits `edited`, which leads to new items.
    if (menu()->isVisible() && this->ticked() != before_) {
        return;
    }
    const QSignalBlocker blocker(list_);
    list_->clear();
    for (const std::string& text : items) {
        auto* item = new QListWidgetItem(qText(title(text)), list_);
        item->setData(Qt::UserRole, qText(text));
        item->setCheckState(std::ranges::count(ticked, text) > 0 ? Qt::Checked : Qt::Unchecked);
    }
    before_ = this->ticked();
    showTicked();
}

Texts TickButton::ticked(Qt::ItemDataRole role) const {
    Texts texts;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            texts.push_back(list_->item(row)->data(role).toString().toStdString());
        }
    }
    return texts;
}

void TickButton::resizeEvent(QResizeEvent* /*event*/) {
    showTicked();
}

void TickButton::showTicked() {
    const QString names =
        ticked().empty() ? unticked_ : qText(fmt::to_string(fmt::join(ticked(Qt::DisplayRole), ", ")));
    setToolTip(plainToolTip(names));
    setText(fontMetrics().elidedText(names, Qt::ElideRight, width() - 3 * fontMetrics().height()).replace('&', "&&"));
}

}  // namespace cohortex
