#include "engine/analysis/robustness/followed_effects.h"
#include "engine/cohort/region_titles.h"
#include "engine/core/lists.h"

#include <cmath>

namespace cohortex {
namespace {

/// A measure of whole brains, or whether one region lies in one community.
struct CommunityResult {
    int measure = -1;
    int region = -1;
    int community = -1;

    bool exists() const { return measure >= 0 || region >= 0; }
    double familyP(const Communities& found) const {
        return !exists() ? kUnknown
                         : (measure >= 0 ? found.differences[measure] : found.regionDifferences[region]).familyP;
    }
};

/// Rows x results.
Matrix resultValues(const Communities& found, const LinearDesign& design, const std::vector<CommunityResult>& results) {
    return design.rowMeans(Matrix::NullaryExpr(
        found.cohort->size(), std::ssize(results), [&](Eigen::Index subject, Eigen::Index place) -> float {
            const CommunityResult& result = results[place];
            if (result.measure >= 0) {
                return found.measures(subject, result.measure);
            }
            return result.exists() && found.subjects[subject][result.region] == result.community ? 1 : 0;
        }));
}

LinearDesign groupDesign(const Communities& found) {
    const Cohort& cohort = *found.cohort;
    if (std::ranges::all_of(found.differences, [](const GroupDifference& one) { return std::isnan(one.familyP); })) {
        throw Error(
            "The groups' communities cannot be compared: that needs two groups that the covariates leave apart.");
    }
    const Variable groups{targetVariable(cohort).key, cohort.groups, cohort.groups,
                          convertAll(cohort.subjects, [](const Subject& one) -> double { return one.group; })};
    Texts notes;
    return designOf(cohort, found.tested, groups, usualAdjustment(cohort, targetVariable(cohort), notes), false);
}

std::vector<CommunityResult> survivingResults(const Communities& found) {
    std::vector<CommunityResult> results =
        convertAll(indicesBelow(kCommunityMeasureCount), [](int measure) { return CommunityResult{measure}; });
    std::erase_if(results, [&](const CommunityResult& one) { return !(one.familyP(found) < kCommunityTestLevel); });
    append(results, convertAll(found.differingRegions(), [](int region) { return CommunityResult{.region = region}; }));
    return results;
}

/// The survivors, each region with the community in which the groups differ most; or else the strongest measure.
std::vector<CommunityResult> followedResults(const Communities& found, const LinearDesign& design) {
    std::vector<CommunityResult> results = survivingResults(found);
    if (results.empty()) {
        return {{std::ranges::min(indicesBelow(kCommunityMeasureCount), {},
                                  [&](int measure) { return std::fmin(found.differences[measure].pValue, 1); })}};
    }
    for (CommunityResult& result : results) {
        if (result.region >= 0) {
            const auto each = convertAll(indicesBelow(found.count),
                                         [&](int community) { return CommunityResult{-1, result.region, community}; });
            const std::vector<EffectTest> tests = testEffects(design, resultValues(found, design, each));
            result.community = std::ranges::max(indicesBelow(found.count), {}, [&](int community) {
                return std::fmax(std::abs(tests[community].t), 0);
            });
        }
    }
    return results;
}

class CommunitiesRepeater : public Repeater {
public:
    CommunitiesRepeater(Analyst& analyst, StudyPlan plan, const Job& job)
        : plan_(std::move(plan)), usual_(analyst.communities(AnalysisRequest::of(plan_), job)),
          design_(groupDesign(*usual_)), followed_(followedResults(*usual_, design_)),
          effects_(usual_->cohort, design_, resultValues(*usual_, design_, followed_)),
          anySurvives_(!survivingResults(*usual_).empty()) {}

    Reading usual() const override {
        Reading reading = read(*usual_, {});
        reading.results = convertAll(survivingResults(*usual_), [&](const CommunityResult& result) {
            return result.measure >= 0 ? fmt::format("The brain's {}", kCommunityMeasureNames[result.measure])
                                       : regionTitle(usual_->cohort->atlas->regions[result.region]);
        });
        return reading;
    }

    Reading repeat(const Change& change, const CohortPtr& varied, const std::optional<Texts>& /*adjust*/,
                   const Job& job) override {
        StudyPlan plan = plan_;
        plan.overrides = plan.overrides.changedBy(change.settings);
        Analyst analyst(varied, std::make_shared<const Roster>(makeRoster(*varied)), std::make_shared<MemoryStore>());
        return read(*analyst.communities(AnalysisRequest::of(plan), job), change);
    }

private:
    Reading read(const Communities& found, const Change& change) const {
        const std::vector<int> places = regionPlaces(*usual_->cohort, *found.cohort, change);
        const std::vector<int> shared =
            indicesWhere(std::ssize(places), [&](int region) { return places[region] >= 0; });
        const Partition before = itemsAt(usual_->consensus, shared);
        const Partition after = itemsAt(found.consensus, itemsAt(places, shared));
        const Eigen::MatrixXi overlaps = overlapsOf(before, after, std::max(usual_->count, found.count));
        // A community goes on as the one that takes most of its regions.
        const std::vector<CommunityResult> results = convertAll(followed_, [&](CommunityResult result) {
            if (result.region >= 0) {
                result.region = places[result.region];
                overlaps.row(result.community).maxCoeff(&result.community);
            }
            return result;
        });
        const LinearDesign design = groupDesign(found);
        const std::vector<EffectTest> tests = testEffects(design, resultValues(found, design, results));
        Reading reading = effects_.read(*found.cohort, design, tests);
        reading.surviving = static_cast<int>(survivingResults(found).size());
        reading.likeness = shared.empty() ? kUnknown : adjustedRandIndex(before, after);
        reading.kept = indicesWhere(anySurvives_ ? std::ssize(results) : 0, [&](int place) {
            return results[place].familyP(found) < kCommunityTestLevel && effects_.agrees(place, tests[place]);
        });
        reading.significant = anySurvives_ ? !reading.kept.empty() : reading.surviving > 0;
        return reading;
    }

    StudyPlan plan_;
    CommunitiesPtr usual_;
    LinearDesign design_;
    std::vector<CommunityResult> followed_;
    FollowedEffects effects_;
    bool anySurvives_;
};

}  // namespace

std::unique_ptr<Repeater> communitiesRepeater(Analyst& analyst, const StudyPlan& plan, const Job& job) {
    return std::make_unique<CommunitiesRepeater>(analyst, plan, job);
}

}  // namespace cohortex
