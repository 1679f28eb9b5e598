#include "ui/figures/study_figures.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/core/text.h"
#include "engine/model/choice_title.h"
#include "engine/model/method.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/score_figures.h"

#include <numeric>
#include <ranges>

namespace cohortex {
namespace {

Series methodBars(const StudyResult& result, const std::string& method) {
    return {.name = methodTitle(method), .mark = Mark::Bars, .colour = methodColour(result, method)};
}

Series pairShares(const QString& name, int colour, const std::vector<double>& counts) {
    const double total = std::max(1.0, std::reduce(counts.begin(), counts.end()));
    Series series{.name = name, .mark = Mark::Histogram, .colour = colour};
    for (int bin = 0; bin < std::ssize(counts); ++bin) {
        series.x.push_back(PairHistogram::centre(bin));
        series.y.push_back(counts[bin] / total);
    }
    return series;
}

/// With no rows yet.
Figure forestOfMainMetric(const StudyResult& result, const QString& title, const QString& rows) {
    const Target& target = result.roster->target;
    const Metric metric = target.kind().main;
    return {.title = title,
            .x = {.label = qText(metricRow(metric).title), .range = Range{target.kind().least, 1.02}},
            .y = {.label = rows},
            .guides = {{.name = QObject::tr("Chance"), .kind = Guide::Kind::Vertical, .value = target.chance(metric)}},
            .caption = intervalCaption(),
            .simulated = result.roster->simulated};
}

/// Above the earlier ones.
void addForestRow(Figure& figure, Series& series, const QString& name, const Estimate& estimate) {
    series.x.push_back(estimate.mean);
    series.y.push_back(figure.y.categories.size());
    series.low.push_back(estimate.low);
    series.high.push_back(estimate.high);
    figure.y.categories.append(name);
}

}  // namespace

constexpr int kMostComparisonsDrawn = 10;

Guide chanceGuide(double level) {
    return {.name = QObject::tr("Chance"), .value = level};
}

void appendEstimate(Series& series, double x, const Estimate& estimate) {
    series.x.push_back(x);
    series.y.push_back(estimate.mean);
    series.low.push_back(estimate.low);
    series.high.push_back(estimate.high);
}

QString intervalCaption() {
    return QObject::tr("Error bars are 95% intervals, from resampling people.");
}

QString methodTitle(const std::string& method) {
    return qText(findMethod(method).title);
}

int methodColour(const Texts& methods, const std::string& method) {
    // The first two colours are the groups', and come last.
    constexpr std::array kOthers{9, 3, 4, 7, 5, 6, 0, 1};
    constexpr int kGreen = 2;
    constexpr int kGrey = 8;
    if (method == kLinearMethod || method == kCovariatesMethod) {
        return method == kLinearMethod ? kGreen : kGrey;
    }
    const auto before = std::count_if(methods.begin(), std::ranges::find(methods, method),
                                      [](const auto& one) { return one != kLinearMethod && one != kCovariatesMethod; });
    return kOthers[before % kOthers.size()];
}

int methodColour(const StudyResult& result, const std::string& method) {
    return methodColour(result.plan.methods, method);
}

Figure metricBarsFigure(const StudyResult& result, const std::vector<Metric>& metrics) {
    Figure figure{.title = QObject::tr("Methods on the same splits"),
                  .y = {.label = QObject::tr("On unseen people")},
                  .caption = intervalCaption(),
                  .simulated = result.roster->simulated};
    if (metricRow(metrics.front()).range == MetricRange::Share) {
        figure.y.range = Range{0, 1.02};
    }
    Series chance{.name = QObject::tr("Chance"), .colour = kInkColour, .dashed = true};
    for (const Metric metric : metrics) {
        const double position = figure.x.categories.size();
        const double level = result.roster->target.chance(metric);
        figure.x.categories.append(qText(metricRow(metric).title));
        chance.x.insert(chance.x.end(), {position - 0.45, position + 0.45, position + 0.5});
        chance.y.insert(chance.y.end(), {level, level, kUnknown});
    }
    for (const MethodResult& method : result.methods) {
        Series& bars = figure.series.emplace_back(methodBars(result, method.method));
        for (const Metric metric : metrics) {
            appendEstimate(bars, bars.x.size(), method.summary.metrics[metric]);
        }
    }
    figure.series.push_back(std::move(chance));
    return figure;
}

Figure mainFigure(const StudyResult& result, const Cell& cell) {
    return result.roster->target.isContinuous()
               ? predictionFigure(result, *result.find(result.plan.methods.front(), cell))
               : rocFigure(result, Metric::SubjectAuc, cell);
}

Figure rocFigure(const StudyResult& result, Metric metric, const Cell& cell) {
    const bool pairs = metric == Metric::PairAuc;
    Figure figure{.title = pairs ? QObject::tr("Are two people of one group? (pair ROC)")
                                 : QObject::tr("Which group is a person in? (subject ROC)"),
                  .x = {.label = QObject::tr("False positive rate"), .range = Range{0, 1}},
                  .y = {.label = QObject::tr("True positive rate"), .range = Range{0, 1.005}},
                  .guides = {{.name = QObject::tr("Chance"), .kind = Guide::Kind::Diagonal}},
                  .caption = QObject::tr("Lines are means over the splits, and bands ± one standard deviation."),
                  .simulated = result.roster->simulated,
                  .square = true};
    for (const MethodResult& method : result.methods) {
        const RocBand& band = pairs ? method.summary.pairRoc : method.summary.subjectRoc;
        if (method.cell == cell && !band.mean.empty()) {
            const QString auc = numberText(method.summary.metrics[metric].mean);
            figure.series.push_back({.name = QObject::tr("%1 (AUC %2)").arg(methodTitle(method.method), auc),
                                     .colour = methodColour(result, method.method),
                                     .x = band.falsePositiveRate,
                                     .y = band.mean,
                                     .low = band.low,
                                     .high = band.high});
        }
    }
    return figure;
}

Figure pairScoresFigure(const StudyResult& result, const MethodResult& method) {
    const PairHistogram& histogram = method.summary.pairHistogram;
    std::vector<double> all(histogram.same.size());
    std::ranges::transform(histogram.same, histogram.different, all.begin(), std::plus());
    Series chance = pairShares(QObject::tr("Chance (all pairs)"), kMutedColour, all);
    chance.mark = Mark::Line;
    chance.dashed = true;
    return {.title = QObject::tr("Similarity of pairs: %1").arg(methodTitle(method.method)),
            .x = {.label = QObject::tr("Similarity (deviations from the mean)")},
            .y = {.label = QObject::tr("Share of pairs")},
            .series = {pairShares(QObject::tr("Same group"), 9, histogram.same),
                       pairShares(QObject::tr("Different groups"), 3, histogram.different), chance},
            .caption = QObject::tr("Pairs of two unseen people. At chance both shapes follow the dashed line."),
            .simulated = result.roster->simulated};
}

Figure confusionFigure(const StudyResult& result, const MethodResult& method) {
    const std::vector<std::vector<int>>& counts = method.summary.confusion;
    const int groups = counts.size();
    const double chance = 100.0 / std::max(1, groups);
    HeatMap map{.values = Matrix(groups, groups),
                .label = QObject::tr("% of the true group"),
                .range = Range{0, 100},
                .decimals = 0};
    QStringList rows;
    for (int truth = 0; truth < groups; ++truth) {
        const int tests = std::reduce(counts[truth].begin(), counts[truth].end());
        for (int named = 0; named < groups; ++named) {
            map.values(truth, named) = tests > 0 ? 100.0 * counts[truth][named] / tests : kUnknown;
        }
        rows.append(qText(result.roster->target.groupNames[truth]));
    }
    return {.title = QObject::tr("Confusion matrix: %1").arg(methodTitle(method.method)),
            .x = {.label = QObject::tr("Predicted group"), .categories = rows},
            .y = {.label = QObject::tr("True group"), .categories = rows},
            .heatMap = std::move(map),
            .caption = QObject::tr("Over all splits. At chance the diagonal averages %1%.").arg(qRound(chance)),
            .simulated = result.roster->simulated,
            .square = true};
}

Figure siteFigure(const StudyResult& result, const MethodResult& method) {
    if (method.summary.sites.empty()) {
        return {};
    }
    const Target& target = result.roster->target;
    const Metric metric = target.kind().main;
    Figure figure = forestOfMainMetric(result, QObject::tr("Results by site: %1").arg(methodTitle(method.method)),
                                       QObject::tr("Site (people tested)"));
    Series overall{.mark = Mark::Points, .colour = kInkColour, .sideways = true};
    addForestRow(figure, overall, QObject::tr("All, pooled"), method.summary.metrics[metric]);
    addForestRow(figure, overall, QObject::tr("All, within site"), method.summary.metrics[target.kind().withinSite]);
    Series sites{.mark = Mark::Points, .colour = methodColour(result, method.method), .sideways = true};
    for (const SiteResult& site : std::views::reverse(method.summary.sites)) {
        addForestRow(figure, sites, qText(fmt::format("{} ({})", site.site, site.subjects)), site.metrics[metric]);
    }
    figure.series = {sites, overall};
    return figure;
}

Figure measuresFigure(const StudyResult& result, const MethodResult& method) {
    if (method.summary.measures.empty()) {
        return {};
    }
    Figure figure = forestOfMainMetric(result, QObject::tr("Results by measure: %1").arg(methodTitle(method.method)),
                                       QObject::tr("Measure"));
    Series together{.mark = Mark::Points, .colour = kInkColour, .sideways = true};
    addForestRow(figure, together, QObject::tr("Together"), method.summary.metrics[result.roster->target.kind().main]);
    Series each{.mark = Mark::Points, .colour = methodColour(result, method.method), .sideways = true};
    for (const MeasureResult& measure : std::views::reverse(method.summary.measures)) {
        addForestRow(figure, each, qText(measure.measure), measure.alone);
    }
    figure.series = {each, together};
    return figure;
}

Figure differencesFigure(const StudyResult& result) {
    const Metric metric = result.roster->target.kind().main;
    const QString measure = qText(metricRow(metric).title);
    Figure figure{.title = QObject::tr("Differences between methods, on the same people"),
                  .x = {.label = QObject::tr("Comparison")},
                  .y = {.label = QObject::tr("Difference in %1").arg(measure)},
                  .guides = {{.name = QObject::tr("No difference")}},
                  .caption = QObject::tr("A 95% interval that crosses the dashed line shows no clear difference."),
                  .simulated = result.roster->simulated};
    Series points{.name = measure, .mark = Mark::Points, .colour = kInkColour};
    for (const MethodDifference& comparison : result.comparisons) {
        // Ten methods make 45 pairs, of which those of the first method matter most.
        if (result.comparisons.size() > kMostComparisonsDrawn && comparison.first != result.methods.front().method) {
            continue;
        }
        appendEstimate(points, points.x.size(), comparison.difference[metric]);
        figure.x.categories.append(methodTitle(comparison.first) + QStringLiteral(" − ") +
                                   methodTitle(comparison.second));
    }
    if (!points.x.empty()) {
        figure.series.push_back(std::move(points));
    }
    return figure;
}

Figure permutationFigure(const StudyResult& result, const MethodResult& method) {
    if (method.permutedMetrics.empty()) {
        return {};
    }
    const Metric metric = result.roster->target.kind().main;
    const auto [low, high] = std::ranges::minmax(method.permutedMetrics);
    const int bins = std::clamp<int>(method.permutedMetrics.size() / 4, 5, 30);
    return {.title = QObject::tr("Permutation test: %1").arg(methodTitle(method.method)),
            .x = {.label = qText(metricRow(metric).title)},
            .y = {.label = QObject::tr("Share of retrainings")},
            .series = {histogramSeries(QObject::tr("Shuffled labels"), kMutedColour, method.permutedMetrics,
                                       {low - 0.01, high + 0.01}, bins)},
            .guides = {{.name = QObject::tr("True labels"),
                        .kind = Guide::Kind::Vertical,
                        .value = method.summary.metrics[metric].mean,
                        .colour = methodColour(result, method.method)},
                       {.name = QObject::tr("Chance"),
                        .kind = Guide::Kind::Vertical,
                        .value = result.roster->target.chance(metric)}},
            .caption = QObject::tr("p = %1, from %2 retrainings with the labels shuffled%3.")
                           .arg(numberText(method.summary.metrics[metric].permutationP, 3))
                           .arg(method.permutedMetrics.size())
                           .arg(result.roster->siteCount() > 1 ? QObject::tr(" within site") : QString()),
            .simulated = result.roster->simulated};
}

Figure learningCurveFigure(const StudyResult& sweep) {
    const Target& target = sweep.roster->target;
    Figure figure{.title = QObject::tr("Learning curve"),
                  .x = {.label = QObject::tr("Training subjects")},
                  .y = {.label = qText(metricRow(target.kind().main).title)},
                  .guides = {chanceGuide(target.chance(target.kind().main))},
                  .caption = qText(sweep.verdict) + " " + intervalCaption(),
                  .simulated = sweep.roster->simulated};
    for (const std::string& method : sweep.plan.methods) {
        Series& curve = figure.series.emplace_back(
            Series{.name = methodTitle(method), .mark = Mark::LineAndPoints, .colour = methodColour(sweep, method)});
        for (const std::string& share : sweep.plan.axes.front().values) {
            appendEstimate(curve, std::round(*parseNumber(share) * sweep.splits.front().train.size()),
                           sweep.find(method, {share})->summary.metrics[target.kind().main]);
        }
    }
    return figure;
}

Figure lossFigure(const StudyResult& sweep) {
    Figure figure{.title = QObject::tr("Subject accuracy by loss function"),
                  .x = {.label = QObject::tr("Loss function")},
                  .y = {.label = QObject::tr("Accuracy"), .range = Range{0, 1.02}},
                  .guides = {{.name = QObject::tr("Chance (always the largest group)"),
                              .value = sweep.roster->target.chance(Metric::Accuracy)}},
                  .caption = intervalCaption(),
                  .simulated = sweep.roster->simulated};
    const std::vector<std::string>& losses = sweep.plan.axes.front().values;
    std::ranges::transform(convertAll(losses, choiceTitle), std::back_inserter(figure.x.categories), qText);
    for (const std::string& method : sweep.plan.methods) {
        Series& bars = figure.series.emplace_back(methodBars(sweep, method));
        for (const std::string& loss : losses) {
            appendEstimate(bars, bars.x.size(), sweep.find(method, {loss})->summary.metrics[Metric::Accuracy]);
        }
    }
    return figure;
}

}  // namespace cohortex
