#include "ui/figures/findings_figures.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/core/random.h"
#include "ui/figures/network_axes.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/region_axis.h"

#include <QObject>

namespace cohortex {
namespace {

/// So that noise is not painted in the strongest colours.
constexpr double kLeastStatisticRange = 4;

HeatMap statisticsHeatMap(const Findings& findings, FindingLevel level, Eigen::Index size) {
    double limit = kLeastStatisticRange;
    for (const EffectTest& test : findings.families.at(level).tests) {
        limit = std::fmax(limit, std::abs(test.t));
    }
    const LinearDesign& design = findings.design;
    const bool directed = design.kind != EffectKind::SeveralGroups;
    return {.values = Matrix::Constant(size, size, kUnknown),
            .label = directed ? QObject::tr("t (red: %1)").arg(qText(directionTitle(design, true)))
                              : qText(statisticTitle(design)),
            .range = Range{directed ? -limit : 0, limit},
            .centre = directed ? std::optional(0.0) : std::nullopt};
}

/// The smallest block on or below the diagonal that holds every cell whose result passes.
template <typename Passes>
QRect blockOfResults(const Eigen::MatrixXi& results, const Passes& passes) {
    QRect block;
    for (int row = 0; row < results.rows(); ++row) {
        for (int column = 0; column <= row; ++column) {
            if (results(row, column) >= 0 && passes(results(row, column))) {
                block |= QRect(column, row, 1, 1);
            }
        }
    }
    return block;
}

Series intervalSeries(Mark mark, int colour) {
    return {.mark = mark, .colour = colour};
}

void addInterval(Series& series, double x, double middle, double low, double high) {
    series.x.push_back(x);
    series.y.push_back(middle);
    series.low.push_back(low);
    series.high.push_back(high);
}

/// A group has the colour that it has on the other pages.
int classColour(const Findings& findings, int index) {
    const Variable& effect = findings.design.effect;
    const Texts& groups = findings.cohort->groups;
    return effect.key.role == Role::Group
               ? static_cast<int>(std::ranges::find(groups, effect.classTitles[index]) - groups.begin())
               : index;
}

/// The effect's classes from left to right. The design puts the patients last, and the other pages do not.
std::vector<int> classOrder(const Findings& findings) {
    std::vector<int> order = indicesBelow(std::ssize(findings.design.effect.classes));
    std::ranges::stable_sort(order, {}, [&](int index) { return classColour(findings, index); });
    return order;
}

void addPeopleByGroup(Figure& figure, const Findings& findings, const Series& everyone, const std::vector<int>& rows) {
    const LinearDesign& design = findings.design;
    constexpr double kJitter = 0.55;
    const std::vector<int> order = classOrder(findings);
    for (const int index : order) {
        figure.x.categories.append(qText(classTitle(design, index)));
    }
    std::map<int, Series> byPlace;
    std::vector<double> places;
    Random random(1);
    for (int point = 0; point < rows.size(); ++point) {
        const int own = design.classOf(rows[point]);
        // Somebody of no one class stands after the others.
        const auto place = static_cast<int>(std::ranges::find(order, own) - order.begin());
        if (place == figure.x.categories.size()) {
            figure.x.categories.append(design.kind == EffectKind::MeanChange ? QObject::tr("Everybody")
                                                                             : QObject::tr("Several"));
        }
        const Series empty{.mark = Mark::Points, .colour = own < 0 ? kMutedColour : classColour(findings, own)};
        Series& series = byPlace.try_emplace(place, empty).first->second;
        series.x.push_back(places.emplace_back(place + kJitter * (random.uniform() - 0.5)));
        series.y.push_back(everyone.y[point]);
        if (!everyone.labels.isEmpty()) {
            series.labels.append(everyone.labels[point]);
        }
    }
    // A person who is in several classes, as in a cross-over, is joined up.
    for (const auto& points :
         groupedBy(indicesBelow(std::ssize(rows)), [&](int point) { return design.rows[rows[point]].person; })) {
        if (points.size() > 1) {
            figure.series.push_back({.colour = kMutedColour,
                                     .x = itemsAt(places, points),
                                     .y = itemsAt(everyone.y, points),
                                     .faint = true,
                                     .derived = true});
        }
    }
    Series means = meansSeries();
    for (const auto& [place, series] : byPlace) {
        addMean(means, place + 0.37, series.y);
        figure.series.push_back(series);
    }
    figure.series.push_back(means);
    figure.caption = meansCaption();
}

void addPeopleByScore(Figure& figure, const Series& everyone) {
    const auto x = Eigen::ArrayXd::Map(everyone.x.data(), std::ssize(everyone.x));
    const auto y = Eigen::ArrayXd::Map(everyone.y.data(), std::ssize(everyone.x));
    const double slope = ((x - x.mean()) * y).sum() / (x - x.mean()).square().sum();
    Series line{.colour = kInkColour, .x = {x.minCoeff(), x.maxCoeff()}, .derived = true};
    line.y = convertAll(line.x, [&](double at) { return y.mean() + slope * (at - x.mean()); });
    figure.series = {everyone, line};
}

}  // namespace

FindingsMap networkPairsMap(const Findings& findings, const FindingsFocus& focus) {
    const std::vector<NetworkPair>& pairs = findings.measures.networkPairs();
    if (pairs.empty()) {
        return {};
    }
    constexpr FindingLevel kLevel = FindingLevel::NetworkPairs;
    FindingsMap map{{.heatMap = statisticsHeatMap(findings, kLevel, 0),
                     .caption = QObject::tr("Framed: survives correction."),
                     .simulated = findings.cohort->simulated},
                    kLevel};
    HeatMap& heat = *map.figure.heatMap;
    heat.decimals = 1;
    const std::vector<QPoint> cells = layOutNetworkPairs(map.figure, pairs);
    map.results.setConstant(heat.values.rows(), heat.values.cols(), -1);
    for (int index = 0; index < pairs.size(); ++index) {
        const int column = cells[index].x();
        const int row = cells[index].y();
        map.results(row, column) = index;
        heat.values(row, column) = static_cast<float>(findings.test({kLevel, index}).t);
        if (findings.survives({kLevel, index}, focus.correction)) {
            heat.outlined.emplace_back(column, row, 1, 1);
        }
    }
    return map;
}

FindingsMap connectionsMap(const Findings& findings, const FindingsFocus& focus) {
    constexpr FindingLevel kLevel = FindingLevel::Connections;
    const BrainMeasures& measures = findings.measures;
    const int regions = findings.cohort->regionCount();
    const FigureAxis axis = regionAxis(*findings.cohort->atlas);
    FindingsMap map{{.x = axis,
                     .y = axis,
                     .heatMap = statisticsHeatMap(findings, kLevel, regions),
                     .caption = QObject::tr("Above the diagonal: every connection. Below: those that survive."),
                     .simulated = findings.cohort->simulated,
                     .square = true},
                    kLevel,
                    Eigen::MatrixXi::Constant(regions, regions, -1)};
    const std::vector<int> order =
        measures.networks().empty() ? indicesBelow(regions) : orderByNetwork(map.figure, measures.networks());
    std::vector<int> places(regions);
    for (int place = 0; place < regions; ++place) {
        places[order[place]] = place;
    }
    HeatMap& heat = *map.figure.heatMap;
    for (int index = 0; index < measures.connections().size(); ++index) {
        const auto [first, second] = measures.connections()[index];
        const auto [column, row] = std::minmax(places[first], places[second]);
        const auto t = static_cast<float>(findings.test({kLevel, index}).t);
        map.results(row, column) = map.results(column, row) = index;
        heat.values(column, row) = t;
        heat.values(row, column) = findings.survives({kLevel, index}, focus.correction) ? t : kUnknown;
    }
    if (focus.scope && focus.scope->level == FindingLevel::Regions) {
        heat.outlined.emplace_back(0, places[focus.scope->index], regions, 1);
    } else if (focus.scope) {
        // Twice, to stand out from the lines between the networks.
        const QRect block = blockOfResults(map.results, [&](int index) { return focus.covers(measures, index); });
        heat.outlined = {block, block.adjusted(-1, -1, 1, 1)};
    }
    if (focus.picked && focus.picked->level == kLevel) {
        const QRect cell = blockOfResults(map.results, [&](int index) { return index == focus.picked->index; });
        const int margin = regions / 50;
        heat.outlined.push_back(cell.adjusted(-margin, -margin, margin, margin));
    }
    return map;
}

Figure densityFigure(const Findings& findings, FindingId id) {
    const BrainMeasures& measures = findings.measures;
    const GraphItem item = measures.graphItem(id);
    Series series = intervalSeries(Mark::LineAndPoints, kInkColour);
    for (int density = 0; density < kGraphDensities.size(); ++density) {
        const EffectTest& test = findings.test(measures.graphResult({item.measure, item.region, density}));
        addInterval(series, 100 * kGraphDensities.at(density), test.effect, test.low, test.high);
    }
    return {.title = qText(measures.title(measures.graphResult({item.measure, item.region}))),
            .x = {QObject::tr("Density (% of connections kept)")},
            .y = {qText(effectSizeTitle(findings.design))},
            .series = {series},
            .guides = {{}},
            .caption = QObject::tr("Bars are 95% intervals, with no correction."),
            .simulated = findings.cohort->simulated};
}

Figure peopleFigure(const Findings& findings, const PeopleBehind& people, const std::string& unit, bool identify) {
    const LinearDesign& design = findings.design;
    std::vector<int> rows = indicesBelow(design.size());
    std::erase_if(rows, [&](int row) { return std::isnan(people.adjusted[row]); });
    Series everyone{.mark = Mark::Points, .y = convertAll(rows, [&](int row) { return people.adjusted[row]; })};
    for (const int row : identify ? rows : std::vector<int>()) {
        everyone.labels.append(qText(findings.cohort->subjects[design.rows[row].scans.front()].id));
    }
    const auto axisTitle = [&](const std::string& name) {
        return design.adjusted.empty() && !design.personIntercepts ? qText(name)
                                                                   : QObject::tr("%1, adjusted").arg(qText(name));
    };
    Figure figure{.y = {axisTitle(unit)}, .simulated = findings.cohort->simulated, .hoverLines = false};
    if (design.ofChange) {
        figure.guides = {{}};
    }
    if (!rows.empty() && design.kind == EffectKind::Score) {
        everyone.x = convertAll(rows, [&](int row) { return people.scores[row]; });
        figure.x.label = axisTitle(columnTitle(design.effect.name()));
        addPeopleByScore(figure, everyone);
    } else if (!rows.empty()) {
        addPeopleByGroup(figure, findings, everyone, rows);
    }
    return figure;
}

Figure siteEffectsFigure(const Findings& findings, const PeopleBehind& people) {
    if (people.sites.empty()) {
        return {};
    }
    Figure figure{.y = {qText(effectSizeTitle(findings.design))},
                  .guides = {{}},
                  .caption = QObject::tr("Bars: 95% intervals."),
                  .simulated = findings.cohort->simulated};
    const auto add = [&](Series& series, const QString& name, const EffectTest& test, const QString& label) {
        const auto place = static_cast<double>(figure.x.hoverNames.size());
        addInterval(series, place, test.effect, test.low, test.high);
        series.labels.append(label);
        figure.x.hoverNames.append(name);
        figure.x.landmarks[place] = name;
    };
    Series sites = intervalSeries(Mark::Points, kMutedColour);
    for (const EffectAtSite& site : people.sites) {
        add(sites, qText(site.site), site.test, QObject::tr("n = %1").arg(site.people));
    }
    Series all = intervalSeries(Mark::Points, kInkColour);
    add(all, QObject::tr("All sites"), people.overall, QObject::tr("All sites"));
    figure.x.range = Range{-0.7, people.sites.size() + 0.7};
    // With room around 0, which the intervals are read against.
    const double low = std::min({0.0, people.overall.low, std::ranges::min(sites.low)});
    const double high = std::max({0.0, people.overall.high, std::ranges::max(sites.high)});
    figure.y.range = Range{low - (high - low) / 15, high + (high - low) / 15};
    figure.series = {sites, all};
    return figure;
}

}  // namespace cohortex
