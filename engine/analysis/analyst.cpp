#include "engine/analysis/analyst.h"

#include "engine/analysis/numerics.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

#include <algorithm>
#include <atomic>

namespace cohortex {

AnalysisRequest AnalysisRequest::of(StudyPlan plan) {
    plan.methods.resize(1);
    plan.permutations = 0;
    plan.rivals = true;
    return {std::move(plan)};
}

AnalysisRequest AnalysisRequest::of(const StudyResult& study, const MethodResult& entry) {
    StudyPlan plan = study.plan;
    plan.methods = {entry.method};
    plan.overrides = withCell(plan.overrides, plan.axes, entry.cell);
    // What was swept was not searched.
    const auto swept = std::erase_if(plan.search, [&](const SweepAxis& axis) {
        return std::ranges::count(plan.axes, axis.parameter, &SweepAxis::parameter) > 0;
    });
    plan.tune = plan.tune && (swept == 0 || !plan.search.empty());
    plan.axes.clear();
    return {of(std::move(plan)).plan, study.numerics, convertAll(entry.outcomes, &Outcome::tuned)};
}

const MethodResult& inspectedEntry(const StudyResult& study) {
    if (study.best >= 0) {
        return study.methods[study.best];
    }
    const auto network = std::ranges::find_if(
        study.methods, [](const MethodResult& entry) { return findMethod(entry.method).family->learnsGraphFilters; });
    return network == study.methods.end() ? study.methods.front() : *network;
}

Analyst::Analyst(CohortPtr cohort, RosterPtr roster, std::shared_ptr<ResultStore> store)
    : cohort_(std::move(cohort)), roster_(std::move(roster)), store_(std::move(store)) {}

CommunitiesPtr Analyst::communities(const AnalysisRequest& request, const Job& job) {
    const int count = communityCountOf(request.plan.overrides, cohort_->regionCount());
    const auto stored = obtain(request, communitiesQuestion(request), [&] {
        const auto space = models_.get("space " + identity(request, currentNumerics()), [&] {
            job.report("Training", 0, 1);
            return makeCommunitySpace(cohort_, roster_, request.plan.seed,
                                      fit(request, explainedSplits(request).front(), 0, job), job);
        });
        return communitiesRecord(findCommunities(*space, count, job));
    });
    return std::make_shared<const Communities>(restoreCommunities(stored->result, cohort_));
}

ExplanationPtr Analyst::explanation(const AnalysisRequest& request, const Job& job) {
    const auto stored = obtain(request, explanationQuestion(request), [&] {
        const std::vector<Split> splits = explainedSplits(request);
        std::vector<Refit> fits(splits.size());
        std::atomic<int> done = 0;
        job.report("Training", 0, 1);
        parallelFor(std::ssize(splits), [&](int index) {
            fits[index] = fit(request, splits[index], index, job);
            job.report("Training", ++done, std::ssize(splits));
        });
        return explanationRecord(explain(cohort_, request.plan.methods.front(), fits, job));
    });
    return std::make_shared<const Explanation>(restoreExplanation(stored->result, cohort_));
}

PairComparison Analyst::comparison(const AnalysisRequest& request, std::array<int, 2> subjects, const Job& job) {
    const std::vector<Split> splits = explainedSplits(request);
    const auto split =
        std::ranges::min_element(splits, {}, [&](const Split& one) { return timesInTraining(one, subjects); });
    const auto index = static_cast<int>(split - splits.begin());
    const auto stored = obtain(request, fmt::format("pair {} {} {}", index, subjects[0], subjects[1]), [&] {
        return comparisonRecord(comparePeople(*cohort_, fit(request, *split, index, job), subjects, job));
    });
    return restoreComparison(stored->result, *cohort_);
}

bool Analyst::hasCommunities(const AnalysisRequest& request) const {
    return lookUp(request, communitiesQuestion(request)) != nullptr;
}

bool Analyst::hasExplanation(const AnalysisRequest& request) const {
    return lookUp(request, explanationQuestion(request)) != nullptr;
}

std::string Analyst::communitiesQuestion(const AnalysisRequest& request) const {
    return fmt::format("communities {}", communityCountOf(request.plan.overrides, roster_->regionCount));
}

std::string Analyst::explanationQuestion(const AnalysisRequest& request) const {
    return fmt::format("explanation {}", explainedSplits(request).size());
}

StoredAnalysisPtr Analyst::lookUp(const AnalysisRequest& request, const std::string& question) const {
    const StoredAnalysisPtr ofRun = store_->findAnalysis(sha256(identity(request, request.numerics) + question));
    return ofRun ? ofRun : store_->findAnalysis(sha256(identity(request, currentNumerics()) + question));
}

StoredAnalysisPtr Analyst::obtain(const AnalysisRequest& request, const std::string& question,
                                  const std::function<Record()>& compute) {
    if (StoredAnalysisPtr stored = lookUp(request, question)) {
        return stored;
    }
    auto computed = std::make_shared<const StoredAnalysis>(
        StoredAnalysis{sha256(identity(request, currentNumerics()) + question), compute()});
    store_->keepAnalysis(computed);
    return computed;
}

std::string Analyst::identity(const AnalysisRequest& request, const std::string& numerics) const {
    const Method& method = findMethod(request.plan.methods.front());
    return fitIdentity(numerics, *roster_, request.plan, method.name, method.resolve(request.plan.overrides));
}

std::vector<Split> Analyst::explainedSplits(const AnalysisRequest& request) const {
    StudyPlan plan = request.plan;
    plan.repeats = std::min(plan.repeats, kMaxExplainedSplits);
    std::vector<Split> splits = makeSplits(*roster_, plan);
    splits.resize(std::min<std::size_t>(splits.size(), kMaxExplainedSplits));
    return splits;
}

Refit Analyst::fit(const AnalysisRequest& request, const Split& split, int index, const Job& job) {
    const bool known = request.numerics == currentNumerics() && index < std::ssize(request.tuned);
    return *models_.get(fmt::format("fit {} {}", index, identity(request, currentNumerics())), [&] {
        return refit(*cohort_, *roster_, request.plan, split, index,
                     known ? std::optional(request.tuned[index]) : std::nullopt, job);
    });
}

}  // namespace cohortex
