#include "ui/brain/vtk_renderer.h"

#include "ui/brain/vtk_bodies.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

namespace cohortex {
namespace {

/// Farther from the focus than any body, in millimetres.
constexpr float kCameraDistance = 500;

/// Every driver of OpenGL 3.2 can render this many pixels each way; a larger picture is scaled up from it.
constexpr int kLargestSide = 4096;

void aim(vtkCamera* camera, const SceneProjection& projection) {
    const QVector3D focus = projection.focus();
    const QVector3D eye = focus + projection.camera.towardsViewer() * kCameraDistance;
    const QVector3D up = projection.camera.up();
    camera->ParallelProjectionOn();
    camera->SetFocalPoint(focus.x(), focus.y(), focus.z());
    camera->SetPosition(eye.x(), eye.y(), eye.z());
    camera->SetViewUp(up.x(), up.y(), up.z());
    camera->SetParallelScale(projection.size.height() / 2 / projection.pixelsPerMillimetre());
    camera->SetClippingRange(1, 2 * kCameraDistance);
}

}  // namespace

class VtkRenderer::Pipeline {
public:
    ~Pipeline() {
        if (window_->GetReadyForRendering()) {
            makeCurrent();
            window_->SetReadyForRendering(!failed_);
            window_->Finalize();
        }
        window_->RemoveAllObservers();
    }

    bool start() {
        QSurfaceFormat format;
        format.setRenderableType(QSurfaceFormat::OpenGL);
        format.setVersion(3, 2);
        format.setProfile(QSurfaceFormat::CoreProfile);
        // Without it, Qt does not learn that the driver has been reset.
        format.setOption(QSurfaceFormat::ResetNotification);
        context_.setFormat(format);
        window_->SetReadyForRendering(false);
        if (!context_.create() || context_.isOpenGLES() || context_.format().version() < format.version()) {
            return false;
        }
        surface_.setFormat(context_.format());
        surface_.create();
        if (!context_.makeCurrent(&surface_)) {
            return false;
        }
        window_->AddObserver(vtkCommand::WindowMakeCurrentEvent, this, &Pipeline::makeCurrent);
        window_->AddObserver(vtkCommand::WindowIsCurrentEvent, this, &Pipeline::answerIsCurrent);
        window_->SetMultiSamples(0);
        window_->SetFrameBlitModeToNoBlit();
        window_->SetOwnContext(0);
        // VTK reports an error if it cannot load its functions, as from a context that is not of GLX.
        const auto listener = window_->AddObserver(vtkCommand::ErrorEvent, this, &Pipeline::noteFailure);
        window_->OpenGLInitContext();
        window_->RemoveObserver(listener);
        if (failed_) {
            return false;
        }
        window_->SetReadyForRendering(true);
        window_->OpenGLInit();
        window_->AddRenderer(renderer_);
        bodies_.addTo(renderer_);
        return true;
    }

    /// Null if the context was lost before or while it drew.
    QImage render(const SceneProjection& projection, const QSize& pixels, const QColor& background) {
        makeCurrent();
        if (failed_) {
            return {};
        }
        bodies_.show(projection, background);
        aim(renderer_->GetActiveCamera(), projection);
        renderer_->SetBackground(background.redF(), background.greenF(), background.blueF());
        window_->SetSize(pixels.width(), pixels.height());
        window_->Render();
        vtkNew<vtkUnsignedCharArray> bytes;
        window_->GetPixelData(0, 0, pixels.width() - 1, pixels.height() - 1, 1, bytes, 0);
        makeCurrent();
        if (failed_) {
            return {};
        }
        const QImage bottomUp(bytes->GetPointer(0), pixels.width(), pixels.height(), 3 * pixels.width(),
                              QImage::Format_RGB888);
        return bottomUp.convertToFormat(QImage::Format_RGB32).mirrored();
    }

private:
    void makeCurrent() { failed_ = failed_ || !context_.makeCurrent(&surface_); }

    void noteFailure() { failed_ = true; }

    void answerIsCurrent(vtkObject*, unsigned long, void* answer) {
        *static_cast<bool*>(answer) = QOpenGLContext::currentContext() == &context_;
    }

    QOffscreenSurface surface_;
    QOpenGLContext context_;
    vtkNew<vtkGenericOpenGLRenderWindow> window_;
    vtkNew<vtkRenderer> renderer_;
    VtkBodies bodies_;
    bool failed_ = false;
};

std::shared_ptr<VtkRenderer> VtkRenderer::shared() {
    static std::weak_ptr<VtkRenderer> current;
    auto renderer = current.lock();
    if (!renderer) {
        current = renderer = std::make_shared<VtkRenderer>();
    }
    return renderer;
}

VtkRenderer::VtkRenderer() {
    const QString platform = QGuiApplication::platformName();
    if (qEnvironmentVariableIsSet("COHORTEX_NO_OPENGL") || platform == "offscreen" || platform == "minimal") {
        return;
    }
    auto pipeline = std::make_unique<Pipeline>();
    if (pipeline->start()) {
        pipeline_ = std::move(pipeline);
    }
}

VtkRenderer::~VtkRenderer() = default;

QImage VtkRenderer::render(const SceneProjection& projection, double scale, const QColor& background) {
    if (!pipeline_) {
        return {};
    }
    QSize pixels = (projection.size * scale).toSize().expandedTo({1, 1});
    if (std::max(pixels.width(), pixels.height()) > kLargestSide) {
        pixels.scale(kLargestSide, kLargestSide, Qt::KeepAspectRatio);
    }
    QImage image = pipeline_->render(projection, pixels, background);
    if (image.isNull()) {
        pipeline_.reset();
    }
    return image;
}

}  // namespace cohortex
