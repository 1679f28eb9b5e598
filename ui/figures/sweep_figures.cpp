#include "ui/figures/sweep_figures.h"

#include "engine/core/descriptives.h"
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

int unusedColour(const Figure& figure) {
    int colour = 2;
    while (std::ranges::count(figure.series, colour, &Series::colour) > 0) {
        ++colour;
    }
    return colour;
}

/// How many of the first splits every cell has finished; at least one. Splits differ far more than cells do.
int sharedSplits(const StudyResult& sweep) {
    auto shared = std::ssize(sweep.splits);
    for (const MethodResult& entry : sweep.methods) {
        shared = std::min(shared, std::ranges::find(entry.outcomes, nullptr) - entry.outcomes.begin());
    }
    return std::max(1, static_cast<int>(shared));
}

/// One for each entry.
std::vector<Estimate> shownEstimates(const StudyResult& sweep, const SweepView& view) {
    const bool finished = sweep.finished();
    const int splits = sharedSplits(sweep);
    return convertAll(sweep.methods, [&](const MethodResult& entry) {
        if (view.replication != nullptr) {
            return view.replication->estimate(entry.cell, view.measure);
        }
        if (finished) {
            return view.metric ? entry.summary.metrics[*view.metric] : Estimate{.mean = entry.summary.validationMetric};
        }
        const auto values = convertAll(indicesBelow(splits), [&](int split) {
            const OutcomePtr& outcome = entry.outcomes[split];
            return !outcome ? kUnknown : view.metric ? outcome->metrics[*view.metric] : outcome->fit.validationMetric;
        });
        return Estimate{.mean = meanAndDeviation(values).mean};
    });
}

/// -1 for none.
int markedEntry(const StudyResult& sweep, const SweepView& view) {
    return view.replication == nullptr && sweep.finished() ? sweep.best : -1;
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
            const QString name = others.empty() ? (view.replication != nullptr ? QString() : methodTitle(entry.method))
                                 : bare         ? qText(choiceTitle(rest.front()))
                                                : qText(cellText(others, rest));
            lines.push_back(
                {name, others.empty() ? methodColour(sweep, entry.method) : static_cast<int>(lines.size()), {}});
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
    const std::vector<Estimate> estimates = shownEstimates(sweep, view);
    const int marked = markedEntry(sweep, view);
    for (int row = 0; row < map.values.rows(); ++row) {
        figure.y.categories.append(lines[row].name);
        for (int column = 0; column < map.values.cols(); ++column) {
            map.values(row, column) = estimates[lines[row].entries[column]].mean;
            if (lines[row].entries[column] == marked) {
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
    const std::vector<Estimate> estimates = shownEstimates(sweep, view);
    for (const SweepLine& line : lines) {
        Series series{.name = line.name,
                      .mark = view.style == SweepStyle::Bars ? Mark::Bars : Mark::LineAndPoints,
                      .colour = line.colour};
        for (const int entry : line.entries) {
            appendEstimate(series, series.x.size(), estimates[entry]);
        }
        figure.series.push_back(std::move(series));
    }
    for (int line = 0; line < std::ssize(lines); ++line) {
        const auto& entries = lines[line].entries;
        const int point = std::ranges::find(entries, markedEntry(sweep, view)) - entries.begin();
        if (point < std::ssize(entries)) {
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
    const double chance = target.chance(view.metric.value_or(target.kind().main));
    if (view.style == SweepStyle::HeatMap) {
        addSweepMap(drawn.figure, sweep, view, lines, chance);
    } else {
        addSweepSeries(drawn, sweep, view, lines);
        drawn.figure.guides.push_back(chanceGuide(chance));
    }
    if (view.replication == nullptr && !sweep.finished()) {
        drawn.figure.caption = QObject::tr("So far: every cell on the first %1 of %2 splits.")
                                   .arg(sharedSplits(sweep))
                                   .arg(sweep.splits.size());
    } else if (view.replication != nullptr) {
        const ReplicationMeasureRow& row = kReplicationMeasures[view.measure];
        Figure& figure = drawn.figure;
        figure.title = (figure.heatMap ? figure.heatMap->label : figure.y.label) = row.title;
        figure.caption = figure.heatMap ? QObject::tr("Between two halves of each scan.")
                                        : QObject::tr("Between two halves of each scan, with 95% intervals.");
        // A line at 0 keeps a change of no consequence from filling the plot.
        if (!figure.heatMap) {
            figure.guides = {Guide()};
        }
    }
    return drawn;
}

bool canLayOver(const StudyPlan& plan, const StudyPlan& other) {
    return plan.axes.size() == 1 && other.axes.size() == 1 && plan.axes[0].parameter == other.axes[0].parameter;
}

void layOver(Figure& curves, const Figure& other, const QString& name) {
    for (const Series& series : other.series) {
        if (series.ringed) {
            continue;
        }
        Series laid{.name = series.name.isEmpty() ? name : name + ": " + series.name,
                    .mark = Mark::LineAndPoints,
                    .colour = unusedColour(curves),
                    .dashed = true};
        for (int position = 0; position < curves.x.categories.size(); ++position) {
            if (const auto own = other.x.categories.indexOf(curves.x.categories[position]); own >= 0) {
                laid.x.push_back(position);
                laid.y.push_back(series.y[own]);
            }
        }
        curves.series.push_back(std::move(laid));
    }
}

QString validationTitle(const Target& target) {
    return QObject::tr("Validation %1").arg(target.kind().shortName);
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
