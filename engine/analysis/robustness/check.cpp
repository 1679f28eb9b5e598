#include "engine/analysis/robustness/check.h"

#include "engine/analysis/findings/terms.h"
#include "engine/analysis/robustness/repeater.h"
#include "engine/cohort/choices.h"
#include "engine/core/lists.h"
#include "engine/core/numerics.h"
#include "engine/io/files.h"

#include <fmt/ranges.h>

#include <array>

namespace cohortex {
namespace {

/// Models and the communities' tests take whatever covariates the subjects have.
void setCovariates(Cohort& cohort, const Texts& names) {
    const auto variables = convertAll(names, [&](const std::string& name) { return findTerm(cohort, name); });
    for (int scan = 0; scan < cohort.size(); ++scan) {
        Covariates& own = cohort.subjects[scan].observation.covariates = {};
        for (const Variable& variable : variables) {
            if (variable.key != kVolumes) {
                own.set(variable.key, variable.valueOf(scan));
            }
        }
    }
}

std::string identityWithTable(const Cohort& cohort, const Roster& roster) {
    std::string text = fmt::format("{} {} {} {}", currentNumerics(), roster.fingerprint, roster.ids, cohort.columns);
    for (const Subject& subject : cohort.subjects) {
        text += fmt::format("{}", subject.attributes);
    }
    return sha256(text);
}

}  // namespace

std::vector<Claim> claimsOf(const RobustnessRequest& request) {
    const std::array asked{request.prediction.has_value(), request.findings.has_value(),
                           request.communities.has_value()};
    return convertAll(indicesWhere(asked.size(), [&](int claim) { return asked[claim]; }),
                      [](int claim) { return static_cast<Claim>(claim); });
}

RobustnessRequest onlyFor(RobustnessRequest request, Claim claim) {
    if (claim != Claim::Prediction) {
        request.prediction.reset();
    }
    if (claim != Claim::Findings) {
        request.findings.reset();
    }
    if (claim != Claim::Communities) {
        request.communities.reset();
    }
    return request;
}

Cohort croppedCohort(const Cohort& cohort, int volumes, const CohortReader& read, const Job& job) {
    if (!read || cohort.recipe.source.asImported) {
        throw Error("Cropping needs the time series. Open the cohort from its own files.");
    }
    Recipe recipe = cohort.recipe;
    recipe.cleaning.crop = volumes;
    Cohort cropped = read(recipe, job);
    const Texts before = convertAll(cohort.inputs, &InputFile::sha256);
    if (!std::ranges::all_of(cropped.inputs, [&](const InputFile& input) { return contains(before, input.sha256); })) {
        throw Error("Cropping needs the time series, and the cohort's files have changed since it was opened.");
    }
    return cropped;
}

RobustnessCheck::RobustnessCheck(CohortPtr cohort, RobustnessRequest request, std::shared_ptr<ResultStore> store,
                                 CohortReader read, Naming naming)
    : cohort_(std::move(cohort)), request_(std::move(request)), store_(std::move(store)), read_(std::move(read)),
      naming_(naming), roster_(std::make_shared<const Roster>(makeRoster(*cohort_))),
      identity_(identityWithTable(*cohort_, *roster_)) {}

std::string RobustnessCheck::key(Claim claim, const Variant& variant) const {
    const Record question = claim == Claim::Findings
                                ? toRecord(*request_.findings)
                                : toRecord(claim == Claim::Prediction ? *request_.prediction : *request_.communities);
    return sha256(fmt::format("robustness {} {} {} {} {}", identity_, static_cast<int>(claim), recordText(question),
                              variant.key(), recordText(toRecord(variant.change))));
}

Robustness RobustnessCheck::collect(Claim claim) const {
    Robustness result{.claim = claim,
                      .simulated = cohort_->simulated,
                      .target = &TargetKind::of(*cohort_),
                      .bySubnetworks =
                          claim == Claim::Findings && request_.findings->correction == Correction::Components,
                      .variants = listVariants(*cohort_, request_, claim, naming_)};
    result.readings = convertAll(result.variants, [&](const Variant& variant) {
        const StoredAnalysisPtr stored = store_->findAnalysis(key(claim, variant));
        return stored ? std::optional(fromRecord<Reading>(stored->result)) : std::nullopt;
    });
    return result;
}

Robustness RobustnessCheck::run(Claim claim, const Job& job, const std::function<void(const Robustness&)>& onPartial) {
    Robustness result = collect(claim);
    const auto publish = [&] {
        if (onPartial) {
            onPartial(result);
        }
    };
    publish();
    fill(result, indicesBelow(result.size()), job, publish);
    return result;
}

void RobustnessCheck::runSome(Claim claim, int first, int step, const Job& job) {
    Robustness result = collect(claim);
    fill(result, indicesWhere(result.size(), [&](int row) { return row == 0 || row % step == first; }), job, [] {});
}

void RobustnessCheck::fill(Robustness& result, std::vector<int> rows, const Job& job,
                           const std::function<void()>& onReading) {
    std::erase_if(rows, [&](int row) { return result.readings[row] && result.readings[row]->failure.empty(); });
    if (rows.empty()) {
        return;
    }
    const Claim claim = result.claim;
    const auto total = static_cast<double>(rows.size());
    job.report("Repeating: default", 0, total);
    Analyst analyst(cohort_, roster_, store_);
    const std::unique_ptr<Repeater> repeater =
        claim == Claim::Prediction ? predictionRepeater(cohort_, *request_.prediction, *store_, job.quiet())
        : claim == Claim::Findings ? findingsRepeater(analyst, *request_.findings, job.quiet())
                                   : communitiesRepeater(analyst, *request_.communities, job.quiet());
    const auto repeat = [&](const Change& change) {
        std::optional<Texts> adjust;
        std::optional<Texts> covariates;
        if (change.changesCovariates()) {
            (claim == Claim::Findings ? adjust : covariates) = adjustmentUnder(change, *cohort_, request_, claim);
        }
        if (covariates && claim == Claim::Prediction) {
            covariates->push_back(kSite.name());  // No regression takes it, but the splits and the metrics do.
        }
        try {
            return repeater->repeat(change, varied(change, covariates, job.quiet()), adjust, job.quiet());
        } catch (const Error& error) {
            return Reading{.failure = error.what()};
        }
    };
    for (int done = 0; const int row : rows) {
        const Variant& variant = result.variants[row];
        job.report("Repeating: " + variant.title, done++, total);
        const Reading& reading = result.readings[row].emplace(row == 0 ? repeater->usual() : repeat(variant.change));
        store_->keepAnalysis(
            std::make_shared<const StoredAnalysis>(StoredAnalysis{key(claim, variant), toRecord(reading)}));
        onReading();
    }
}

CohortPtr RobustnessCheck::varied(const Change& change, const std::optional<Texts>& covariates, const Job& job) {
    CohortPtr cohort = cohort_;
    if (change.volumes > 0) {
        cohort = cropped_.get(fmt::to_string(change.volumes),
                              [&] { return croppedCohort(*cohort_, change.volumes, read_, job); });
    }
    const auto select = [&](const Selection& selection) {
        if (selection != Selection()) {
            cohort = std::make_shared<const Cohort>(applyChoices(*cohort, {.selection = selection}));
        }
    };
    if (!change.measure.empty()) {
        select({.measures = {change.measure}});
    }
    // Where choices are crossed, an earlier one may have done a later one's work: cropping drops short scans, and
    // people of one sex are matched in it.
    Selection without{.exclude = change.leftOut};
    const Texts ids = convertAll(cohort->subjects, &Subject::id);
    std::erase_if(without.exclude, [&](const std::string& id) { return !contains(ids, id); });
    select(without);
    Selection matched{.balance = change.matchedIn};
    std::erase_if(matched.balance, [&](const std::string& name) { return !findTerm(*cohort, name).varies(); });
    select(matched);
    if (covariates) {
        Cohort adjusted = *cohort;
        setCovariates(adjusted, *covariates);
        return std::make_shared<const Cohort>(std::move(adjusted));
    }
    return cohort;
}

}  // namespace cohortex
