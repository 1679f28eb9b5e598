#pragma once

#include <QColor>

namespace cohortex {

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

}  // namespace cohortex
