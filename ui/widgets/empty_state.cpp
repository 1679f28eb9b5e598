#include "ui/widgets/empty_state.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace cohortex {

EmptyState::EmptyState(const QString& name, const QString& title, const QString& explanation)
    : title_(plainLabel(title, TextStyle::Title)), explanation_(plainLabel(explanation, TextStyle::Muted)),
      buttons_(new QHBoxLayout) {
    setObjectName(name);
    title_->setAlignment(Qt::AlignCenter);
    explanation_->setAlignment(Qt::AlignCenter);

    auto* column = new QVBoxLayout;
    column->setSpacing(12);
    column->addStretch(2);
    column->addWidget(title_);
    column->addWidget(explanation_);
    column->addLayout(buttons_);
    column->setAlignment(buttons_, Qt::AlignHCenter);
    column->addStretch(3);

    auto* row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addLayout(column, 2);
    row->addStretch(1);
}

void EmptyState::setText(const QString& title, const QString& explanation) {
    title_->setText(title);
    explanation_->setText(explanation);
}

QPushButton* EmptyState::addButton(const QString& text, const QString& name, const std::function<void()>& action) {
    QPushButton* button = buttons_->isEmpty() ? primaryButton(text, name) : plainButton(text, name);
    buttons_->addWidget(button);
    connect(button, &QPushButton::clicked, this, action);
    return button;
}

}  // namespace cohortex
