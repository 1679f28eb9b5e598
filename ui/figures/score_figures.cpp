#include "ui/figures/score_figures.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/columns.h"
#include "engine/core/random.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/study_figures.h"

#include <QObject>
#include <map>

namespace cohortex {

namespace {

/// With more, colours would repeat; the smallest are then drawn as one.
constexpr int kMostColouredClasses = 20;

Colouring colouringOfNames(const Variable& variable) {
    const Texts cells = convertAll(variable.values, [&](double value) {
        return std::isnan(value) ? "" : variable.classTitles[static_cast<int>(value)];
    });
    std::map<std::string, int, decltype(&naturalLess)> counts(naturalLess);
    for (const std::string& cell : cells) {
        ++counts[cell];
    }
    Texts names;
    std::ranges::transform(counts, std::back_inserter(names), [](const auto& count) { return count.first; });
    const bool crowded = std::ssize(names) > kMostColouredClasses;
    if (crowded) {
        std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts[name]; });
        names.resize(kMostColouredClasses - 1);
    }
    Colouring colouring{.classes = convertAll(cells, [&](const std::string& cell) {
                            return static_cast<int>(std::ranges::find(names, cell) - names.begin());
                        })};
    for (const std::string& name : names) {
        colouring.names.append(name.empty() ? QObject::tr("Not given") : qText(name));
    }
    if (crowded) {
        colouring.names.append(QObject::tr("Others"));
    }
    return colouring;
}

Colouring colouringOfQuarters(const std::vector<double>& values) {
    std::vector<double> known;
    std::ranges::copy_if(values, std::back_inserter(known), [](double value) { return !std::isnan(value); });
    std::ranges::sort(known);
    std::vector<double> starts;
    for (std::size_t quarter = 0; quarter < 4 && !known.empty(); ++quarter) {
        starts.push_back(known[known.size() * quarter / 4]);
    }
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    Colouring colouring{.classes = convertAll(values, [&](double value) {
                            return static_cast<int>(std::isnan(value)
                                                        ? std::ssize(starts)
                                                        : std::ranges::upper_bound(starts, value) - starts.begin() - 1);
                        })};
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const double last =
            index + 1 < starts.size() ? *std::prev(std::ranges::lower_bound(known, starts[index + 1])) : known.back();
        colouring.names.append(qText(fmt::format("{:.4g} to {:.4g}", starts[index], last)));
    }
    colouring.names.append(QObject::tr("Not given"));
    return colouring;
}

/// A point for each person who was tested and has an x, in a series for each class.
std::vector<Series> peopleSeries(const StudyResult& result, const MethodResult& method, const std::vector<double>& x,
                                 const Colouring& colouring) {
    std::vector<Series> all;
    for (const QString& name : colouring.names) {
        all.push_back({.name = name, .mark = Mark::Points, .colour = static_cast<int>(all.size())});
    }
    const std::vector<double> scores = heldOutScores(result, method);
    for (int subject = 0; subject < result.roster->size(); ++subject) {
        if (!std::isnan(scores[subject]) && !std::isnan(x[subject])) {
            Series& series = all[colouring.classes[subject]];
            series.x.push_back(x[subject]);
            series.y.push_back(scores[subject]);
            series.labels.append(qText(result.roster->ids[subject]));
        }
    }
    std::erase_if(all, [](const Series& series) { return series.x.empty(); });
    return all;
}

Colouring oneColour(const Roster& roster) {
    return {{QString()}, std::vector<int>(roster.size())};
}

}  // namespace

Colouring Colouring::byTarget(const Target& target) {
    if (target.isContinuous()) {
        return colouringOfQuarters(target.scores);
    }
    Colouring colouring{.classes = target.groups};
    std::ranges::transform(target.groupNames, std::back_inserter(colouring.names), qText);
    return colouring;
}

Colouring Colouring::by(const Variable& variable) {
    return variable.isQuantity() ? colouringOfQuarters(variable.values) : colouringOfNames(variable);
}

Figure predictionFigure(const StudyResult& result, const MethodResult& method) {
    const Roster& roster = *result.roster;
    const PerMetric<Estimate>& metrics = method.summary.metrics;
    const QString name = qText(columnTitle(roster.target.column));
    Figure figure{
        .title = QObject::tr("Predicted against observed: %1").arg(methodTitle(method.method)),
        .x = {.label = QObject::tr("Observed %1").arg(name)},
        .y = {.label = QObject::tr("Predicted %1").arg(name)},
        .series = peopleSeries(result, method, roster.target.scores, oneColour(roster)),
        .guides = {{.name = QObject::tr("Exactly right"), .kind = Guide::Kind::Diagonal}},
        .caption = QObject::tr("Each person's mean over the splits that tested them. r = %1%2; mean error %3.")
                       .arg(numberText(metrics[Metric::R].mean),
                            roster.siteCount() > 1
                                ? QObject::tr(", and %1 within site").arg(numberText(metrics[Metric::WithinSiteR].mean))
                                : QString(),
                            QString::number(metrics[Metric::Mae].mean, 'g', 3)),
        .simulated = roster.simulated,
        .square = true};
    // One scale on both axes shows how far predictions keep to the mean.
    std::vector<double> drawn = roster.target.scores;
    for (const Series& series : figure.series) {
        drawn.insert(drawn.end(), series.y.begin(), series.y.end());
    }
    const auto [least, most] = std::ranges::minmax(drawn);
    figure.x.range = figure.y.range = Range{least - (most - least) / 20, most + (most - least) / 20};
    return figure;
}

Figure scoreAgainstFigure(const StudyResult& result, const MethodResult& method, const Variable& variable) {
    const Roster& roster = *result.roster;
    const Target& target = roster.target;
    Figure figure{
        .title = QObject::tr("%1 against %2").arg(methodTitle(method.method), qText(columnTitle(variable.name()))),
        .x = {.label = qText(columnTitle(variable.name()))},
        .y = {.label = target.isContinuous() ? QObject::tr("Predicted %1").arg(qText(columnTitle(target.column)))
                                             : QObject::tr("Score for '%1'").arg(qText(target.positiveName()))},
        .caption = QObject::tr("Each person's mean over the splits that tested them. A trend within one "
                               "colour shows that the model reads this too."),
        .simulated = roster.simulated};
    std::vector<double> x = variable.values;
    if (!variable.isQuantity()) {
        const Colouring columns = Colouring::by(variable);
        figure.x.categories = columns.names;
        Random jitter(1);
        x = convertAll(columns.classes, [&](int column) { return column + 0.6 * (jitter.uniform() - 0.5); });
    }
    figure.series = peopleSeries(result, method, x, Colouring::byTarget(target));
    return figure;
}

Figure calibrationFigure(const Validation& validation) {
    const Roster& roster = *validation.study->roster;
    const Target& target = roster.target;
    Series bins{.mark = Mark::LineAndPoints};
    for (const CalibrationBin& bin : validation.calibration) {
        appendEstimate(bins, bin.predicted, bin.observed);
    }
    Figure figure{.title = QObject::tr("Calibration"),
                  .x = {.label = target.isContinuous()
                                     ? QObject::tr("Predicted %1").arg(qText(columnTitle(target.column)))
                                     : QObject::tr("Probability of '%1'").arg(qText(target.positiveName()))},
                  .y = {.label = target.kind().observed},
                  .series = {bins},
                  .guides = {{.name = QObject::tr("As predicted"), .kind = Guide::Kind::Diagonal}},
                  .caption = QObject::tr("About %1 people at each point, with 95% intervals.")
                                 .arg(validation.calibration.front().people),
                  .simulated = roster.simulated,
                  .square = true};
    const double least = std::fmin(bins.x.front(), std::ranges::min(bins.low));
    const double most = std::fmax(bins.x.back(), std::ranges::max(bins.high));
    figure.x.range = figure.y.range =
        target.isContinuous() ? Range{least - (most - least) / 20, most + (most - least) / 20} : Range{0, 1};
    return figure;
}

}  // namespace cohortex
