#pragma once

#include "ui/figures/brain/projection.h"

#include <QImage>
#include <memory>

namespace cohortex {

/// Renders scenes with VTK in an OpenGL context that has no window. Debian's VTK has no widget for Qt 6; pictures
/// also let one context serve every view at any resolution, and let the window open where OpenGL is broken.
/// For the window's thread only.
class VtkRenderer {
public:
    /// The renderer that all views share while any of them holds it.
    static std::shared_ptr<VtkRenderer> shared();

    VtkRenderer();
    ~VtkRenderer();

    /// False without OpenGL 3.2, once its context is lost, or if the environment variable COHORTEX_NO_OPENGL is set.
    bool isUsable() const { return pipeline_ != nullptr; }

    /// The surface, tubes and spheres, `scale` times the projection's size. Null if OpenGL is not usable.
    QImage render(const SceneProjection& projection, double scale, const QColor& background);

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace cohortex
