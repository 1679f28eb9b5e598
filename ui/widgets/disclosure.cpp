#include "ui/widgets/disclosure.h"

#include <QBoxLayout>
#include <QToolButton>

namespace cohortex {

Disclosure::Disclosure(const QString& title, const QString& name, QWidget* content) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setAccessibleName(title);
    button->setProperty("kind", "link");
    button->setCheckable(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(button);
    column->addWidget(content);

    const auto reveal = [button, content, title](bool open) {
        button->setText((open ? QStringLiteral("▾ ") : QStringLiteral("▸ ")) + title);
        content->setVisible(open);
    };
    connect(button, &QToolButton::toggled, this, reveal);
    reveal(false);
}

}  // namespace cohortex
