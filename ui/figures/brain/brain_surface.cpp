#include "ui/figures/brain/brain_surface.h"

#include <QDataStream>
#include <QResource>

namespace cohortex {

const BrainSurface& brainSurface() {
    static const BrainSurface surface = [] {
        QDataStream stream(QResource(":/brain.mesh").uncompressedData());
        stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
        BrainSurface read;
        stream >> read.vertices >> read.normals >> read.corners;
        return read;
    }();
    return surface;
}

}  // namespace cohortex
