#include "ui/figures/brain/community_figure.h"

#include "ui/figures/brain/community_scenes.h"
#include "ui/figures/brain/cortex_picture.h"
#include "ui/figures/brain/flat_renderer.h"
#include "ui/figures/brain/flow_picture.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/ring_picture.h"
#include "ui/figures/brain/scene_labels.h"
#include <QPainter>
#include <numeric>

namespace cohortex {
namespace {

/// The figure is laid out in quarters of a millimetre, so that its text is 7 points high at any width.
constexpr double kUnitsPerMillimetre = 4;
constexpr int kFigureFontSize = 10;
constexpr double kFigureLine = 16;
constexpr double kFigureMargin = 4;

/// Names the best connected regions, as far as there is room.
void paintHubLabels(QPainter& painter, const Projection& projection) {
    constexpr int kMostLabels = 8;
    const Scene& scene = projection.scene;
    std::vector<int> degrees(scene.nodes.size());
    for (const SceneLink& link : scene.links) {
        ++degrees[link.from];
        ++degrees[link.to];
    }
    std::vector<int> order(degrees.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int node) { return degrees[node]; });
    QFont small = painter.font();
    small.setPixelSize(7);
    painter.setFont(small);
    QList<QRectF> taken;
    for (const int node : order) {
        const QPointF centre = projection.toPicture(projection.nodeCentre(node));
        const QString name = painter.fontMetrics().elidedText(scene.nodes[node].name, Qt::ElideRight,
                                                              qRound(0.7 * projection.size.width()));
        QRectF box = painter.boundingRect(QRectF(), Qt::AlignCenter, name).adjusted(-1, 0, 1, 0);
        box.moveCenter(centre - QPointF(0, box.height()));
        box.moveLeft(std::clamp(box.left(), 0.0, projection.size.width() - box.width()));
        if (taken.size() < kMostLabels && std::ranges::none_of(taken, [&](const QRectF& other) {
                return other.adjusted(0, -4, 0, 6).intersects(box);
            })) {
            taken.append(box);
            painter.fillRect(box, QColor(255, 255, 255, 215));
            painter.drawText(box, Qt::AlignCenter, name);
            painter.drawLine(centre, QPointF(centre.x(), box.bottom()));
        }
    }
}

/// Rows are gathered first, since the picture's height is their sum.
class CommunitySheet {
public:
    CommunitySheet(const Communities& communities, const RegionLayoutPtr& layout, const CommunityView& view)
        : plan_(view.figure), width_(plan_.millimetres * kUnitsPerMillimetre - 2 * kFigureMargin), layout_(layout),
          pair_(brainPair(communities, view.brainsIn(*communities.cohort))), connections_(view.connections) {
        for (int side = 0; side < 2; ++side) {
            titles_.append(plan_.titles ? brainTitle(*pair_.cohort, pair_.choices[side], plan_.identify) : QString());
        }
        if (plan_.panels.contains(SheetPanel::Cortex) && layout->hasCortex()) {
            addCortex();
        }
        if (plan_.panels.contains(SheetPanel::Spheres) && !plan_.views.empty()) {
            addSpheres();
        }
        if (plan_.panels.contains(SheetPanel::Ring)) {
            addPair(scenes(CommunityPicture::Ring), 0.34 * width_,
                    [](QPainter& painter, const QRectF& area, const Scene& scene) { paintRing(painter, area, scene); });
        }
        if (plan_.panels.contains(SheetPanel::Flow)) {
            addPanel({0, height_, width_, 70.0 + 15 * communities.count},
                     plan_.titles ? QObject::tr("Regions in each community") : QString(),
                     [this](QPainter& painter, const QRectF& area) { paintFlow(painter, area, pair_, titles_); });
        }
        addLegend();
    }

    QImage image(double dotsPerInch) const {
        const double scale = dotsPerInch / 25.4 / kUnitsPerMillimetre;
        QImage image((QSizeF(width_ + 2 * kFigureMargin, height_ + 2 * kFigureMargin) * scale).toSize(),
                     QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.scale(scale, scale);
        painter.translate(kFigureMargin, kFigureMargin);
        painter.setFont(font());
        for (const auto& paint : parts_) {
            painter.save();
            paint(painter);
            painter.restore();
        }
        painter.end();
        image.setDotsPerMeterX(qRound(dotsPerInch / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        return image;
    }

private:
    static QFont font() {
        QFont font;
        font.setPixelSize(kFigureFontSize);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        return font;
    }

    std::array<Scene, 2> scenes(CommunityPicture picture) {
        auto both = communityScenes(pair_, nullptr, layout_, {.picture = picture, .connections = connections_});
        if (!both[0].footnote.isEmpty() && !notes_.contains(both[0].footnote)) {
            notes_.append(both[0].footnote);
        }
        return both;
    }

    /// The heading takes a line more than `box`.
    void addPanel(QRectF box, const QString& title, const std::function<void(QPainter&, const QRectF&)>& paint) {
        const QString letter = plan_.letters ? QString(QChar('a' + panels_++)) : QString();
        const QRectF heading(box.topLeft(), QSizeF(box.width(), plan_.letters || plan_.titles ? kFigureLine : 0));
        box.translate(0, heading.height());
        height_ = box.bottom() + kFigureLine / 2;
        parts_.emplace_back([=](QPainter& painter) {
            paint(painter, box);
            const QRectF text = heading.adjusted(letter.isEmpty() ? 0 : kFigureLine, 0, 0, 0);
            painter.drawText(text, Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(title, Qt::ElideRight, qRound(text.width())));
            QFont bold = font();
            bold.setBold(true);
            bold.setPixelSize(kFigureFontSize + 3);
            painter.setFont(bold);
            painter.drawText(heading, Qt::AlignVCenter, letter);
        });
    }

    void addPair(const std::array<Scene, 2>& both, double height,
                 const std::function<void(QPainter&, const QRectF&, const Scene&)>& paint) {
        const double top = height_;
        for (int side = 0; side < 2; ++side) {
            addPanel(
                {side * width_ / 2, top, width_ / 2, height}, titles_[side],
                [paint, scene = both[side]](QPainter& painter, const QRectF& area) { paint(painter, area, scene); });
        }
    }

    void addCortex() {
        for (int side = 0;
             const Scene& scene : scenes(plan_.pial ? CommunityPicture::Pial : CommunityPicture::Inflated)) {
            addPanel({0, height_, width_, 0.16 * width_ + 12}, titles_[side++],
                     [scene](QPainter& painter, const QRectF& area) { paintCortex(painter, area, scene); });
        }
    }

    void addSpheres() {
        const double side = std::min(width_ / 2 / plan_.views.size(), 0.35 * width_);
        addPair(scenes(CommunityPicture::Spheres), side,
                [this, side](QPainter& painter, const QRectF& area, Scene scene) {
                    scene.title = scene.footnote = {};
                    scene.simulated = false;
                    double left = area.center().x() - side * plan_.views.size() / 2;
                    for (const SphereView view : plan_.views) {
                        const std::array directions{StandardView::Left, StandardView::Top, StandardView::Back,
                                                    StandardView::Right};
                        const Projection projection{
                            scene, Camera::standard(directions[static_cast<int>(view)]), {side, side}};
                        painter.save();
                        painter.translate(std::exchange(left, left + side), area.top());
                        painter.drawImage(QRectF({}, projection.size),
                                          renderFlat(projection, painter.deviceTransform().m11(), Qt::white));
                        if (!scene.axes && (view == SphereView::Left || view == SphereView::Right)) {
                            painter.drawText(QRectF({}, projection.size), Qt::AlignHCenter | Qt::AlignBottom,
                                             view == SphereView::Left ? QObject::tr("From the left")
                                                                      : QObject::tr("From the right"));
                        } else {
                            paintSceneLabels(painter, projection, Qt::black);
                        }
                        if (plan_.regionLabels) {
                            paintHubLabels(painter, projection);
                        }
                        painter.restore();
                    }
                });
    }

    void addLegend() {
        double left = 0;
        const auto addWords = [&](const QString& text, const std::optional<QColor>& colour) {
            const double indent = colour ? 13 : 0;
            const double length = indent + QFontMetricsF(font()).horizontalAdvance(text);
            if (left > 0 && left + length > width_) {
                left = 0;
            }
            height_ += left == 0 ? kFigureLine : 0;
            const QRectF box(std::exchange(left, left + length + kFigureLine), height_ - kFigureLine, length,
                             kFigureLine);
            parts_.emplace_back([=](QPainter& painter) {
                if (colour) {
                    painter.fillRect(QRectF(box.left(), box.center().y() - 4.5, 9, 9), *colour);
                }
                painter.drawText(box.translated(indent, 0), Qt::AlignVCenter | Qt::TextDontClip, text);
            });
        };
        if (plan_.legend) {
            for (const auto& [text, colour] : communityLegend(pair_.names)) {
                addWords(text, colour);
            }
            left = 0;
            for (const QString& note : notes_) {
                addWords(note, {});
            }
        }
        if (pair_.cohort->simulated) {
            addWords(QObject::tr("Simulated data."), {});
        }
    }

    FigurePlan plan_;
    double width_;
    RegionLayoutPtr layout_;
    BrainPair pair_;
    int connections_;
    QStringList titles_;
    QStringList notes_;
    double height_ = 0;
    int panels_ = 0;
    std::vector<std::function<void(QPainter&)>> parts_;
};

}  // namespace

QImage communityFigure(const Communities& communities, const RegionLayoutPtr& layout, const CommunityView& view,
                       double dotsPerInch) {
    return CommunitySheet(communities, layout, view).image(dotsPerInch);
}

}  // namespace cohortex
