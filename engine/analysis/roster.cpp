#include "engine/analysis/roster.h"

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
    return fmt::format("{:?} {:?} {}|{}", covariates.site, covariates.sex, optionalText(covariates.age),
                       optionalText(covariates.motion));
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
    return sha256(fmt::format("{} {} {}\n{}", cohort.groupCount(), cohort.positiveGroup, cohort.correlations,
                              fmt::join(lines, "\n")));
}

/// A list of structures of two texts, as one list of texts.
template <typename Pair>
std::vector<std::string> flattenPairs(const std::vector<Pair>& pairs) {
    std::vector<std::string> texts;
    for (const auto& [first, second] : pairs) {
        texts.insert(texts.end(), {first, second});
    }
    return texts;
}

template <typename Pair>
std::vector<Pair> gatherPairs(const std::vector<std::string>& texts) {
    std::vector<Pair> pairs;
    for (std::size_t index = 1; index < texts.size(); index += 2) {
        pairs.push_back({texts[index - 1], texts[index]});
    }
    return pairs;
}

}  // namespace

std::vector<int> Roster::groupSizes() const {
    std::vector<int> sizes(groupNames.size());
    for (const int group : groups) {
        ++sizes[group];
    }
    return sizes;
}

Roster makeRoster(const Cohort& cohort) {
    Roster roster{.name = cohort.name,
                  .simulated = cohort.simulated,
                  .correlations = cohort.correlations,
                  .atlasName = cohort.atlas->name,
                  .regionCount = cohort.regionCount(),
                  .groupNames = cohort.groups,
                  .positiveGroup = cohort.positiveGroup,
                  .labelColumn = cohort.labelColumn,
                  .siteColumn = cohort.siteColumn,
                  .excluded = cohort.excluded,
                  .notes = cohort.notes,
                  .inputs = cohort.inputs,
                  .arguments = cohort.arguments};
    std::set<std::string> sites;
    std::set<std::string> covariates;
    std::map<std::string, int> units;
    for (const Subject& subject : cohort.subjects) {
        roster.ids.push_back(subject.id);
        roster.groups.push_back(subject.group);
        roster.units.push_back(units.try_emplace(subject.unit, units.size()).first->second);
        sites.insert(subject.site());
        covariates.insert(covariatesText(subject.observation.covariates));
    }
    roster.siteNames.assign(sites.begin(), sites.end());
    for (const Subject& subject : cohort.subjects) {
        roster.sites.push_back(std::ranges::lower_bound(roster.siteNames, subject.site()) - roster.siteNames.begin());
    }
    roster.hasCovariates = covariates.size() > 1;
    roster.fingerprint = cohortFingerprint(cohort, roster.units);
    return roster;
}

Record rosterRecord(const Roster& roster) {
    return {{{"name", roster.name},
             {"simulated", static_cast<double>(roster.simulated)},
             {"correlations", static_cast<double>(roster.correlations)},
             {"fingerprint", roster.fingerprint},
             {"atlasName", roster.atlasName},
             {"regionCount", static_cast<double>(roster.regionCount)},
             {"groupNames", roster.groupNames},
             {"positiveGroup", static_cast<double>(roster.positiveGroup)},
             {"siteNames", roster.siteNames},
             {"hasCovariates", static_cast<double>(roster.hasCovariates)},
             {"ids", roster.ids},
             {"groups", roster.groups},
             {"sites", roster.sites},
             {"units", roster.units},
             {"labelColumn", roster.labelColumn},
             {"siteColumn", roster.siteColumn},
             {"excluded", flattenPairs(roster.excluded)},
             {"notes", roster.notes},
             {"inputs", flattenPairs(roster.inputs)},
             {"arguments", roster.arguments}}};
}

Roster restoreRoster(const Record& record) {
    using Texts = std::vector<std::string>;
    Roster roster{.name = record.get<std::string>("name"),
                  .simulated = record.integer("simulated") != 0,
                  .correlations = record.integer("correlations") != 0,
                  .fingerprint = record.get<std::string>("fingerprint"),
                  .atlasName = record.get<std::string>("atlasName"),
                  .regionCount = record.integer("regionCount"),
                  .groupNames = record.get<Texts>("groupNames"),
                  .positiveGroup = record.integer("positiveGroup"),
                  .siteNames = record.get<Texts>("siteNames"),
                  .hasCovariates = record.integer("hasCovariates") != 0,
                  .ids = record.get<Texts>("ids"),
                  .groups = record.get<std::vector<int>>("groups"),
                  .sites = record.get<std::vector<int>>("sites"),
                  .units = record.get<std::vector<int>>("units"),
                  .labelColumn = record.get<std::string>("labelColumn"),
                  .siteColumn = record.get<std::string>("siteColumn"),
                  .excluded = gatherPairs<Exclusion>(record.get<Texts>("excluded")),
                  .notes = record.get<Texts>("notes"),
                  .inputs = gatherPairs<InputFile>(record.get<Texts>("inputs")),
                  .arguments = record.get<Texts>("arguments")};
    checkIndices(roster.groups, roster.groupCount(), roster.size());
    checkIndices(roster.sites, roster.siteCount(), roster.size());
    checkIndices(roster.units, roster.size(), roster.size());
    checkIndices({roster.positiveGroup}, roster.groupCount());
    return roster;
}

void checkIndices(const std::vector<int>& indices, int limit, std::optional<std::size_t> count) {
    if (indices.size() != count.value_or(indices.size()) ||
        std::ranges::any_of(indices, [&](int index) { return index < 0 || index >= limit; })) {
        throw Error("The stored data is damaged: its lists do not match one another.");
    }
}

}  // namespace cohortex
