// Run by the build: turns a brain-extracted T1 image in MNI space into the small mesh that the program embeds.
// The mesh is a QDataStream of vertices, normals and triangles' corners, as ui/brain/brain_surface.cpp reads it.

#include <QDataStream>
#include <QList>
#include <QSaveFile>
#include <QVector3D>
#include <cstdio>
#include <vtkCellArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkImageGaussianSmooth.h>
#include <vtkImageShrink3D.h>
#include <vtkMatrix4x4.h>
#include <vtkNIFTIImageReader.h>
#include <vtkPointData.h>
#include <vtkPolyDataConnectivityFilter.h>
#include <vtkPolyDataNormals.h>
#include <vtkQuadricDecimation.h>
#include <vtkWindowedSincPolyDataFilter.h>

namespace {

/// Below grey matter and above fluid in the template, so that the surface follows the larger folds.
constexpr double kSurfaceIntensity = 50;
constexpr double kShareOfTrianglesDropped = 0.8;

vtkSmartPointer<vtkPolyData> outerSurface(vtkNIFTIImageReader* reader) {
    vtkNew<vtkImageGaussianSmooth> blurred;
    blurred->SetInputConnection(reader->GetOutputPort());
    blurred->SetStandardDeviation(1.5);
    vtkNew<vtkImageShrink3D> halved;
    halved->SetInputConnection(blurred->GetOutputPort());
    halved->SetShrinkFactors(2, 2, 2);
    halved->AveragingOff();
    vtkNew<vtkFlyingEdges3D> contour;
    contour->SetInputConnection(halved->GetOutputPort());
    contour->SetValue(0, kSurfaceIntensity);
    contour->ComputeNormalsOff();
    vtkNew<vtkPolyDataConnectivityFilter> largest;
    largest->SetInputConnection(contour->GetOutputPort());
    largest->SetExtractionModeToLargestRegion();
    vtkNew<vtkWindowedSincPolyDataFilter> smoothed;
    smoothed->SetInputConnection(largest->GetOutputPort());
    smoothed->NormalizeCoordinatesOn();
    vtkNew<vtkQuadricDecimation> decimated;
    decimated->SetInputConnection(smoothed->GetOutputPort());
    decimated->SetTargetReduction(kShareOfTrianglesDropped);
    vtkNew<vtkPolyDataNormals> shaded;
    shaded->SetInputConnection(decimated->GetOutputPort());
    shaded->SplittingOff();
    shaded->ConsistencyOff();
    shaded->Update();
    return shaded->GetOutput();
}

/// The template's axes are those of MNI space, so its affine moves the vertices and leaves the normals.
bool writeMesh(vtkPolyData* surface, vtkMatrix4x4* toMni, const QString& path) {
    QList<QVector3D> vertices;
    QList<QVector3D> normals;
    for (vtkIdType index = 0; index < surface->GetNumberOfPoints(); ++index) {
        double point[4] = {0, 0, 0, 1};
        surface->GetPoint(index, point);
        toMni->MultiplyPoint(point, point);
        vertices.emplaceBack(point[0], point[1], point[2]);
        const double* normal = surface->GetPointData()->GetNormals()->GetTuple3(index);
        normals.emplaceBack(normal[0], normal[1], normal[2]);
    }
    QList<qint32> corners;
    vtkDataArray* connectivity = surface->GetPolys()->GetConnectivityArray();
    for (vtkIdType index = 0; index < connectivity->GetNumberOfValues(); ++index) {
        corners.append(static_cast<qint32>(connectivity->GetTuple1(index)));
    }
    QSaveFile file(path);
    if (corners.isEmpty() || !file.open(QIODevice::WriteOnly)) {
        return false;
    }
    QDataStream stream(&file);
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
    stream << vertices << normals << corners;
    return file.commit();
}

}  // namespace

int main(int argc, char** argv) {
    vtkNew<vtkNIFTIImageReader> reader;
    if (argc != 3 || reader->CanReadFile(argv[1]) == 0) {
        std::fputs("Usage: make_brain_surface TEMPLATE.nii.gz MESH\n", stderr);
        return 2;
    }
    reader->SetFileName(argv[1]);
    const auto surface = outerSurface(reader);
    if (reader->GetSFormMatrix() == nullptr ||
        !writeMesh(surface, reader->GetSFormMatrix(), QString::fromLocal8Bit(argv[2]))) {
        std::fprintf(stderr, "No surface could be made from %s and written to %s.\n", argv[1], argv[2]);
        return 1;
    }
}
