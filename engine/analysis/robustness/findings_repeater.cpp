#include "engine/analysis/findings/findings.h"
#include "engine/analysis/robustness/followed_effects.h"
#include "engine/core/lists.h"

#include <cmath>

namespace cohortex {
namespace {

/// So many of the strongest connections are followed if none survives.
constexpr std::size_t kStrongestFollowed = 10;

bool connectionSurvives(const Findings& findings, int connection) {
    return connection >= 0 && findings.survives({FindingLevel::Connections, connection}, findings.request.correction);
}

/// The strongest first.
std::vector<int> followedConnections(const Findings& findings) {
    std::vector<int> followed = findings.ranked(FindingLevel::Connections);
    if (findings.survivorCount(FindingLevel::Connections) > 0) {
        std::erase_if(followed, [&](int connection) { return !connectionSurvives(findings, connection); });
    } else {
        followed.resize(std::min(followed.size(), kStrongestFollowed));
    }
    return followed;
}

/// Tests the connections and no other level.
FindingsPtr connectionFindings(const CohortPtr& cohort, const FindingsRequest& request, const Job& job) {
    const auto found = std::make_shared<Findings>(cohort, request);
    std::tie(found->families[FindingLevel::Connections], found->network) = testConnections(
        found->design, rowValues(*found, FindingLevel::Connections), found->measures.connections(),
        cohort->regionCount(), request, job,
        request.correction == Correction::ThresholdFree ? NetworkExtent::Everything : NetworkExtent::OneThreshold);
    found->setThreshold(request.threshold);
    return found;
}

class FindingsRepeater : public Repeater {
public:
    FindingsRepeater(Analyst& analyst, const FindingsRequest& request, const Job& job)
        : analyst_(analyst), usual_(analyst.findings(request, job)), followed_(followedConnections(*usual_)),
          effects_(usual_->cohort, usual_->design,
                   rowValues(*usual_, FindingLevel::Connections)(Eigen::all, followed_)),
          anySurvives_(usual_->survivorCount(FindingLevel::Connections) > 0), subnetworks_(usual_->components) {
        std::erase_if(subnetworks_, [](const NetworkComponent& one) { return one.extentP > kSignificanceLevel; });
    }

    Reading usual() const override {
        Reading reading = read(*usual_, {});
        reading.subnetworks = static_cast<int>(subnetworks_.size());
        reading.results = convertAll(subnetworks_, [](const NetworkComponent& one) {
            return fmt::format("Subnetwork of {} connections", one.connections.size());
        });
        if (anySurvives_) {
            append(reading.results, convertAll(followed_, [&](int connection) {
                       return usual_->measures.title({FindingLevel::Connections, connection});
                   }));
        }
        return reading;
    }

    Reading repeat(const Change& change, const CohortPtr& varied, const std::optional<Texts>& adjust,
                   const Job& job) override {
        FindingsRequest request = usual_->request;
        request.threshold = change.threshold > 0 ? change.threshold : request.threshold;
        if (change == Change{.threshold = change.threshold}) {
            return read(*analyst_.findings(request, job), change);
        }
        request.values = change.values.value_or(request.values);
        request.classical = change.classical.value_or(request.classical);
        request.adjust = adjust ? adjust : request.adjust;
        if (request.adjust) {
            std::erase_if(*request.adjust, [&](const std::string& name) { return !findTerm(*varied, name).varies(); });
        }
        return read(*connectionFindings(varied, request, job), change);
    }

private:
    /// For each of the default's connections its number in `found`, or -1.
    std::vector<int> connectionPlaces(const Findings& found, const Change& change) const {
        const int regions = found.cohort->regionCount();
        Eigen::MatrixXi numbers = Eigen::MatrixXi::Constant(regions, regions, -1);
        for (int number = 0; const auto& [first, second] : found.measures.connections()) {
            numbers(first, second) = numbers(second, first) = number++;
        }
        const std::vector<int> places = regionPlaces(*usual_->cohort, *found.cohort, change);
        return convertAll(usual_->measures.connections(), [&](const RegionPair& pair) {
            return places[pair[0]] < 0 || places[pair[1]] < 0 ? -1 : numbers(places[pair[0]], places[pair[1]]);
        });
    }

    /// Whether a surviving subnetwork of the same sign shares a connection with it.
    static bool recurs(const NetworkComponent& subnetwork, const Findings& found, const std::vector<int>& places) {
        return std::ranges::any_of(subnetwork.connections, [&](int connection) {
            const int component = places[connection] < 0 ? -1 : found.componentOf[places[connection]];
            return component >= 0 && found.components[component].extentP <= kSignificanceLevel &&
                   found.components[component].positive == subnetwork.positive;
        });
    }

    Reading read(const Findings& found, const Change& change) const {
        const std::vector<int> places = connectionPlaces(found, change);
        const std::vector<EffectTest> tests = convertAll(places, [&](int place) {
            return place < 0 ? EffectTest() : found.test({FindingLevel::Connections, place});
        });
        Reading reading = effects_.read(*found.cohort, found.design, itemsAt(tests, followed_));
        reading.surviving = found.survivorCount(FindingLevel::Connections);
        reading.likeness = correlation(convertAll(usual_->families.at(FindingLevel::Connections).tests, &EffectTest::t),
                                       convertAll(tests, &EffectTest::t));
        for (const NetworkComponent& component : found.components) {
            reading.subnetworkP = std::fmin(reading.subnetworkP, component.extentP);
        }
        reading.kept = indicesWhere(std::ssize(subnetworks_),
                                    [&](int index) { return recurs(subnetworks_[index], found, places); });
        if (!anySurvives_ || std::isnan(reading.estimate.mean)) {
            reading.significant = reading.surviving > 0;
            return reading;
        }
        for (int index = 0; index < std::ssize(followed_); ++index) {
            if (connectionSurvives(found, places[followed_[index]]) &&
                effects_.agrees(index, tests[followed_[index]])) {
                reading.kept.push_back(static_cast<int>(subnetworks_.size()) + index);
                reading.significant = true;
            }
        }
        return reading;
    }

    Analyst& analyst_;
    FindingsPtr usual_;
    std::vector<int> followed_;
    FollowedEffects effects_;
    bool anySurvives_;
    std::vector<NetworkComponent> subnetworks_;  ///< Those that survive.
};

}  // namespace

std::unique_ptr<Repeater> findingsRepeater(Analyst& analyst, const FindingsRequest& request, const Job& job) {
    return std::make_unique<FindingsRepeater>(analyst, request, job);
}

}  // namespace cohortex
