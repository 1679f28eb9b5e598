#pragma once

#include <QWidget>

namespace cohortex {

/// A heading that shows or hides its content; it starts closed. `name` is that of its button.
class Disclosure : public QWidget {
public:
    Disclosure(const QString& title, const QString& name, QWidget* content);
};

}  // namespace cohortex
