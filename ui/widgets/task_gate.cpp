#include "ui/widgets/task_gate.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_stack.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace cohortex {

TaskGate::TaskGate(const QString& name, QString activity, QWidget* content)
    : activity_(std::move(activity)), stopped_(new Banner(name + "Stopped")),
      notice_(new EmptyState(name + "Empty", {}, {})), stack_(new PageStack),
      retryButtons_{addButton(tr("Try again"), name + "Retry", [] {}),
                    stopped_->addButton(tr("Try again"), name + "Retry")} {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(stopped_);
    column->addWidget(stack_, 1);
    stack_->addWidget(notice_);
    stack_->addWidget(content);
}

void TaskGate::follow(WatchedTaskBase& task) {
    connect(&task, &WatchedTaskBase::requested, this, &TaskGate::showWaiting);
    connect(&task, &WatchedTaskBase::stopped, this, &TaskGate::showStopped);
    for (const QPushButton* button : std::as_const(retryButtons_)) {
        connect(button, &QPushButton::clicked, &task, &WatchedTaskBase::retry);
    }
}

void TaskGate::setReady(bool ready) {
    stack_->setCurrentIndex(ready ? 1 : 0);
}

QPushButton* TaskGate::addButton(const QString& text, const QString& name, const std::function<void()>& action) {
    return notice_->addButton(text, name, action);
}

void TaskGate::showNotice(const QString& title, const QString& explanation, QPushButton* button) {
    setNotice(title, explanation, button);
    setReady(false);
}

void TaskGate::showWaiting() {
    setNotice(activity_ + "…", tr("This is worked out once, and then kept with the project."), nullptr);
}

void TaskGate::showStopped(const QString& failure) {
    if (stack_->currentWidget() != notice_) {
        stopped_->setMessage(failure.isEmpty() ? tr("Cancelled before everything was worked out.") : failure,
                             Tone::Warning);
    } else if (failure.isEmpty()) {
        setNotice(tr("Cancelled"), tr("Nothing was lost."), retryButtons_.front());
    } else {
        setNotice(tr("This could not be done"), failure, retryButtons_.front());
    }
}

void TaskGate::setNotice(const QString& title, const QString& explanation, const QPushButton* button) {
    stopped_->setMessage({});
    notice_->setText(title, explanation);
    for (QPushButton* other : notice_->findChildren<QPushButton*>()) {
        other->setVisible(other == button);
    }
}

}  // namespace cohortex
