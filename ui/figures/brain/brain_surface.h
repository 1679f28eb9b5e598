#pragma once

#include <QList>
#include <QVector3D>
#include <vector>

namespace cohortex {

/// A triangle mesh in MNI millimetres.
struct BrainSurface {
    QList<QVector3D> vertices;
    QList<QVector3D> normals;  ///< One per vertex, pointing outwards.
    QList<qint32> corners;     ///< Three vertices per triangle, anticlockwise from outside.
};

/// The inflated ones are not in MNI space. All four of the cortex share their numbering of vertices.
enum class Mesh { Outline, InflatedLeft, InflatedRight, PialLeft, PialRight };

const BrainSurface& brainSurface(Mesh mesh = Mesh::Outline);

/// A file of resources/surface with a number for each vertex of the left cortex, then of the right; empty if none.
std::vector<float> vertexValues(const QString& name);

}  // namespace cohortex
