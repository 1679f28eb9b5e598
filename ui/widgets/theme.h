#pragma once

#include "ui/figures/colours.h"

#include <QObject>

namespace cohortex {

/// In QSettings.
constexpr const char* kDarkThemeKey = "window/dark";

/// Standard widgets follow the theme by themselves. Whatever paints itself listens to `changed`.
class Theme : public QObject {
    Q_OBJECT

public:
    static Theme& instance();
    static const Colours& colours();

    void setDark(bool dark);

signals:
    void changed();

private:
    bool dark_ = false;
};

}  // namespace cohortex
