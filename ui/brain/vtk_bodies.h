#pragma once

#include "ui/figures/brain/projection.h"

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

class vtkRenderer;

namespace cohortex {

/// The VTK actors of a scene. They outlast it, so that the surface is uploaded and the shaders are compiled once.
class VtkBodies {
public:
    VtkBodies();

    void addTo(vtkRenderer* renderer);
    void show(const SceneProjection& projection, const QColor& background);

private:
    vtkNew<vtkActor> surface_;
    vtkNew<vtkActor> spheres_;
    vtkNew<vtkActor> tubes_;
    vtkNew<vtkPolyData> nodes_;
    vtkNew<vtkPolyData> links_;
};

}  // namespace cohortex
