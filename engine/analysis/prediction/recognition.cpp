#include "engine/analysis/prediction/recognition.h"

#include <cmath>

namespace cohortex {

Recogniser::Recogniser(const Predictor& predictor, const Job& job) : predictor_(predictor) {
    if (predictor.keepsScans()) {
        connectomes_.emplace(predictor.members(), job);
    }
}

/// A file of Fisher z may have been taken for r here or in training, if its values lie within 1.
int Recogniser::rescaledScan(const Scan& scan) const {
    if (!predictor_.correlations || scan.timePoints > 0) {
        return -1;
    }
    const auto repeated = [&](const Matrix& values) {
        const auto [row, distance] = predictor_.marks.nearest(predictor_.norms.mean, {values});
        return distance < predictor_.marks.lookAlikeDistance ? row : -1;
    };
    return std::max(repeated(scan.connectivity.unaryExpr([](float value) { return std::tanh(value); })),
                    repeated(scan.connectivity.unaryExpr([](float value) { return std::atanh(value); })));
}

/// Scans with one artefact can be as alike as two of one person, so this only tells whom to hold out, which does a
/// stranger no harm.
bool Recogniser::nearestMayBeThem(const Subject& subject, const std::vector<Neighbour>& nearest) const {
    constexpr double kLeastPercentile = 99.9;
    constexpr double kLeastLead = 2;
    if (nearest.empty()) {
        return false;
    }
    const std::vector<Subject>& people = predictor_.people->subjects;
    const Neighbour& first = nearest.front();
    const bool leads = std::ranges::all_of(nearest, [&](const Neighbour& other) {
        return people[other.known].unit == people[first.known].unit || kLeastLead * other.similarity < first.similarity;
    });
    MemberMarks alone;
    alone.addId(people[first.known].person());
    return alone.knowsId(subject) || (leads && first.percentile >= kLeastPercentile);
}

Recognition Recogniser::operator()(const Subject& subject) const {
    Recognition found = recognise(subject, *subject.observation.scan);
    for (const std::shared_ptr<const Scan>& scan : subject.otherVisits) {
        if (found.membership >= Membership::LookAlike) {
            break;
        }
        if (const Recognition other = recognise(subject, *scan); other.membership >= Membership::LookAlike) {
            found.membership = Membership::LookAlike;
            found.member = other.member;
        }
    }
    return found;
}

Recognition Recogniser::recognise(const Subject& subject, const Scan& scan) const {
    Recognition found{.nearest = connectomes_ ? connectomes_->nearest(scan, kNeighbours) : std::vector<Neighbour>()};
    const MemberMarks::Nearest mark = predictor_.marks.nearest(predictor_.norms.mean, scan);
    int row = mark.row;
    if (std::isnan(mark.distance) || mark.distance >= predictor_.marks.lookAlikeDistance) {
        row = nearestMayBeThem(subject, found.nearest) ? found.nearest.front().known : rescaledScan(scan);
    }
    if (mark.distance < 1) {
        found.membership = Membership::SameScan;
    } else if (row >= 0) {
        found.membership = Membership::LookAlike;
    } else if (predictor_.marks.knowsId(subject)) {
        found.membership = Membership::Namesake;
    }
    found.member = predictor_.people ? row : -1;
    return found;
}

}  // namespace cohortex
