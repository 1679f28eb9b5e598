#include "ui/figures/exploration_figures.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/cohort/column_titles.h"
#include "engine/core/descriptives.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/colours.h"
#include "ui/figures/qt_text.h"

#include <QObject>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

namespace cohortex {
namespace {

QString mapAxisLabel(const PeopleMap& map, int axis) {
    constexpr double kLeastNamedShare = 0.2;
    const std::vector<AxisSource>& sources = map.axes[axis].sources;
    const auto named = std::ranges::find_if(sources, [](const AxisSource& source) {
        return source.trait->kind != Trait::Kind::Column && source.share >= kLeastNamedShare;
    });
    return named == sources.end()
               ? QObject::tr("Axis %1").arg(axis + 1)
               : QObject::tr("Axis %1, which goes with %2").arg(axis + 1).arg(qText(named->trait->name()));
}

/// A person's scans are in the order of their visits.
std::vector<std::array<int, 2>> visitSteps(const Traits& traits) {
    const std::vector<Subject>& subjects = traits.cohort->subjects;
    std::vector<std::array<int, 2>> steps;
    std::vector<int> latest = traits.firstScans;
    for (int subject = 0; subject < std::ssize(subjects); ++subject) {
        int& before = latest[traits.persons[subject]];
        if (subjects[before].identity.visit != subjects[subject].identity.visit) {
            steps.push_back({std::exchange(before, subject), subject});
        }
    }
    return steps;
}

}  // namespace

void MapPicture::colourBy(const Cohort& cohort, const Variable* variable) {
    constexpr int kPalette = 10;
    if (variable == nullptr) {
        colouring = {{QString()}, std::vector<int>(cohort.size())};
        colours = {seriesColour(0)};
        return;
    }
    colouredBy = qText(columnTitle(Trait{*variable}.name()));
    if (variable->isQuantity() || std::ssize(variable->classes) > 2L * kPalette) {
        colouring = Colouring::by(*variable);
    } else {
        // In their own order, so that a group has its colour of every other page.
        const Texts& titles = variable->classTitles;
        colouring = {.classes = convertAll(variable->values, [&](double value) {
                         return static_cast<int>(std::isnan(value) ? std::ssize(titles) : value);
                     })};
        std::ranges::transform(titles, std::back_inserter(colouring.names), qText);
        colouring.names.append(QObject::tr("Not given"));
    }
    constexpr std::array<QRgb, 4> kQuarters{0x46327e, 0x2a788e, 0x44bf70, 0xe8c41a};
    colours = convertAll(indicesBelow(colouring.names.size()), [&](int index) {
        return variable->isQuantity() ? QColor(kQuarters[index % kQuarters.size()])
                                      : seriesColour(index).darker(index < kPalette ? 100 : 175);
    });
    if (const auto unknown = std::ranges::find_if(variable->values, [](double value) { return std::isnan(value); });
        unknown != variable->values.end()) {
        colours[colouring.classes[unknown - variable->values.begin()]] = kFadedColour.lighter(120);
    }
}

void MapPicture::placeOn(const PeopleMap& map, std::array<int, 2> shown) {
    points = convertAll(indicesBelow(map.places.rows()), [&](int subject) {
        return QPointF(map.places(subject, shown[0]), map.places(subject, shown[1]));
    });
    axes = {mapAxisLabel(map, shown[0]), mapAxisLabel(map, shown[1])};
    steps = visitSteps(*map.traits);
}

void MapPicture::placeByScore(const PeopleMap& map, const StudyResult& study) {
    placeOn(map, {0, 0});
    const std::vector<double> scores = heldOutScores(study, study.methods[judgedEntry(study)]);
    std::map<std::string, double> byId;
    for (std::size_t subject = 0; subject < scores.size(); ++subject) {
        byId[study.roster->ids[subject]] = scores[subject];
    }
    for (int subject = 0; subject < map.cohort().size(); ++subject) {
        const auto score = byId.find(map.cohort().subjects[subject].id);
        points[subject].setX(score == byId.end() ? kUnknown : score->second);
    }
    axes[0] = QObject::tr("Held-out %1").arg(study.roster->target.kind().output);
}

Figure mapFigure(const Cohort& cohort, const MapPicture& picture) {
    Figure figure{.title = picture.colouredBy.isEmpty() ? QObject::tr("Map of people")
                                                        : QObject::tr("Map of people, by %1").arg(picture.colouredBy),
                  .x = {.label = picture.axes[0]},
                  .y = {.label = picture.axes[1]},
                  .simulated = cohort.simulated,
                  .hoverLines = false};
    const auto add = [](Series& series, const QPointF& point) {
        series.x.push_back(point.x());
        series.y.push_back(point.y());
    };
    for (const QString& name : picture.colouring.names) {
        figure.series.push_back({.name = name, .mark = Mark::Points, .colour = static_cast<int>(figure.series.size())});
    }
    for (int subject = 0; subject < cohort.size(); ++subject) {
        if (!std::isnan(picture.points[subject].x())) {
            Series& series = figure.series[picture.colouring.classes[subject]];
            add(series, picture.points[subject]);
            series.labels.append(qText(cohort.subjects[subject].id));
        }
    }
    Series visits{.name = QObject::tr("One person's visits"), .colour = kMutedColour, .faint = true};
    for (const auto [from, to] : picture.steps) {
        if (!std::isnan(picture.points[from].x() + picture.points[to].x())) {
            for (const QPointF& point :
                 {picture.points[from], picture.points[to], QPointF(picture.points[to].x(), kUnknown)}) {
                add(visits, point);
            }
        }
    }
    figure.series.insert(figure.series.begin(), std::move(visits));
    std::erase_if(figure.series, [](const Series& series) { return series.x.empty(); });
    return figure;
}

Figure motionFigure(const MotionQuality& quality, bool simulated) {
    constexpr int kBins = 12;
    const QString label = QObject::tr("Correlation with motion");
    if (std::ssize(quality.lengths) < 4L * kBins) {
        const auto [low, high] = std::ranges::minmax(quality.correlations);
        return {.x = {.label = label},
                .y = {.label = QObject::tr("Share of the connections")},
                .series = {histogramSeries({}, 0, quality.correlations, {low, high}, 2 * kBins)},
                .guides = {{.kind = Guide::Kind::Vertical}},
                .simulated = simulated};
    }
    std::vector<int> order = indicesBelow(std::ssize(quality.lengths));
    std::ranges::sort(order, {}, [&](int connection) { return quality.lengths[connection]; });
    Series line;
    for (int bin = 0; bin < kBins; ++bin) {
        const std::vector<int> some(order.begin() + bin * std::ssize(order) / kBins,
                                    order.begin() + (bin + 1) * std::ssize(order) / kBins);
        const Estimate r = meanAndDeviation(itemsAt(quality.correlations, some));
        line.x.push_back(median(itemsAt(quality.lengths, some)));
        line.y.push_back(r.mean);
        line.low.push_back(r.mean - r.deviation);
        line.high.push_back(r.mean + r.deviation);
    }
    return {.x = {.label = QObject::tr("Length of the connection (mm)")},
            .y = {.label = label},
            .series = {line},
            .guides = {{.kind = Guide::Kind::Horizontal}},
            .caption = QObject::tr("Mean and SD over connections, given age, sex and site. Clean scans lie about 0."),
            .simulated = simulated};
}

Figure splitFigure(const Subtypes& subtypes) {
    if (!subtypes.wasTested()) {
        return {};
    }
    const std::vector<double>& places = subtypes.alongSplit;
    const auto [low, high] = std::ranges::minmax(places);
    const int bins = std::clamp(static_cast<int>(std::sqrt(places.size())), 6, 24);
    return {.x = {.label = QObject::tr("Place along the best split in two")},
            .y = {.label = QObject::tr("Share of the people")},
            .series = {histogramSeries({}, 0, places, {low, high}, bins)},
            .caption = QObject::tr("Subtypes would show as humps with a clear gap between them."),
            .simulated = subtypes.cohort->simulated};
}

Scene axisScene(Scene blank, const PeopleMap& map, int axis) {
    const RowVector parts = map.axes[axis].regionParts();
    paintRegionValues(blank, parts, parts.minCoeff(), parts.maxCoeff(), QObject::tr("Part in the axis (1 is average)"));
    blank.title = QObject::tr("Where axis %1 lies").arg(axis + 1);
    return blank;
}

Scene subtypeScene(Scene blank, const Subtypes& subtypes, int subtype) {
    const auto valuesOf = [](const std::vector<double>& brain) -> RowVector {
        return Eigen::RowVectorXd::Map(brain.data(), std::ssize(brain)).cast<float>();
    };
    float largest = 0;
    for (const std::vector<double>& brain : subtypes.brains) {
        largest = std::max(largest, valuesOf(brain).cwiseAbs().maxCoeff());
    }
    paintRegionValues(blank, valuesOf(subtypes.brains[subtype]), -largest, largest,
                      QObject::tr("Connectivity less the group's, in SD"));
    blank.title = QObject::tr("Subtype %1").arg(subtype + 1);
    return blank;
}

}  // namespace cohortex
