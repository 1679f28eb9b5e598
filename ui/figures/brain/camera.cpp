#include "ui/figures/brain/camera.h"

#include <QtMath>
#include <cmath>

namespace cohortex {

Camera Camera::standard(StandardView view) {
    switch (view) {
    case StandardView::Left:
        return {-90, 0};
    case StandardView::Right:
        return {90, 0};
    case StandardView::Top:
        return {0, 90};
    case StandardView::Bottom:
        return {180, -90};
    case StandardView::Front:
        return {180, 0};
    case StandardView::Back:
        return {0, 0};
    case StandardView::Oblique:
        break;
    }
    return {-50, 25};
}

QVector3D Camera::right() const {
    const float turn = qDegreesToRadians(azimuth);
    return {std::cos(turn), std::sin(turn), 0};
}

QVector3D Camera::up() const {
    return QVector3D::crossProduct(towardsViewer(), right());
}

QVector3D Camera::towardsViewer() const {
    const float turn = qDegreesToRadians(azimuth);
    const float tilt = qDegreesToRadians(elevation);
    return {std::sin(turn) * std::cos(tilt), -std::cos(turn) * std::cos(tilt), std::sin(tilt)};
}

}  // namespace cohortex
