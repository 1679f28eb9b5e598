#include "engine/store/models/brain_tables.h"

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

std::string measuresTable(const CommunitySpace& space, const Communities& communities) {
    const Cohort& cohort = *space.cohort;
    std::vector<std::string> header{"id", "label", "role"};
    header.insert(header.end(), kCommunityMeasureNames.begin(), kCommunityMeasureNames.end());
    CsvWriter csv(header, cohort.simulated);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        csv.text(cohort.subjects[subject].id).text(cohort.groups[cohort.subjects[subject].group]);
        csv.text(space.isHeldOut(subject) ? "test" : "train");
        for (const float value : communities.measures.row(subject)) {
            csv.number(value);
        }
        csv.endRow();
    }
    return csv.contents();
}

std::string differencesTable(const Cohort& cohort, const Communities& communities) {
    CsvWriter csv({"measure", "label", "held_out_mean", "p_value"}, cohort.simulated);
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        const GroupDifference& difference = communities.differences[measure];
        for (int group = 0; group < cohort.groupCount(); ++group) {
            csv.text(kCommunityMeasureNames[measure]).text(cohort.groups[group]);
            csv.number(difference.groupMeans[group]).number(difference.pValue).endRow();
        }
    }
    return csv.contents();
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

std::string scoresTable(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    std::vector<std::string> header{"id", "score", "predicted", "probability", "unusual", "cautions"};
    for (const std::string& group : predictor.groups) {
        header.push_back("probability_of_" + group);
    }
    header.emplace_back("use");
    CsvWriter csv(header, predictor.simulated);
    for (const Assessment& one : assessments) {
        csv.text(one.id).number(one.score).text(predictor.groups[one.likeliestGroup]);
        csv.number(one.probabilities[predictor.positiveGroup]).text(one.unusual.empty() ? "no" : "yes");
        csv.text(one.cautions(predictor));
        for (const double probability : one.probabilities) {
            csv.number(probability);
        }
        csv.text("research only").endRow();
    }
    return csv.contents();
}

}  // namespace

NamedFiles communityTables(const CommunitySpace& space, const Communities& communities) {
    const Cohort& cohort = *space.cohort;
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
            {"measures.csv", measuresTable(space, communities)},
            {"differences.csv", differencesTable(cohort, communities)}};
}

NamedFiles communityBrainNets(const CommunitySpace& space, const Communities& communities,
                              const std::vector<int>& subjects) {
    const Cohort& cohort = *space.cohort;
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
            space.groupConnectivity[group]);
    }
    for (const int subject : subjects) {
        add(brainNetStem("subject", subject, cohort.subjects[subject].id), communities.subjects[subject],
            cohort.subjects[subject].connectivity());
    }
    return files;
}

NamedFiles explanationTables(const Explanation& explanation) {
    const Cohort& cohort = *explanation.cohort;
    const std::vector<Region>& names = cohort.atlas->regions;
    CsvWriter regions({"rank", "region", "influence", "stability", "region_number"}, cohort.simulated);
    for (int rank = 0; const RegionInfluence& one : explanation.regions) {
        regions.number(++rank).text(names[one.region].name).number(one.influence).number(one.stability);
        regions.number(one.region + 1).endRow();
    }
    CsvWriter connections({"rank", "from", "to", "effect", "deviation", "stability", "from_number", "to_number"},
                          cohort.simulated);
    for (int rank = 0; const ConnectionInfluence& one : explanation.connections) {
        connections.number(++rank).text(names[one.from].name).text(names[one.to].name).number(one.effect);
        connections.number(one.deviation).number(one.stability).number(one.from + 1).number(one.to + 1).endRow();
    }
    return {{"regions.csv", regions.contents()}, {"connections.csv", connections.contents()}};
}

std::string pairTable(const Cohort& cohort, const PairComparison& comparison) {
    CsvWriter csv({"first", "second", "region", "contribution", "region_number"}, cohort.simulated);
    for (const auto& [region, contribution] : comparison.regions) {
        csv.text(cohort.subjects[comparison.subjects[0]].id).text(cohort.subjects[comparison.subjects[1]].id);
        csv.text(cohort.atlas->regions[region].name).number(contribution).number(region + 1).endRow();
    }
    return csv.contents();
}

NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    CsvWriter neighbours({"id", "rank", "known_id", "label", "similarity"}, predictor.simulated);
    CsvWriter communities = partitionWriter("id", predictor.simulated);
    for (const Assessment& one : assessments) {
        for (int rank = 0; const auto& [known, similarity] : one.neighbours) {
            neighbours.text(one.id).number(++rank).text(predictor.knownIds[known]);
            neighbours.text(predictor.groups[predictor.knownGroups[known]]).number(similarity).endRow();
        }
        writePartition(communities, one.id, *predictor.atlas, one.network.partition);
    }
    return {{"scores.csv", scoresTable(predictor, assessments)},
            {"neighbours.csv", neighbours.contents()},
            {"communities.csv", communities.contents()}};
}

}  // namespace cohortex
