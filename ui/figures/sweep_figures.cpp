#include "ui/figures/sweep_figures.h"

#include "engine/model/choice_title.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/study_figures.h"

#include <cmath>

namespace cohortex {
namespace {

constexpr std::size_t kMostLabelledColumns = 10;
// A colour scale that hugged the values would make noise look like a pattern.
constexpr double kColourMargin = 0.04;

struct SweepLine {
    QString name;
    int colour = 0;
    std::vector<int> entries;  ///< One for each value of the first axis.
};

QString parameterLabel(const SweepAxis& axis) {
    return qText(findParameter(axis.parameter).label);
}

Estimate shownEstimate(const MethodResult& entry, const SweepView& view) {
    if (view.replication != nullptr) {
        return {.mean = view.replication->mean(entry.cell, view.measure)};
    }
    return view.metric ? entry.summary.metrics[*view.metric] : Estimate{.mean = entry.summary.validationMetric};
}

std::vector<SweepLine> sweepLines(const StudyResult& sweep, const SweepView& view) {
    const std::vector<SweepAxis> others(sweep.plan.axes.begin() + 1, sweep.plan.axes.end());
    std::vector<SweepLine> lines;
    std::map<std::pair<std::string, Cell>, std::size_t> positions;
    for (int index = 0; index < std::ssize(sweep.methods); ++index) {
        const MethodResult& entry = sweep.methods[index];
        if ((!others.empty() || view.replication != nullptr) && entry.method != view.method) {
            continue;
        }
        const Cell rest(entry.cell.begin() + 1, entry.cell.end());
        const auto [position, isNew] = positions.try_emplace({entry.method, rest}, lines.size());
        if (isNew) {
            const bool bare = others.size() == 1 && view.style == SweepStyle::HeatMap;
            const QString name =
                others.empty() ? (view.replication != nullptr ? QObject::tr("Communities") : methodTitle(entry.method))
                : bare         ? qText(choiceTitle(rest.front()))
                               : qText(cellText(others, rest));
            lines.push_back({name, static_cast<int>(lines.size()), {}});
        }
        lines[position->second].entries.push_back(index);
    }
    return lines;
}

void addSweepMap(Figure& figure, const StudyResult& sweep, const SweepView& view, const std::vector<SweepLine>& lines,
                 double chance) {
    const std::vector<SweepAxis>& axes = sweep.plan.axes;
    HeatMap map{.values = Matrix(lines.size(), axes.front().values.size()), .label = figure.y.label};
    figure.y = {.label = axes.size() == 2 ? parameterLabel(axes.back())
                                          : (axes.size() == 1 ? QObject::tr("Method") : QObject::tr("Settings"))};
    for (int row = 0; row < map.values.rows(); ++row) {
        figure.y.categories.append(lines[row].name);
        for (int column = 0; column < map.values.cols(); ++column) {
            map.values(row, column) = shownEstimate(sweep.methods[lines[row].entries[column]], view).mean;
            if (lines[row].entries[column] == sweep.best && view.replication == nullptr) {
                map.outlined.emplace_back(column, row, 1, 1);
            }
        }
    }
    if (const auto known = map.values.array().isFinite(); known.any()) {
        map.range = {known.select(map.values.array(), 1).minCoeff() - kColourMargin,
                     known.select(map.values.array(), 0).maxCoeff() + kColourMargin};
    }
    if (axes.front().values.size() <= kMostLabelledColumns) {
        map.decimals = 3;
    }
    figure.heatMap = std::move(map);
    figure.caption = QObject::tr("Mean over splits; chance is %1. The framed cell is best by validation score.")
                         .arg(numberText(chance));
}

void addSweepSeries(SweepFigure& drawn, const StudyResult& sweep, const SweepView& view,
                    const std::vector<SweepLine>& lines) {
    Figure& figure = drawn.figure;
    for (const SweepLine& line : lines) {
        Series series{.name = line.name,
                      .mark = view.style == SweepStyle::Bars ? Mark::Bars : Mark::LineAndPoints,
                      .colour = line.colour};
        for (const int entry : line.entries) {
            appendEstimate(series, series.x.size(), shownEstimate(sweep.methods[entry], view));
        }
        figure.series.push_back(std::move(series));
    }
    for (int line = 0; line < std::ssize(lines); ++line) {
        const auto& entries = lines[line].entries;
        const int point = std::ranges::find(entries, sweep.best) - entries.begin();
        if (point < std::ssize(entries) && view.replication == nullptr) {
            figure.series.push_back({.name = QObject::tr("Best by validation"),
                                     .mark = Mark::Points,
                                     .colour = kInkColour,
                                     .x = {figure.drawnX(line, point)},
                                     .y = {figure.series[line].y[point]},
                                     .ringed = true});
            drawn.entries.push_back({sweep.best});
        }
    }
    figure.caption = view.metric ? intervalCaption() : QObject::tr("On people held out of the training set.");
}

}  // namespace

SweepFigure sweepFigure(const StudyResult& sweep, const SweepView& view) {
    const SweepAxis& axis = sweep.plan.axes.front();
    const Target& target = sweep.roster->target;
    const QString measure = view.metric ? qText(metricRow(*view.metric).title) : validationTitle(target);
    SweepFigure drawn{{.title = sweep.plan.axes.size() == 1 ? measure : measure + ": " + methodTitle(view.method),
                       .x = {.label = parameterLabel(axis)},
                       .y = {.label = measure},
                       .simulated = sweep.roster->simulated}};
    std::ranges::transform(convertAll(axis.values, choiceTitle), std::back_inserter(drawn.figure.x.categories), qText);
    const std::vector<SweepLine> lines = sweepLines(sweep, view);
    std::ranges::transform(lines, std::back_inserter(drawn.entries), &SweepLine::entries);
    const double chance = target.chance(view.metric.value_or(target.mainMetric()));
    if (view.style == SweepStyle::HeatMap) {
        addSweepMap(drawn.figure, sweep, view, lines, chance);
    } else {
        addSweepSeries(drawn, sweep, view, lines);
        drawn.figure.guides.push_back(chanceGuide(chance));
    }
    if (view.replication != nullptr) {
        const ReplicationMeasureRow& row = kReplicationMeasures[view.measure];
        Figure& figure = drawn.figure;
        figure.title = (figure.heatMap ? figure.heatMap->label : figure.y.label) = row.title;
        figure.caption = row.meaning;
        // A line at 0 keeps a change of no consequence from filling the plot.
        if (!figure.heatMap) {
            figure.guides = {Guide()};
        }
    }
    return drawn;
}

QString validationTitle(const Target& target) {
    return QObject::tr("Validation %1").arg(target.shortName());
}

SweepStyle usualSweepStyle(const StudyPlan& plan) {
    if (plan.axes.size() > 1) {
        return SweepStyle::HeatMap;
    }
    const bool ordered = findParameter(plan.axes.front().parameter).kind != ParameterKind::Choice;
    return ordered ? SweepStyle::Curves : SweepStyle::Bars;
}

std::vector<Figure> sweepFigures(const StudyResult& sweep, Metric metric) {
    std::vector<Figure> figures(sweep.plan.axes.size() == 1 ? 1 : sweep.plan.methods.size());
    for (std::size_t index = 0; index < figures.size(); ++index) {
        figures[index] = sweepFigure(sweep, {usualSweepStyle(sweep.plan), metric, sweep.plan.methods[index]}).figure;
    }
    return figures;
}

}  // namespace cohortex
