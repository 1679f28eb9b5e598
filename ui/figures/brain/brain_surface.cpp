#include "ui/figures/brain/brain_surface.h"

#include <QDataStream>
#include <QResource>
#include <array>

namespace cohortex {
namespace {

/// Just the binary PLY of the resources: three floats for each vertex, and triangles.
BrainSurface embeddedSurface(const QString& name) {
    const QByteArray bytes = QResource(":/surface/" + name + ".ply").uncompressedData();
    const auto after = [&](const QByteArray& words) { return bytes.indexOf(words) + words.size(); };
    const auto countOf = [&](const QByteArray& element) {
        return bytes.mid(after(element), 12).split('\n').front().toInt();
    };
    QDataStream stream(bytes.mid(after("end_header\n")));
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
    BrainSurface surface;
    surface.vertices.resize(countOf("element vertex "));
    surface.normals.resize(surface.vertices.size());
    for (QVector3D& vertex : surface.vertices) {
        stream >> vertex;
    }
    for (int left = countOf("element face "); left > 0; --left) {
        quint8 sides = 0;
        std::array<qint32, 3> corners{};
        stream >> sides >> corners[0] >> corners[1] >> corners[2];
        const QVector3D normal =
            QVector3D::normal(surface.vertices[corners[0]], surface.vertices[corners[1]], surface.vertices[corners[2]]);
        for (const qint32 corner : corners) {
            surface.corners.append(corner);
            surface.normals[corner] += normal;
        }
    }
    for (QVector3D& normal : surface.normals) {
        normal.normalize();
    }
    return surface;
}

}  // namespace

const BrainSurface& brainSurface(Mesh mesh) {
    static const std::array surfaces{embeddedSurface("outline"), embeddedSurface("inflated-left"),
                                     embeddedSurface("inflated-right"), embeddedSurface("pial-left"),
                                     embeddedSurface("pial-right")};
    return surfaces[static_cast<int>(mesh)];
}

std::vector<float> vertexValues(const QString& name) {
    std::vector<float> values;
    for (const QByteArray& line : QResource(":/surface/" + name + ".txt").uncompressedData().split('\n')) {
        if (!line.isEmpty()) {
            values.push_back(line.toFloat());
        }
    }
    return values;
}

}  // namespace cohortex
