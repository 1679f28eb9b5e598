#include "engine/analysis/study/roster.h"

#include "engine/cohort/scores.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/value_kind.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visits.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/io/files.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

/// Stored results hold the fingerprint, so this spelling must stay.
std::string covariatesText(const Covariates& covariates) {
    const auto numberText = [&](const VariableKey& key) {
        return std::isnan(covariates.number(key)) ? "" : fmt::to_string(covariates.number(key));
    };
    std::map<std::string, std::string> columns;
    for (const auto& [key, value] : covariates.values()) {
        if (const std::string& name = covariates.className(key); key.role == Role::Column) {
            columns[key.column] = name.empty() ? numberText(key) : (parseNumber(name) ? "no. " : "") + name;
        }
    }
    return fmt::format("{:?} {:?} {}|{}{}", covariates.className(kSite), covariates.className(kSex), numberText(kAge),
                       numberText(kMotion), fmt::join(columns, ""));
}

std::string scanFingerprint(const Scan& scan) {
    const std::string_view bytes(reinterpret_cast<const char*>(scan.connectivity.data()),
                                 scan.connectivity.size() * sizeof(float));
    return fmt::format("{} {} {}", sha256(bytes), scan.timePoints,
                       scan.shrinkage ? fmt::to_string(*scan.shrinkage) : "");
}

Texts positionLines(const Atlas& atlas) {
    return convertAll(atlas.regions,
                      [](const Region& region) { return region.position ? fmt::format("{}", *region.position) : ""; });
}

std::string cohortFingerprint(const Cohort& cohort, const std::vector<int>& units) {
    std::vector<std::string> lines(cohort.subjects.size());
    parallelFor(cohort.size(), [&](int index) {
        const Subject& subject = cohort.subjects[index];
        lines[index] = fmt::format("{} {} {} {}", scanFingerprint(*subject.observation.scan), subject.group,
                                   units[index], covariatesText(subject.observation.covariates));
        for (const auto& scan : subject.otherScans) {
            lines[index] += scanFingerprint(*scan);
        }
    });
    append(lines, positionLines(*cohort.atlas));
    for (const CohortPtr& measure : cohort.measures) {
        lines.push_back(fmt::format("{} {}", measure->correlations, positionLines(*measure->atlas)));
    }
    if (cohort.hasContinuousTarget()) {
        lines.push_back(fmt::format("{}", targetScores(cohort)));
    }
    return sha256(fmt::format("{} {} {}\n{}", cohort.groupCount(), cohort.positiveGroup, cohort.correlations,
                              fmt::join(lines, "\n")));
}

}  // namespace

Roster makeRoster(const Cohort& cohort) {
    Roster roster{.name = cohort.name,
                  .simulated = cohort.simulated,
                  .correlations = cohort.correlations,
                  .atlasName = cohort.atlas->name,
                  .regionCount = cohort.regionCount(),
                  .target = Target::of(cohort),
                  .siteColumn = cohort.siteColumn,
                  .excluded = cohort.excluded,
                  .notes = cohort.notes,
                  .inputs = cohort.inputs,
                  .recipe = cohort.recipe,
                  .confounds = findConfounds(cohort),
                  .series = std::ranges::any_of(
                      cohort.subjects, [](const Subject& one) { return one.observation.number(kVolumes) > 0; })};
    if (!cohort.measures.empty()) {
        roster.measures = measureNames(cohort);
    }
    std::set<std::string> sites;

    roster.ids = convertAll(cohort.subjects, &Subject::id);
    roster.units = numbered(convertAll(cohort.subjects, &Subject::unit));
    for (const Subject& subject : cohort.subjects) {

        sites.insert(subject.site());
    }
    roster.siteNames.assign(sites.begin(), sites.end());
    for (const Subject& subject : cohort.subjects) {
        roster.sites.push_back(std::ranges::lower_bound(roster.siteNames, subject.site()) - roster.siteNames.begin());
    }
    roster.siteNames = convertAll(roster.siteNames, plainValue);
    for (const Variable& variable : covariateVariables(cohort)) {
        if (variable.key != kSite) {
            roster.covariates.push_back(variable.key.title());
        }
    }
    roster.fingerprint = cohortFingerprint(cohort, roster.units);
    roster.weights = valueKind(cohort) == ValueKind::Weights;
    if (const int people = personCount(cohort); people < cohort.size()) {
        roster.people = people;
    }
    return roster;
}

std::string Roster::headCount() const {
    return cohortex::headCount(size(), people.value_or(size()), simulated);
}

bool haveSameSubjects(const Roster& first, const Roster& second) {
    const auto checksums = [](const Roster& roster) {
        const Texts all = convertAll(roster.inputs, &InputFile::sha256);
        return std::set(all.begin(), all.end());
    };
    const auto reading = [](const Roster& roster) {
        const Source& source = roster.recipe.source;
        return std::tie(roster.ids, roster.target, roster.regionCount, roster.covariates, roster.recipe.cleaning,
                        source.scale, source.variable, source.triangle, source.measureOptions, roster.measures);
    };
    return first.fingerprint == second.fingerprint ||
           (!first.inputs.empty() && checksums(first) == checksums(second) && reading(first) == reading(second));
}

std::vector<Metric> headlineMetrics(const Roster& roster, const std::vector<Metric>& more) {
    const Target& target = roster.target;
    std::vector metrics{target.kind().main};
    if (roster.siteCount() > 1) {
        metrics.push_back(target.kind().withinSite);
    }
    std::ranges::copy_if(more, std::back_inserter(metrics), [&](Metric metric) {
        return metric != target.kind().main && metric != target.kind().withinSite &&
               std::ranges::count(target.kind().metrics, metric) > 0 &&
               (metric != Metric::PartialR || roster.hasCovariates());
    });
    return metrics;
}

void Roster::checkStored() const {
    requireMatch(!target.isContinuous() || target.scores.size() == ids.size());
    checkIndices(target.groups, target.groupCount(), size());
    checkIndices({target.positiveGroup}, target.groupCount());
    checkIndices(sites, siteCount(), size());
    checkIndices(units, size(), size());
}

}  // namespace cohortex
