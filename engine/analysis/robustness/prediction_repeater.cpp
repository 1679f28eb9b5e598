#include "engine/analysis/robustness/repeater.h"
#include "engine/analysis/statistics/jackknife.h"
#include "engine/cohort/choices.h"
#include "engine/core/distributions.h"
#include "engine/core/lists.h"

#include <cmath>

namespace cohortex {
namespace {

/// Each is fitted on one hold-out, so together they cost what one choice does by default.
constexpr int kRefittedSubsets = 20;

const Estimate& withinSiteOf(const StudyResult& study) {
    return study.methods.front().summary.metrics[study.roster->target.kind().withinSite];
}

Reading readingOf(const Cohort& cohort, const StudyResult& study) {
    const Target& target = study.roster->target;
    return {.people = static_cast<int>(peopleAmong(cohort, indicesBelow(cohort.size())).size()),
            .estimate = Interval::of(withinSiteOf(study)),
            .scale = fmt::format("{}{}", target.kind().shortName, study.roster->siteCount() > 1 ? " within site" : ""),
            .chance = target.chance(target.kind().withinSite),
            .significant = study.answers.chance == Answer::Yes,
            .pooled = Interval::of(study.methods.front().summary.metrics[target.kind().main])};
}

class PredictionRepeater : public Repeater {
public:
    PredictionRepeater(CohortPtr cohort, StudyPlan plan, OutcomeStore& store, const Job& job)
        : cohort_(std::move(cohort)), plan_(std::move(plan)) {
        plan_.rivals = false;
        usual_ = readingOf(*cohort_, *runStudy(*cohort_, plan_, store, job));
    }

    Reading usual() const override { return usual_; }

    Reading repeat(const Change& change, const CohortPtr& varied, const std::optional<Texts>& /*adjust*/,
                   const Job& job) override {
        StudyPlan plan = plan_;
        plan.overrides = plan.overrides.changedBy(change.settings);
        MemoryStore fits;
        const StudyResultPtr study = runStudy(*varied, plan, fits, job);
        Reading reading = readingOf(*varied, *study);
        if (usual_.significant && reading.people < usual_.people &&
            (!reading.significant || lostMuch(reading, usual_.estimate.mean))) {
            reading.randomSubsets = inRandomSubsets(*varied, *study, job);
        }
        return reading;
    }

private:
    double refittedOn(const std::vector<int>& scans, std::uint64_t seed, const Job& job) const {
        Selection others;
        others.exclude = convertAll(indicesWhere(cohort_->size(), [&](int scan) { return !contains(scans, scan); }),
                                    [&](int scan) { return cohort_->subjects[scan].id; });
        StudyPlan plan = plan_;
        plan.repeats = 1;
        plan.seed = seed;
        MemoryStore fits;
        return withinSiteOf(*runStudy(applyChoices(*cohort_, {.selection = others}), plan, fits, job)).mean;
    }

    /// The mean comes from refitting. One split of each subset would overstate the spread, so that is the subset's
    /// own sampling error, less the part which it shares with the whole cohort.
    Interval inRandomSubsets(const Cohort& varied, const StudyResult& study, const Job& job) const {
        const std::set<PersonId> people = peopleAmong(varied, indicesBelow(varied.size()));
        const Estimate refitted = meanAndDeviation(convertAll(indicesBelow(kRefittedSubsets), [&](int draw) {
            Random random = Random(plan_.seed).derive("subset", draw);
            const std::uint64_t seed = random.next();
            return refittedOn(randomSubsetLike(*cohort_, indicesBelow(cohort_->size()), people, random), seed, job);
        }));
        const Estimate& own = withinSiteOf(study);
        const double unshared = 1 - static_cast<double>(people.size()) / usual_.people;
        const double ofPeople = std::sqrt(unshared) * (own.high - own.low) / 2;
        const double ofSplits =
            kNormalCritical * std::fmax(own.deviation, 0) / std::sqrt(static_cast<double>(study.splits.size()));
        const double ofMean =
            studentQuantile(0.975, kRefittedSubsets - 1) * refitted.deviation / std::sqrt(kRefittedSubsets);
        const double halfWidth = std::hypot(ofPeople, ofSplits, ofMean);
        return {refitted.mean, refitted.mean - halfWidth, std::min(refitted.mean + halfWidth, 1.0)};
    }

    CohortPtr cohort_;
    StudyPlan plan_;
    Reading usual_;
};

}  // namespace

std::unique_ptr<Repeater> predictionRepeater(const CohortPtr& cohort, const StudyPlan& plan, OutcomeStore& store,
                                             const Job& job) {
    return std::make_unique<PredictionRepeater>(cohort, plan, store, job);
}

}  // namespace cohortex
