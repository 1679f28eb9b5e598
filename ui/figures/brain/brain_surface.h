#pragma once

#include <QList>
#include <QVector3D>

namespace cohortex {

/// A triangle mesh in MNI millimetres.
struct BrainSurface {
    QList<QVector3D> vertices;
    QList<QVector3D> normals;  ///< One per vertex, pointing outwards.
    QList<qint32> corners;     ///< Three vertices per triangle, anticlockwise from outside.
};

/// The surface that the build embedded.
const BrainSurface& brainSurface();

}  // namespace cohortex
