#include "ui/figures/brain/community_figure.h"

#include "engine/core/lists.h"
#include "ui/figures/brain/community_scenes.h"
#include "ui/figures/brain/cortex_picture.h"
#include "ui/figures/brain/flat_renderer.h"
#include "ui/figures/brain/flow_picture.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/ring_picture.h"
#include "ui/figures/brain/scene_labels.h"
#include "ui/figures/qt_text.h"

#include <QPainter>

namespace cohortex {
namespace {

/// The figure is laid out in quarters of a millimetre, so that its text is 7 points high at any width.
constexpr double kUnitsPerMillimetre = 4;
constexpr int kFigureFontSize = 10;
constexpr double kFigureLine = 16;
constexpr double kFigureMargin = 4;

/// The best connected regions of each community of brain A, counting the links of both brains.
std::vector<int> labelledHubs(const std::array<Scene, 2>& scenes, int communities) {
    const std::vector<SceneNode>& nodes = scenes[0].nodes;
    std::vector<int> degrees(nodes.size());
    for (const Scene& scene : scenes) {
        for (const SceneLink& link : scene.links) {
            ++degrees[link.from];
            ++degrees[link.to];
        }
    }
    std::vector<int> order = indicesBelow(nodes.size());
    std::ranges::stable_sort(order, {}, [&](int node) { return std::pair(nodes[node].category, -degrees[node]); });
    std::vector<int> left(communities, communities > 5 ? 1 : 2);
    std::vector<int> hubs;
    for (const int node : order) {
        if (left[nodes[node].category]-- > 0) {
            hubs.push_back(node);
        }
    }
    return hubs;
}

/// Each number stands on its sphere, or on a stalk if another is in its way.
void paintHubNumbers(QPainter& painter, const SceneProjection& projection, const std::vector<int>& hubs) {
    constexpr double kRadius = 5;
    QFont small = painter.font();
    small.setPixelSize(kFigureFontSize - 2);
    painter.setFont(small);
    painter.setBrush(Qt::white);
    QList<QPointF> places;
    for (const int node : hubs) {
        const QPointF centre = projection.toPicture(projection.nodeCentre(node));
        QPointF place = centre;
        const auto isNear = [&](const QPointF& other) { return QLineF(place, other).length() < 2 * kRadius + 1; };
        for (int turn = 0; std::ranges::any_of(places, isNear); ++turn) {
            place = centre + QLineF::fromPolar(2.3 * kRadius + turn / 4.0, 45 * turn).p2();
        }
        places.append(place);
        painter.setPen(QPen(Qt::black, 0.6));
        painter.drawLine(centre, place);
    }
    for (int index = 0; index < places.size(); ++index) {
        painter.setPen(QPen(projection.scene.nodes[hubs[index]].colour, 1.3));
        painter.drawEllipse(places[index], kRadius, kRadius);
        painter.setPen(Qt::black);
        painter.drawText(QRectF(places[index], QSizeF(0, 0)), Qt::AlignCenter | Qt::TextDontClip,
                         QString::number(index + 1));
    }
}

void paintSphereView(QPainter& painter, const Scene& scene, SphereView view, double side,
                     const std::vector<int>& hubs) {
    const std::array directions{StandardView::Left, StandardView::Top, StandardView::Back, StandardView::Right};
    const std::array captions{QObject::tr("From the left"), QObject::tr("From above"), QObject::tr("From behind"),
                              QObject::tr("From the right")};
    const SceneProjection projection{scene, Camera::standard(directions[static_cast<int>(view)]), {side, side}};
    painter.drawImage(QRectF({}, projection.size), renderFlat(projection, painter.deviceTransform().m11(), Qt::white));
    painter.drawText(QRectF(0, 0, side, side + kFigureFontSize / 2.0),
                     Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, captions[static_cast<int>(view)]);
    if (view == SphereView::Top || view == SphereView::Back) {
        paintSceneLabels(painter, projection, Qt::black);
    }
    paintHubNumbers(painter, projection, hubs);
}

/// Regions with no place on the cortex are drawn as spheres instead, and those with no coordinates as a ring.
std::set<SheetPanel> possiblePanels(std::set<SheetPanel> panels, const RegionLayout& layout) {
    if (!layout.hasCortex() && panels.erase(SheetPanel::Cortex) > 0) {
        panels.insert(SheetPanel::Spheres);
    }
    if (!layout.atlas.hasPositions() && panels.erase(SheetPanel::Spheres) > 0) {
        panels.insert(SheetPanel::Ring);
    }
    return panels;
}

/// Rows are gathered first, since the picture's height is their sum.
class CommunitySheet {
public:
    CommunitySheet(const Communities& communities, const RegionLayoutPtr& layout, const CommunityView& view)
        : plan_(view.figure), width_(plan_.millimetres * kUnitsPerMillimetre - 2 * kFigureMargin), layout_(layout),
          pair_(brainPair(communities, view.brainsIn(*communities.cohort))), connections_(view.connections) {
        for (int side = 0; side < 2; ++side) {
            const std::string& own = plan_.headings[side];
            const QString title =
                own.empty() ? brainTitle(*pair_.cohort, pair_.choices[side], plan_.identify) : qText(own);
            titles_.append(plan_.titles ? title : QString());
        }
        const std::set<SheetPanel> panels = possiblePanels(plan_.panels, *layout);
        if (panels.contains(SheetPanel::Cortex)) {
            addCortex();
        }
        if (panels.contains(SheetPanel::Spheres) && !plan_.views.empty()) {
            addSpheres();
        }
        if (panels.contains(SheetPanel::Ring)) {
            addPair(scenes(CommunityPicture::Ring), 0.68 * pairWidth(),
                    [](QPainter& painter, const QRectF& area, const Scene& scene) { paintRing(painter, area, scene); });
        }
        if (panels.contains(SheetPanel::Flow)) {
            addPanel({0, height_, width_, 70.0 + (isNarrow() ? 25 : 15) * communities.count},
                     plan_.titles ? QObject::tr("Regions in each community") : QString(),
                     [this](QPainter& painter, const QRectF& area) { paintFlow(painter, area, pair_, titles_); });
        }
        noteGroupTest(communities);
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

    /// In a journal's single column the two brains stand one above the other.
    bool isNarrow() const { return plan_.millimetres < 150; }
    double pairWidth() const { return isNarrow() ? width_ : width_ / 2; }

    /// States the test's result, since two groups' pictures always differ somewhere and could be taken for a finding.
    void noteGroupTest(const Communities& communities) {
        if (pair_.choices[0].isGroup && pair_.choices[1].isGroup &&
            !std::isnan(communities.differences.front().pValue)) {
            const std::size_t count = communities.differingRegions().size();
            const QString regions = count == 0   ? QObject::tr("No region differs")
                                    : count == 1 ? QObject::tr("One region differs")
                                                 : QObject::tr("%1 regions differ").arg(count);
            notes_.append(QObject::tr("%1 at corrected p < %2.").arg(regions).arg(kCommunityTestLevel));
        }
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
                {isNarrow() ? 0 : side * pairWidth(), isNarrow() ? height_ : top, pairWidth(), height}, titles_[side],
                [paint, scene = both[side]](QPainter& painter, const QRectF& area) { paint(painter, area, scene); });
        }
    }

    void addCortex() {
        for (int side = 0;
             const Scene& scene : scenes(plan_.pial ? CommunityPicture::Pial : CommunityPicture::Inflated)) {
            addPanel({0, height_, width_, (isNarrow() ? 0.53 : 0.16) * width_ + 12}, titles_[side++],
                     [scene](QPainter& painter, const QRectF& area) { paintCortex(painter, area, scene); });
        }
    }

    void addSpheres() {
        const double side = pairWidth() * std::min(1.0 / plan_.views.size(), 0.7);
        const std::array<Scene, 2> both = scenes(CommunityPicture::Spheres);
        if (plan_.regionLabels) {
            hubs_ = labelledHubs(both, std::ssize(pair_.names));
        }
        addPair(both, side + kFigureFontSize / 2.0, [this, side](QPainter& painter, const QRectF& area, Scene scene) {
            scene.title = scene.footnote = {};
            scene.simulated = false;
            double left = area.center().x() - side * plan_.views.size() / 2;
            for (const SphereView view : plan_.views) {
                painter.save();
                painter.translate(std::exchange(left, left + side), area.top());
                paintSphereView(painter, scene, view, side, hubs_);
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
        left = hubs_.empty() ? left : 0;
        for (int number = 0; const int hub : hubs_) {
            addWords(QString("%1 %2").arg(++number).arg(qText(layout_->atlas.regions[hub].name)), {});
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
    std::vector<int> hubs_;  ///< Numbered among the spheres, and named in the legend.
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
