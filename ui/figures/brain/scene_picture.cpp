#include "ui/figures/brain/scene_picture.h"

#include "ui/figures/brain/cortex_picture.h"
#include "ui/figures/brain/flat_renderer.h"
#include "ui/figures/brain/ring_picture.h"
#include "ui/figures/brain/scene_labels.h"

#include <QPainter>

namespace cohortex {

QImage scenePicture(const Scene& scene, const QSize& size, double scale, StandardView view) {
    constexpr int kTextPixels = 9;
    QImage image(size * scale, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(scale, scale);
    QFont font;
    font.setPixelSize(kTextPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    const SceneProjection projection{scene, Camera::standard(view), size};
    const QRectF area({}, size);
    if (scene.picture == ScenePicture::Spheres) {
        painter.drawImage(area, renderFlat(projection, scale, Qt::white));
    } else if (scene.picture == ScenePicture::Ring) {
        paintRing(painter, area.adjusted(kTextPixels, kTextPixels, -kTextPixels, 0), scene);
    } else {
        paintCortex(painter, area.adjusted(5 * kTextPixels, 2 * kTextPixels, 0, -2 * kTextPixels), scene);
    }
    paintSceneLabels(painter, projection, Qt::black);
    return image;
}

}  // namespace cohortex
