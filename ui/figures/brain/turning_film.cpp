#include "ui/figures/brain/turning_film.h"

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "ui/figures/brain/scene_picture.h"

#include <QPainter>
#include <gif_lib.h>

#include <algorithm>
#include <atomic>
#include <span>

namespace cohortex {
namespace {

constexpr int kPaletteSize = 256;
constexpr int kHundredthsPerFrame = 8;

int channelOf(QRgb colour, int channel) {
    return static_cast<int>(colour >> (8 * channel) & 0xff);
}

/// Heckbert's median cut: halves the colours along their widest channel until there is a box for each entry.
void addMedianCut(QList<QRgb>& palette, std::span<QRgb> colours, int entries) {
    const auto along = [](int channel) { return [channel](QRgb colour) { return channelOf(colour, channel); }; };
    const int widest = std::ranges::max({0, 1, 2}, {}, [&](int channel) {
        const auto [least, most] = std::ranges::minmax(colours, {}, along(channel));
        return channelOf(most, channel) - channelOf(least, channel);
    });
    const std::size_t half = colours.size() / 2;
    std::ranges::nth_element(colours, colours.begin() + half, {}, along(widest));
    if (entries == 1 || half == 0) {
        palette.append(colours[half]);
        return;
    }
    addMedianCut(palette, colours.first(half), entries / 2);
    addMedianCut(palette, colours.subspan(half), entries - entries / 2);
}

/// White comes first, so that the film's edge cannot be seen on a slide.
QList<QRgb> paletteFor(const std::vector<QImage>& samples) {
    std::vector<QRgb> colours;
    for (const QImage& sample : samples) {
        const auto* pixels = reinterpret_cast<const QRgb*>(sample.constBits());
        colours.insert(colours.end(), pixels, pixels + sample.width() * sample.height());
    }
    std::ranges::sort(colours);
    colours.erase(std::unique(colours.begin(), colours.end()), colours.end());
    QList<QRgb> palette{qRgb(255, 255, 255)};
    addMedianCut(palette, colours, kPaletteSize - 1);
    palette.resize(kPaletteSize, palette.front());
    return palette;
}

void requireGif(int status) {
    if (status == GIF_ERROR) {
        throw Error("The film could not be encoded.");
    }
}

std::string animatedGif(std::vector<QImage>& frames, const QList<QRgb>& palette) {
    std::string bytes;
    const auto write = [](GifFileType* file, const GifByteType* data, int size) {
        static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(data), size);
        return size;
    };
    const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> file(EGifOpen(&bytes, write, nullptr));
    requireGif(file ? GIF_OK : GIF_ERROR);
    std::array<GifColorType, kPaletteSize> colours{};
    std::ranges::transform(palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{kPaletteSize, 8, false, colours.data()};
    const QSize size = frames.front().size();
    EGifSetGifVersion(file.get(), true);
    requireGif(EGifPutScreenDesc(file.get(), size.width(), size.height(), 8, 0, &map));
    // Netscape's extension, with a count of 0, makes it loop for ever.
    constexpr std::array<GifByteType, 3> kLoop{1, 0, 0};
    requireGif(EGifPutExtensionLeader(file.get(), APPLICATION_EXT_FUNC_CODE));
    requireGif(EGifPutExtensionBlock(file.get(), 11, "NETSCAPE2.0"));
    requireGif(EGifPutExtensionBlock(file.get(), kLoop.size(), kLoop.data()));
    requireGif(EGifPutExtensionTrailer(file.get()));
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, kHundredthsPerFrame, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> control{};
    EGifGCBToExtension(&timing, control.data());
    for (QImage& frame : frames) {
        requireGif(EGifPutExtension(file.get(), GRAPHICS_EXT_FUNC_CODE, control.size(), control.data()));
        requireGif(EGifPutImageDesc(file.get(), 0, 0, size.width(), size.height(), false, nullptr));
        for (int row = 0; row < size.height(); ++row) {
            requireGif(EGifPutLine(file.get(), frame.scanLine(row), size.width()));
        }
    }
    // Closing writes the trailer.
    file.reset();
    return bytes;
}

}  // namespace

std::string turningFilm(const std::vector<Scene>& scenes, const Camera& camera, const Job& job, const QSize& each,
                        int frames) {
    const auto meshes =
        convertAll(scenes, [&](const Scene& scene) { return sceneMeshes(scene, camera.inflation, Qt::white); });
    const auto frameAt = [&](int frame) {
        Camera turned = camera.fourViews ? camera.turnedTo(StandardView::Oblique) : camera;
        turned.azimuth += 360.0F * frame / frames;
        QImage image(each.width() * std::ssize(scenes), each.height(), QImage::Format_RGB32);
        QPainter painter(&image);
        for (int side = 0; side < std::ssize(scenes); ++side) {
            painter.drawImage(side * each.width(), 0,
                              drawScene(scenes[side], turned, each, 1, figureFont(17), {.meshes = meshes[side]}).image);
        }
        painter.end();
        return image;
    };
    const QList<QRgb> palette = paletteFor({frameAt(0), frameAt(frames / 3), frameAt(2 * frames / 3)});
    std::vector<QImage> images(frames);
    std::atomic<int> done = 0;
    parallelFor(frames, [&](int frame) {
        images[frame] = frameAt(frame).convertToFormat(QImage::Format_Indexed8, palette);
        job.report("Drawing the film", ++done, frames);
    });
    return animatedGif(images, palette);
}

}  // namespace cohortex
