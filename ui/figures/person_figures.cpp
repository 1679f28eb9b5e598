#include "ui/figures/person_figures.h"

#include "engine/cohort/groups.h"
#include "ui/figures/network_axes.h"
#include "ui/figures/qt_text.h"

#include <QObject>

namespace cohortex {

Figure standingFigure(const Assessor& assessor, const Assessment& person) {
    const Predictor& predictor = assessor.predictor();
    const Basis basis = person.standing.basis;
    const Eigen::VectorXf known = assessor.knownScores(basis).col(predictor.positiveGroup);
    const double own = person.standing.scores[predictor.positiveGroup];
    const Range range{known.minCoeff<Eigen::PropagateNumbers>(), known.maxCoeff<Eigen::PropagateNumbers>()};
    const int bins = std::clamp(static_cast<int>(std::sqrt(known.size())), 6, 24);
    Figure figure{.title = QObject::tr("Where this person stands"),
                  .x = {predictor.predictsScore()
                            ? QObject::tr("Predicted %1").arg(qText(predictor.scoreName))
                            : QObject::tr("Score (higher is more like %1)")
                                  .arg(qText(groupHeading(predictor.groups[predictor.positiveGroup])))},
                  .y = {QObject::tr("Share of the group")},
                  .guides = {{QObject::tr("This person"), Guide::Kind::Vertical, own, kInkColour}},
                  .caption = !predictor.heldOut ? QObject::tr("Scores in training, which part the groups too well.")
                             : basis == Basis::AcrossSites ? QObject::tr("Each was scored with their site left out.")
                             : basis == Basis::UnseenSite  ? QObject::tr("Another site can shift every score.")
                                                           : QObject::tr("Each was scored while held out of training."),
                  .simulated = predictor.simulated};
    for (int group = 0; group < std::ssize(predictor.groups); ++group) {
        std::vector<double> scores;
        for (int subject = 0; subject < known.size(); ++subject) {
            if (predictor.knownGroups[subject] == group && !std::isnan(known[subject])) {
                scores.push_back(known[subject]);
            }
        }
        figure.series.push_back(
            histogramSeries(qText(groupHeading(predictor.groups[group])), group, scores, range, bins));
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
