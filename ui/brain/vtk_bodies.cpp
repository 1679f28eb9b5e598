#include "ui/brain/vtk_bodies.h"

#include "ui/figures/brain/brain_surface.h"

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkOpenGLSphereMapper.h>
#include <vtkPointData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTubeFilter.h>
#include <vtkUnsignedCharArray.h>

namespace cohortex {
namespace {

constexpr const char* kRadiusArray = "radius";
constexpr const char* kColourArray = "colour";

/// Empties `data` and appends points to it, each with a radius and a colour.
class PointWriter {
public:
    explicit PointWriter(vtkPolyData* data) {
        radii_->SetName(kRadiusArray);
        colours_->SetName(kColourArray);
        colours_->SetNumberOfComponents(4);
        data->Initialize();
        data->SetPoints(points_);
        data->GetPointData()->SetScalars(radii_);
        data->GetPointData()->AddArray(colours_);
    }

    vtkIdType append(const QVector3D& position, float radius, const QColor& colour) {
        radii_->InsertNextValue(radius);
        colours_->InsertNextTuple4(colour.red(), colour.green(), colour.blue(), 255);
        return points_->InsertNextPoint(position.x(), position.y(), position.z());
    }

private:
    vtkNew<vtkPoints> points_;
    vtkNew<vtkFloatArray> radii_;
    vtkNew<vtkUnsignedCharArray> colours_;
};

vtkSmartPointer<vtkPolyData> surfaceData() {
    const BrainSurface& surface = brainSurface();
    vtkNew<vtkPoints> points;
    vtkNew<vtkFloatArray> normals;
    normals->SetNumberOfComponents(3);
    for (qsizetype index = 0; index < surface.vertices.size(); ++index) {
        const QVector3D& vertex = surface.vertices[index];
        const QVector3D& normal = surface.normals[index];
        points->InsertNextPoint(vertex.x(), vertex.y(), vertex.z());
        normals->InsertNextTuple3(normal.x(), normal.y(), normal.z());
    }
    vtkNew<vtkCellArray> triangles;
    for (qsizetype first = 0; first < surface.corners.size(); first += 3) {
        triangles->InsertNextCell({surface.corners[first], surface.corners[first + 1], surface.corners[first + 2]});
    }
    auto data = vtkSmartPointer<vtkPolyData>::New();
    data->SetPoints(points);
    data->SetPolys(triangles);
    data->GetPointData()->SetNormals(normals);
    return data;
}

void colourByPoint(vtkActor* actor, vtkMapper* mapper) {
    mapper->SetScalarModeToUsePointFieldData();
    mapper->SelectColorArray(kColourArray);
    mapper->SetColorModeToDirectScalars();
    actor->SetMapper(mapper);
    actor->GetProperty()->SetAmbient(0.4);
    actor->GetProperty()->SetDiffuse(0.65);
}

}  // namespace

VtkBodies::VtkBodies() {
    vtkNew<vtkPolyDataMapper> surfaceMapper;
    surfaceMapper->SetInputData(surfaceData());
    surface_->SetMapper(surfaceMapper);
    surface_->GetProperty()->BackfaceCullingOn();

    // Each sphere is one shaded square, which is round at any resolution and quick without a graphics card.
    vtkNew<vtkOpenGLSphereMapper> sphereMapper;
    sphereMapper->SetInputData(nodes_);
    sphereMapper->SetScaleArray(kRadiusArray);
    colourByPoint(spheres_, sphereMapper);

    vtkNew<vtkTubeFilter> tubes;
    tubes->SetInputData(links_);
    tubes->SetNumberOfSides(6);
    tubes->SetVaryRadiusToVaryRadiusByAbsoluteScalar();
    vtkNew<vtkPolyDataMapper> tubeMapper;
    tubeMapper->SetInputConnection(tubes->GetOutputPort());
    colourByPoint(tubes_, tubeMapper);
}

void VtkBodies::addTo(vtkRenderer* renderer) {
    renderer->AddActor(surface_);
    renderer->AddActor(spheres_);
    renderer->AddActor(tubes_);
}

void VtkBodies::show(const SceneProjection& projection, const QColor& background) {
    const Scene& scene = projection.scene;
    const bool light = background.lightnessF() > 0.5F;
    surface_->SetVisibility(!scene.axes);
    surface_->GetProperty()->SetColor(0.92, 0.93, 0.96);
    surface_->GetProperty()->SetOpacity(light ? 0.17 : 0.16);

    PointWriter nodes(nodes_);
    vtkNew<vtkCellArray> vertices;
    for (int node = 0; node < scene.nodes.size(); ++node) {
        const QColor& colour = scene.nodes[node].colour;
        vertices->InsertNextCell({nodes.append(projection.nodeCentre(node), projection.nodeRadius(node), colour)});
    }
    nodes_->SetVerts(vertices);
    spheres_->SetVisibility(!scene.nodes.empty());

    PointWriter ends(links_);
    vtkNew<vtkCellArray> lines;
    for (const SceneLink& link : scene.links) {
        const QVector3D from = projection.nodeCentre(link.from);
        const QVector3D to = projection.nodeCentre(link.to);
        if (from != to) {
            const float radius = SceneProjection::linkRadius(link);
            lines->InsertNextCell({ends.append(from, radius, link.colour), ends.append(to, radius, link.colour)});
        }
    }
    links_->SetLines(lines);
    tubes_->SetVisibility(lines->GetNumberOfCells() > 0);
}

}  // namespace cohortex
