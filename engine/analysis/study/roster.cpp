#include "engine/analysis/study/roster.h"

#include "engine/cohort/scores.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/variables.h"
#include "engine/core/parallel.h"
#include "engine/io/files.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

template <typename Number>
std::string optionalText(const std::optional<Number>& number) {
    return number ? fmt::format("{}", *number) : "";
}

std::string covariatesText(const Covariates& covariates) {
    return fmt::format("{:?} {:?} {}|{}{}", covariates.site, covariates.sex, optionalText(covariates.age),
                       optionalText(covariates.motion), fmt::join(covariates.others, ""));
}

std::string cohortFingerprint(const Cohort& cohort, const std::vector<int>& units) {
    std::vector<std::string> lines(cohort.subjects.size());
    parallelFor(cohort.size(), [&](int index) {
        const Subject& subject = cohort.subjects[index];
        const Scan& scan = *subject.observation.scan;
        const std::string_view bytes(reinterpret_cast<const char*>(scan.connectivity.data()),
                                     scan.connectivity.size() * sizeof(float));
        lines[index] = fmt::format("{} {} {} {} {} {}", sha256(bytes), scan.timePoints, optionalText(scan.shrinkage),
                                   subject.group, units[index], covariatesText(subject.observation.covariates));
    });
    for (const Region& region : cohort.atlas->regions) {
        lines.push_back(region.position ? fmt::format("{}", *region.position) : "");
    }
    if (cohort.predictsScore()) {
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
                      cohort.subjects, [](const Subject& one) { return one.observation.volumes().has_value(); })};
    std::set<std::string> sites;

    std::map<std::string, int> units;
    for (const Subject& subject : cohort.subjects) {
        roster.ids.push_back(subject.id);

        roster.units.push_back(units.try_emplace(subject.unit, units.size()).first->second);
        sites.insert(subject.site());
    }
    roster.siteNames.assign(sites.begin(), sites.end());
    for (const Subject& subject : cohort.subjects) {
        roster.sites.push_back(std::ranges::lower_bound(roster.siteNames, subject.site()) - roster.siteNames.begin());
    }
    roster.siteNames = convertAll(roster.siteNames, plainValue);
    for (const Variable& variable : covariateVariables(cohort)) {
        if (variable.name != kSiteVariable) {
            roster.covariates.push_back(variable.title);
        }
    }
    roster.fingerprint = cohortFingerprint(cohort, roster.units);
    return roster;
}

std::vector<Metric> headlineMetrics(const Roster& roster, const std::vector<Metric>& more) {
    const Target& target = roster.target;
    std::vector metrics{target.mainMetric()};
    metrics.insert(metrics.end(), roster.siteCount() > 1 ? 1 : 0, target.withinSiteMetric());
    std::ranges::copy_if(more, std::back_inserter(metrics), [&](Metric metric) {
        return metric != target.mainMetric() && metric != target.withinSiteMetric() &&
               std::ranges::count(target.metrics(), metric) > 0 &&
               (metric != Metric::PartialR || roster.hasCovariates());
    });
    return metrics;
}

Record rosterRecord(const Roster& roster) {
    return withProvenance({{{"name", roster.name},
                            {"simulated", static_cast<double>(roster.simulated)},
                            {"correlations", static_cast<double>(roster.correlations)},
                            {"fingerprint", roster.fingerprint},
                            {"atlasName", roster.atlasName},
                            {"regionCount", static_cast<double>(roster.regionCount)},
                            {"groupNames", roster.target.groupNames},
                            {"positiveGroup", static_cast<double>(roster.target.positiveGroup)},
                            {"siteNames", roster.siteNames},
                            {"covariates", roster.covariates},
                            {"confounds", convertAll(roster.confounds, confoundRecord)},
                            {"series", static_cast<double>(roster.series)},
                            {"scores", roster.target.scores},
                            {"ids", roster.ids},
                            {"groups", roster.target.groups},
                            {"sites", roster.sites},
                            {"units", roster.units},
                            {"labelColumn", roster.target.column},
                            {"siteColumn", roster.siteColumn}}},
                          roster);
}

Roster restoreRoster(const Record& record) {

    Roster roster{.name = record.get<std::string>("name"),
                  .simulated = record.integer("simulated") != 0,
                  .correlations = record.integer("correlations") != 0,
                  .fingerprint = record.get<std::string>("fingerprint"),
                  .atlasName = record.get<std::string>("atlasName"),
                  .regionCount = record.integer("regionCount"),
                  .target = {record.get<std::string>("labelColumn"), record.get<Texts>("groupNames"),
                             record.integer("positiveGroup"), record.get<std::vector<int>>("groups"),
                             record.getOr<std::vector<double>>("scores", {})},
                  .siteNames = record.get<Texts>("siteNames"),
                  .covariates = record.get<Texts>("covariates"),
                  .ids = record.get<Texts>("ids"),

                  .sites = record.get<std::vector<int>>("sites"),
                  .units = record.get<std::vector<int>>("units"),

                  .siteColumn = record.get<std::string>("siteColumn"),
                  .confounds = convertAll(record.getOr<Records>("confounds", {}), restoreConfound),
                  .series = record.getOr("series", 1.0) != 0};
    requireMatch(!roster.target.isScore() || roster.target.scores.size() == roster.ids.size());
    restoreProvenance(roster, record);
    checkIndices(roster.target.groups, roster.target.groupCount(), roster.size());
    checkIndices(roster.sites, roster.siteCount(), roster.size());
    checkIndices(roster.units, roster.size(), roster.size());
    checkIndices({roster.target.positiveGroup}, roster.target.groupCount());
    return roster;
}

void checkIndices(const std::vector<int>& indices, int limit, std::optional<std::size_t> count) {
    requireMatch(indices.size() == count.value_or(indices.size()) &&
                 std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < limit; }));
}

void requireMatch(bool matches) {
    if (!matches) {
        throw Error("The stored data is damaged: its parts do not match one another.");
    }
}

}  // namespace cohortex
