#include "engine/store/tables/community_tables.h"

#include "engine/analysis/communities/brain_pair.h"
#include "engine/analysis/communities/certainty.h"
#include "engine/analysis/communities/group_difference.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/region_titles.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visits.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/io/brainnet_writer.h"
#include "engine/io/csv_writer.h"
#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/ranges.h>
#include <numeric>

namespace cohortex {
namespace {

/// `owners` names each partition.
std::string partitionsCsv(const Communities& communities, const std::string& heading, const Texts& owners,
                          const std::vector<Partition>& partitions, const Matrix& certainty) {
    const Atlas& atlas = *communities.cohort->atlas;
    CsvStream csv(
        {.columns = {{heading}, {"region"}, {"community"}, {"region_number"}, {"community_name"}, {"certainty"}},
         .simulated = communities.cohort->simulated});
    for (int owner = 0; owner < owners.size(); ++owner) {
        for (int region = 0; region < atlas.size(); ++region) {
            const int community = partitions[owner][region];
            csv.add({owners[owner], atlas.regions[region].name, community + 1.0, region + 1.0,
                     communities.names[community].title, double{certainty(owner, region)}});
        }
    }
    return std::move(csv).finish();
}

std::string communityMeasuresCsv(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    Table table{.columns = {{"id"}, {"label"}, {"role"}}, .simulated = cohort.simulated};
    for (const auto& name : kCommunityMeasureNames) {
        table.columns.push_back({name});
    }
    for (int subject = 0; subject < cohort.size(); ++subject) {
        std::vector<TableCell> row{cohort.subjects[subject].id, cohort.groups[cohort.subjects[subject].group],
                                   communities.isTested(subject) ? "test" : "train"};
        for (const double value : communities.measures.row(subject)) {
            row.emplace_back(value);
        }
        table.rows.push_back(std::move(row));
    }
    return csvText(table);
}

double testedMean(const Communities& communities, int measure, int group) {
    const std::vector<double> values = communities.testedValues(measure, group);
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

/// A row for each measure and group.
std::string differencesCsv(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    Table table{.columns = {{"measure"}, {"label"}, {"held_out_mean"}, {"p_value"}, {"p_fwe"}, {"adjusted_difference"}},
                .simulated = cohort.simulated};
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        const auto [difference, pValue, familyP] = communities.differences[measure];
        for (int group = 0; group < cohort.groupCount(); ++group) {
            table.rows.push_back({kCommunityMeasureNames[measure], cohort.groups[group],
                                  testedMean(communities, measure, group), pValue, familyP, difference});
        }
    }
    return csvText(table);
}

std::string replicationCsv(const Communities& communities) {
    Table table{.columns = {{"id"}}, .simulated = communities.cohort->simulated};
    for (const ReplicationMeasureRow& measure : kReplicationMeasures) {
        table.columns.push_back({measure.key});
    }
    for (int index = 0; const int subject : communities.replication.subjects) {
        auto& row = table.rows.emplace_back(1, communities.cohort->subjects[subject].id);
        for (const double value : communities.replication.measures.row(index++)) {
            row.emplace_back(value);
        }
    }
    return csvText(table);
}

/// Such as "group-2-autism". The number keeps apart names that differ only in what a file's name cannot hold.
std::string brainNetStem(const std::string& kind, int index, std::string name) {
    constexpr std::size_t kLongestName = 60;
    const auto unsafe = [](unsigned char letter) {
        return letter > 'z' || (std::isalnum(letter) == 0 && letter != '-');
    };
    std::ranges::replace_if(name, unsafe, '_');
    return fmt::format("{}-{}-{}", kind, index + 1, name.substr(0, kLongestName));
}

}  // namespace

NamedFiles communityTables(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    Texts groups = cohort.groups;
    std::vector<Partition> consensus = communities.groupConsensus;
    groups.insert(groups.begin(), "(everybody)");
    consensus.insert(consensus.begin(), communities.consensus);
    Matrix certainty(std::ssize(groups), cohort.regionCount());
    certainty.row(0) = consensusCertainty(cohort, indicesBelow(cohort.size()), communities.subjects, communities.count);
    for (int group = 0; group < cohort.groupCount(); ++group) {
        certainty.row(group + 1) = brainOf(communities, {true, group}).certainty;
    }
    return {{"communities.csv",
             partitionsCsv(communities, "id", convertAll(cohort.subjects, &Subject::id), communities.subjects,
                           communities.certainty.value_or(Matrix::Constant(cohort.size(), cohort.regionCount(), NAN)))},
            {"consensus.csv", partitionsCsv(communities, "label", groups, consensus, certainty)},
            {"measures.csv", communityMeasuresCsv(communities)},
            {"differences.csv", differencesCsv(communities)},
            {"region_differences.csv", csvText(regionDifferencesTable(communities, true))},
            {"replication.csv", replicationCsv(communities)}};
}

NamedFiles communityBrainNets(const Communities& communities, const std::vector<int>& subjects) {
    const Cohort& cohort = *communities.cohort;
    NamedFiles files;
    const auto add = [&](const std::string& stem, const Partition& partition, const Matrix& connectivity) {
        std::vector<BrainNetNode> nodes;
        nodes.reserve(partition.size());
        for (const Region& region : cohort.atlas->regions) {
            nodes.push_back({*region.position, partition[nodes.size()] + 1, 1, region.name});
        }
        files[stem + ".node"] = brainNetNodes(nodes, cohort.simulated);
        files[stem + ".edge"] = brainNetEdges(connectivity);
    };
    for (int group = 0; group < cohort.groupCount(); ++group) {
        add(brainNetStem("group", group, cohort.groups[group]), communities.groupConsensus[group],
            communities.groupConnectivity[group]);
    }
    for (const int subject : subjects) {
        add(brainNetStem("subject", subject, cohort.subjects[subject].id), communities.subjects[subject],
            drawnScan(cohort.subjects[subject]).connectivity);
    }
    return files;
}

Table communityDifferencesTable(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    Table table{.columns = {{"measure", "Measure"}}, .simulated = cohort.simulated};
    for (const std::string& group : cohort.groups) {
        table.columns.push_back({group, groupHeading(group)});
    }
    table.columns.insert(
        table.columns.end(),
        {{"adjusted_difference", "Adjusted difference", 4}, {"p_value", "p", 4}, {"p_fwe", "Corrected p", 4}});
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        auto& row = table.rows.emplace_back(1, std::string(kCommunityMeasureNames[measure]));
        for (int group = 0; group < cohort.groupCount(); ++group) {
            row.emplace_back(testedMean(communities, measure, group));
        }
        const auto [difference, pValue, familyP] = communities.differences[measure];
        row.insert(row.end(), {difference, pValue, familyP});
    }
    return table;
}

Table regionDifferencesTable(const Communities& communities, bool all) {
    const Cohort& cohort = *communities.cohort;
    Table table{.columns = {{"region", "Region"}, {"community_name", "Community"}}, .simulated = cohort.simulated};
    std::vector<Matrix> shares;
    for (int group = 0; group < cohort.groupCount(); ++group) {
        shares.push_back(communities.groupShares(group));
        table.columns.push_back({"share_of_" + cohort.groups[group], groupHeading(cohort.groups[group]), 2,
                                 "The share of this group in whom the region lies in that community."});
    }
    table.columns.insert(table.columns.end(), {{"p_value"}, {"p_fwe", "Corrected p", 4}, {"region_number"}});
    Matrix gaps = Matrix::Zero(cohort.regionCount(), communities.count);
    for (const Matrix& other : shares) {
        gaps = gaps.cwiseMax((other - shares[cohort.positiveGroup]).cwiseAbs());
    }
    std::vector<int> regions = indicesBelow(cohort.regionCount());
    for (const int region : all ? regions : communities.differingRegions()) {
        int community = 0;
        gaps.row(region).maxCoeff(&community);
        std::vector<TableCell> row{regionLabel(cohort.atlas->regions[region]), communities.names[community].title};
        for (const Matrix& share : shares) {
            row.emplace_back(double{share(region, community)});
        }
        const GroupDifference& test = communities.regionDifferences[region];
        row.insert(row.end(), {test.pValue, test.familyP, region + 1.0});
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::string groupComparisonText(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    if (std::isnan(communities.differences.front().pValue)) {
        return cohort.groupCount() < 2 ? "There is one group, so nothing is compared."
                                       : "The groups cannot be compared: the site or the covariates alone tell them "
                                         "apart, or there are too few people.";
    }
    Texts differing;
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        if (const GroupDifference& test = communities.differences[measure]; test.familyP < kCommunityTestLevel) {
            // Among more than two groups, the test does not say which of them differ.
            differing.push_back(cohort.groupCount() > 2
                                    ? fmt::format("{} differs between the groups", kCommunityMeasureNames[measure])
                                    : fmt::format("{}{} is {} in '{}'", analysesChange(cohort) ? "the change in " : "",
                                                  kCommunityMeasureNames[measure],
                                                  test.difference > 0 ? "higher" : "lower",
                                                  cohort.groups[cohort.positiveGroup]));
        }
    }
    const std::size_t regions = communities.differingRegions().size();
    const int lacking = countLackingCovariates(cohort, communities.tested);
    const Texts covariates = convertAll(groupCovariates(cohort), &Variable::name);
    const bool everybody = std::ssize(communities.tested) == cohort.size();
    return fmt::format("{} {} {} subjects, {} and corrected for the number "
                       "of tests, {}, and {} of the {} regions differ{} in community.{}",
                       analysesChange(cohort) ? fmt::format("In {}, among", visitPhrase(cohort)) : "Among",
                       everybody ? "all" : "the held-out", communities.tested.size(),
                       covariates.empty() ? "with no covariates" : "adjusted for " + spokenColumns(covariates),
                       differing.empty() ? "no measure differs clearly" : fmt::format("{}", fmt::join(differing, ", ")),
                       regions == 0 ? "none" : std::to_string(regions), cohort.regionCount(), regions > 1 ? "" : "s",
                       lacking > 0 ? fmt::format(" Left out for lacking a covariate: {}.", lacking) : "");
}

std::string replicationText(const Replication& replication) {
    if (replication.subjects.empty()) {
        return "Reliability can be measured only for a cohort that was opened from time series.";
    }
    return fmt::format(
        "Between the halves of {} scans, reliability is {:.2f}, identifiability {:.2f} and modularity on "
        "the unseen half {:.3f}.",
        replication.subjects.size(), replication.mean(kReliability), replication.mean(kIdentifiability),
        replication.mean(kUnseenModularity));
}

}  // namespace cohortex
