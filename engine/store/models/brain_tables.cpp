#include "engine/store/models/brain_tables.h"

#include "engine/core/text.h"
#include "engine/io/brainnet_writer.h"
#include "engine/io/csv_writer.h"

#include <algorithm>
#include <cctype>

namespace cohortex {
namespace {

void writePartition(CsvWriter& csv, const std::string& owner, const Atlas& atlas, const Partition& partition) {
    for (int region = 0; region < atlas.size(); ++region) {
        csv.text(owner).text(atlas.regions[region].name).number(partition[region] + 1).number(region + 1).endRow();
    }
}

CsvWriter partitionWriter(const std::string& owner, bool simulated) {
    return CsvWriter({owner, "region", "community", "region_number"}, simulated);
}

std::string measuresTable(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    std::vector<std::string> header{"id", "label", "role"};
    header.insert(header.end(), kCommunityMeasureNames.begin(), kCommunityMeasureNames.end());
    CsvWriter csv(header, cohort.simulated);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        csv.text(cohort.subjects[subject].id).text(cohort.groups[cohort.subjects[subject].group]);
        csv.text(communities.isHeldOut(subject) ? "test" : "train");
        for (const float value : communities.measures.row(subject)) {
            csv.number(value);
        }
        csv.endRow();
    }
    return csv.contents();
}

/// A row for each measure and group.
std::string differencesCsv(const Communities& communities) {
    const Table wide = communityDifferencesTable(communities);
    Table tall{.columns = {{"measure"}, {"label"}, {"held_out_mean"}, {"p_value"}}, .simulated = wide.simulated};
    for (const auto& row : wide.rows) {
        for (std::size_t column = 1; column + 1 < row.size(); ++column) {
            tall.rows.push_back({row.front(), wide.columns[column].key, row[column], row.back()});
        }
    }
    return csvText(tall);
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

/// Such as "3 of 5" to people, and the share to scripts.
Label stabilityCell(double share, const Explanation& explanation) {
    const auto splits = static_cast<double>(explanation.splits.size());
    return {fmt::format("{:.9g}", share), fmt::format("{:.0f} of {}", share * splits, splits)};
}

}  // namespace

NamedFiles communityTables(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    CsvWriter subjects = partitionWriter("id", cohort.simulated);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        writePartition(subjects, cohort.subjects[subject].id, *cohort.atlas, communities.subjects[subject]);
    }
    CsvWriter consensus = partitionWriter("label", cohort.simulated);
    writePartition(consensus, "(everybody)", *cohort.atlas, communities.consensus);
    for (int group = 0; group < cohort.groupCount(); ++group) {
        writePartition(consensus, cohort.groups[group], *cohort.atlas, communities.groupConsensus[group]);
    }
    return {{"communities.csv", subjects.contents()},
            {"consensus.csv", consensus.contents()},
            {"measures.csv", measuresTable(communities)},
            {"differences.csv", differencesCsv(communities)}};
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
            cohort.subjects[subject].connectivity());
    }
    return files;
}

std::string groupHeading(const std::string& group) {
    return parseNumber(group) ? "Group " + group : group;
}

Table communityDifferencesTable(const Communities& communities) {
    Table table{.columns = {{"measure", "Measure"}}, .simulated = communities.cohort->simulated};
    for (const std::string& group : communities.cohort->groups) {
        table.columns.push_back({group, groupHeading(group)});
    }
    table.columns.push_back({"p_value", "Permutation p", 4});
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        const GroupDifference& difference = communities.differences[measure];
        auto& row = table.rows.emplace_back(1, std::string(kCommunityMeasureNames[measure]));
        row.insert(row.end(), difference.groupMeans.begin(), difference.groupMeans.end());
        row.emplace_back(difference.pValue);
    }
    return table;
}

Table regionInfluenceTable(const Explanation& explanation) {
    Table table{.columns = {{"rank", "Rank", 0},
                            {"region", "Region"},
                            {"influence", "Influence", 3, "The root mean square effect of its connections."},
                            {"stability", "Stability", 2, "In how many splits it is among the top tenth of regions."},
                            {"region_number"}},
                .simulated = explanation.cohort->simulated};
    for (const RegionInfluence& one : explanation.regions) {
        table.rows.push_back({static_cast<double>(table.rows.size() + 1),
                              explanation.cohort->atlas->regions[one.region].name, one.influence,
                              stabilityCell(one.stability, explanation), one.region + 1.0});
    }
    return table;
}

Table connectionInfluenceTable(const Explanation& explanation) {
    const std::vector<Region>& names = explanation.cohort->atlas->regions;
    Table table{.columns = {{"rank", "Rank", 0},
                            {"from", "Between"},
                            {"to", "And"},
                            {"effect", "Effect", 2,
                             "Its correlation with the model's score among held-out people, as far as it also goes "
                             "with their true group."},
                            {"deviation"},
                            {"stability", "Stability", 2,
                             "In how many splits it is among the top twentieth, with the same sign."},
                            {"from_number"},
                            {"to_number"}},
                .simulated = explanation.cohort->simulated};
    for (const ConnectionInfluence& one : explanation.connections) {
        table.rows.push_back({static_cast<double>(table.rows.size() + 1), names[one.from].name, names[one.to].name,
                              one.effect, one.deviation, stabilityCell(one.stability, explanation), one.from + 1.0,
                              one.to + 1.0});
    }
    return table;
}

NamedFiles explanationTables(const Explanation& explanation) {
    return {{"regions.csv", csvText(regionInfluenceTable(explanation))},
            {"connections.csv", csvText(connectionInfluenceTable(explanation))}};
}

Table pairTable(const Cohort& cohort, const PairComparison& comparison) {
    Table table{.columns = {{"first"},
                            {"second"},
                            {"region", "Region"},
                            {"", "The two are"},
                            {"contribution", "Contribution", 4,
                             "How far their similarity falls when this region is hidden in both."},
                            {"region_number"}},
                .simulated = cohort.simulated};
    for (const auto& [region, contribution] : comparison.regions) {
        table.rows.push_back({cohort.subjects[comparison.subjects[0]].id, cohort.subjects[comparison.subjects[1]].id,
                              cohort.atlas->regions[region].name, contribution >= 0 ? "alike" : "different",
                              contribution, region + 1.0});
    }
    return table;
}

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    const bool score = predictor.predictsScore();
    Table table{.columns = {{"id", "Scan"},
                            {"score"},
                            {"predicted", score ? "Predicted " + predictor.scoreName : "Likeliest", 2}},
                .simulated = predictor.simulated};
    if (!score) {
        table.columns.push_back({"probability", "Probability of " + predictor.groups[predictor.positiveGroup], 2});
    }
    table.columns.insert(table.columns.end(), {{"", "Most similar"}, {"", "Check"}, {"unusual"}, {"cautions"}});
    for (const std::string& group : score ? Texts() : predictor.groups) {
        table.columns.push_back({"probability_of_" + group});
    }
    table.columns.push_back({"use"});
    for (const Assessment& one : assessments) {
        const int nearest = one.neighbours.front().known;
        auto& row = table.rows.emplace_back(std::vector<TableCell>{one.id, one.score});
        if (score) {
            row.emplace_back(
                Estimate{.mean = one.score, .low = one.score - predictor.reach, .high = one.score + predictor.reach});
        } else {
            row.insert(row.end(), {predictor.groups[one.likeliestGroup], one.probabilities[predictor.positiveGroup]});
        }
        row.insert(row.end(), {fmt::format("{} ({})", predictor.knownIds[nearest], predictor.knownLabel(nearest)),
                               one.standing(), one.unusual.empty() ? "no" : "yes", one.cautions(predictor)});
        row.insert(row.end(), one.probabilities.begin(), score ? one.probabilities.begin() : one.probabilities.end());
        row.emplace_back("research only");
    }
    return table;
}

Table neighboursTable(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    Table table{.columns = {{"id"},
                            {"rank"},
                            {"known_id", "Most similar known subjects"},
                            {"label", predictor.predictsScore() ? predictor.scoreName : "Group"},
                            {"similarity", "Similarity", 2}},
                .simulated = predictor.simulated};
    for (const Assessment& one : assessments) {
        for (double rank = 0; const auto& [known, similarity] : one.neighbours) {
            table.rows.push_back({one.id, ++rank, predictor.knownIds[known], predictor.knownLabel(known), similarity});
        }
    }
    return table;
}

NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    CsvWriter communities = partitionWriter("id", predictor.simulated);
    for (const Assessment& one : assessments) {
        writePartition(communities, one.id, *predictor.atlas, one.network.partition);
    }
    return {{"scores.csv", csvText(scoresTable(predictor, assessments))},
            {"neighbours.csv", csvText(neighboursTable(predictor, assessments))},
            {"communities.csv", communities.contents()}};
}

}  // namespace cohortex
