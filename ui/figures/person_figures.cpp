#include "ui/figures/person_figures.h"

#include "engine/cohort/groups.h"
#include "engine/core/descriptives.h"
#include "ui/figures/network_axes.h"
#include "ui/figures/qt_text.h"

#include <QObject>

namespace cohortex {

Figure standingFigure(const Assessor& assessor, const Assessment& person) {
    const Predictor& predictor = assessor.predictor();
    const Basis basis = person.standing.basis;
    const Calibration& known = calibrationFor(predictor, basis);
    const double own = person.standing.scores[predictor.positiveGroup];
    Figure figure{.title = QObject::tr("Where this person stands"),
                  .x = {predictor.continuous
                            ? QObject::tr("Predicted %1").arg(qText(predictor.targetName))
                            : QObject::tr("Score (higher is more like %1)")
                                  .arg(qText(groupHeading(predictor.groups[predictor.positiveGroup])))},
                  .y = {QObject::tr("Share of the group")},
                  .guides = {{QObject::tr("This person"), Guide::Kind::Vertical, own, kInkColour}},
                  .caption = !known.hasIntervals() ? QObject::tr("Scores in training, which part the groups too well.")
                             : basis == Basis::AcrossSites ? QObject::tr("Each was scored with their site left out.")
                             : basis == Basis::UnseenSite || basis == Basis::UnknownScanner
                                 ? QObject::tr("Another scanner can shift every score.")
                                 : QObject::tr("Each was scored while held out of training."),
                  .simulated = predictor.simulated};
    for (int group = 0; group < std::ssize(predictor.groups); ++group) {
        Series& series = figure.series.emplace_back(histogramSeries(qText(groupHeading(predictor.groups[group])), group,
                                                                    {}, {known.range[0], known.range[1]},
                                                                    static_cast<int>(known.histogram.cols())));
        series.y = listOf(RowVector(known.histogram.row(group) / std::max(known.histogram.row(group).sum(), 1.0F)));
    }
    return figure;
}

Figure networkDeviationsFigure(const Assessor& assessor, const Assessment& person) {
    const Deviations& deviations = person.deviations;
    const std::vector<NetworkPair>& pairs = assessor.measures().networkPairs();
    if (deviations.z.size() == 0 || pairs.empty()) {
        return {};
    }
    Figure figure{
        .title = QObject::tr("Pairs of networks"),
        .heatMap = HeatMap{.label = "z", .range = Range{-kDeviationScale, kDeviationScale}, .centre = 0, .decimals = 1},
        .caption =
            deviations.isCorrected() ? QObject::tr("Framed: survives correction.") : QObject::tr("Not corrected."),
        .simulated = assessor.predictor().simulated};
    const std::vector<QPoint> cells = layOutNetworkPairs(figure, pairs);
    for (int place = 0; const QPoint& cell : cells) {
        figure.heatMap->values(cell.y(), cell.x()) = deviations.z[place];
        if (deviations.familyP[place++] <= kDeviationLevel) {
            figure.heatMap->outlined.emplace_back(cell, cell);
        }
    }
    return figure;
}

}  // namespace cohortex
