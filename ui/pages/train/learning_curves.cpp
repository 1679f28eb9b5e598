#include "ui/pages/train/learning_curves.h"

#include "ui/figures/study_figures.h"

#include <QObject>
#include <cmath>

namespace cohortex {
namespace {

constexpr int kMostCurvePoints = 200;

}  // namespace

LearningCurves::LearningCurves(std::vector<std::string> methods, bool simulated, const TargetKind& target)
    : methods_(std::move(methods)), simulated_(simulated), target_(&target) {}

LearningCurves::LearningCurves(const StudyResult& result)
    : LearningCurves(result.plan.methods, result.roster->simulated, result.roster->target.kind()) {
    for (const MethodResult& method : result.methods) {
        for (int split = 0; split < std::min<int>(kMostSplits, method.outcomes.size()); ++split) {
            if (method.outcomes[split]) {
                histories_[method.method][split] = method.outcomes[split]->fit.history;
            }
        }
    }
}

void LearningCurves::add(const std::string& method, int split, const EpochReport& report) {
    histories_[method][split].push_back(report);
}

Figure LearningCurves::figureOf(double EpochReport::* value) const {
    Figure figure{.x = {.label = QObject::tr("Epoch")}, .simulated = simulated_};
    for (const std::string& method : methods_) {
        const auto found = histories_.find(method);
        if (found == histories_.end()) {
            continue;
        }
        Series series{.name = methodTitle(method), .colour = methodColour(methods_, method)};
        for (const auto& [split, history] : found->second) {
            const std::size_t stride = history.size() / kMostCurvePoints + 1;
            for (std::size_t point = 0; point < history.size(); point += stride) {
                series.x.push_back(history[point].epoch);
                series.y.push_back(std::isfinite(history[point].*value) ? history[point].*value : kUnknown);
                series.labels.append(QObject::tr("Split %1").arg(split + 1));
            }
            if (!history.empty()) {
                series.x.push_back(history.back().epoch);
                series.y.push_back(kUnknown);
                series.labels.append(QString());
            }
        }
        if (std::ranges::any_of(series.y, [](double y) { return !std::isnan(y); })) {
            figure.series.push_back(std::move(series));
        }
    }
    return figure;
}

Figure LearningCurves::lossFigure() const {
    Figure figure = figureOf(&EpochReport::loss);
    figure.title = QObject::tr("Training loss, a line for each split");
    figure.y.label = QObject::tr("Loss");
    return figure;
}

Figure LearningCurves::validationFigure() const {
    Figure figure = figureOf(&EpochReport::validationMetric);
    const char* measure = target_->shortName;
    figure.title = QObject::tr("%1 on people held out of training").arg(measure);
    figure.y.label = QObject::tr("Validation %1").arg(measure);
    figure.guides = {chanceGuide((target_->least + 1) / 2)};
    return figure;
}

}  // namespace cohortex
