#pragma once

#include <QColor>
#include <QObject>

namespace cohortex {

/// In QSettings.
constexpr const char* kDarkThemeKey = "window/dark";

struct Colours {
    QColor window;
    QColor surface;  ///< Of cards, tables, plots and 3D views.
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor danger;
    bool dark = false;
};

const Colours& lightColours();
const Colours& darkColours();

/// Ten colours that colour-blind people can tell apart on either theme, repeated after that.
QColor seriesColour(int index);

/// `share` of `colour` over `background`.
QColor blended(const QColor& colour, const QColor& background, double share);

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
