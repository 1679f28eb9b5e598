#pragma once

#include <QPointF>
#include <QVector3D>

namespace cohortex {

enum class StandardView { Left, Right, Top, Bottom, Front, Back, Oblique };

/// An orthographic camera that circles the scene. In MNI space x runs to the right ear, y to the nose and z upwards.
struct Camera {
    float azimuth = 0;    ///< Degrees: 0 looks from behind, 90 from the right.
    float elevation = 0;  ///< Degrees: 90 looks from above.
    float zoom = 1;
    QPointF pan;  ///< Millimetres along right() and up().

    static Camera standard(StandardView view);

    QVector3D right() const;
    QVector3D up() const;
    QVector3D towardsViewer() const;
    bool operator==(const Camera&) const = default;
};

}  // namespace cohortex
