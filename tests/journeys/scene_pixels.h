#pragma once

#include <QImage>
#include <QList>
#include <cmath>

namespace cohortex::test {

/// The pixels that have the colour's hue, however they are shaded.
inline QList<QPoint> pixelsOfHue(const QImage& image, const QColor& colour) {
    QList<QPoint> pixels;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor pixel = image.pixelColor(x, y);
            if (pixel.hsvSaturation() > colour.hsvSaturation() / 2 &&
                qAbs(std::remainder(pixel.hsvHue() - colour.hsvHue(), 360)) < 6) {
                pixels.append({x, y});
            }
        }
    }
    return pixels;
}

}  // namespace cohortex::test
