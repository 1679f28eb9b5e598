#include "engine/analysis/communities/communities.h"

namespace cohortex {
namespace {

Record groupDifferenceRecord(const GroupDifference& one) {
    return {{{"difference", one.difference}, {"p", one.pValue}, {"familyP", one.familyP}}};
}

GroupDifference restoreGroupDifference(const Record& record) {
    return {record.get<double>("difference"), record.get<double>("p"), record.get<double>("familyP")};
}

Record communityNameRecord(const CommunityName& name) {
    return {{{"title", name.title}, {"network", name.network ? static_cast<double>(*name.network) : -1}}};
}

CommunityName restoreCommunityName(const Record& record) {
    const int network = record.integer("network");
    requireMatch(network < kCanonicalNetworkCount);
    return {record.get<std::string>("title"),
            network < 0 ? std::nullopt : std::optional(static_cast<CanonicalNetwork>(network))};
}

}  // namespace

Record communitiesRecord(const Communities& communities) {
    std::vector<int> subjects;
    for (const Partition& partition : communities.subjects) {
        subjects.insert(subjects.end(), partition.begin(), partition.end());
    }
    Records groups;
    for (std::size_t group = 0; group < communities.groupConsensus.size(); ++group) {
        groups.push_back({{{"consensus", communities.groupConsensus[group]},
                           {"connectivity", communities.groupConnectivity[group]}}});
    }
    return {{{"tested", communities.tested},
             {"names", convertAll(communities.names, communityNameRecord)},
             {"replication", Records{replicationRecord(communities.replication)}},
             {"regionDifferences", convertAll(communities.regionDifferences, groupDifferenceRecord)},
             {"numerics", communities.numerics},
             {"count", static_cast<double>(communities.count)},
             {"consensus", communities.consensus},
             {"groups", groups},
             {"subjects", subjects},
             {"measures", communities.measures},
             {"mirrorShare", communities.mirrorShare},
             {"differences", convertAll(communities.differences, groupDifferenceRecord)},
             {"positions", communities.positions}}};
}

Communities restoreCommunities(const Record& record, const CohortPtr& cohort) {
    const int regions = cohort->regionCount();
    Communities communities{.cohort = cohort,
                            .numerics = record.get<std::string>("numerics"),
                            .tested = record.get<std::vector<int>>("tested"),
                            .count = record.integer("count"),
                            .names = convertAll(record.get<Records>("names"), restoreCommunityName),
                            .consensus = record.get<Partition>("consensus"),
                            .measures = record.get<Matrix>("measures"),
                            .mirrorShare = record.get<double>("mirrorShare"),
                            .replication = restoreReplication(record.child("replication"), cohort->size()),
                            .differences = convertAll(record.get<Records>("differences"), restoreGroupDifference),
                            .regionDifferences =
                                convertAll(record.get<Records>("regionDifferences"), restoreGroupDifference),
                            .positions = record.get<Matrix>("positions")};
    checkIndices(communities.consensus, communities.count, regions);
    const auto& subjects = record.get<std::vector<int>>("subjects");
    checkIndices(subjects, communities.count, cohort->subjects.size() * regions);
    for (auto first = subjects.begin(); first != subjects.end(); first += regions) {
        communities.subjects.emplace_back(first, first + regions);
    }
    for (const Record& group : record.get<Records>("groups")) {
        checkIndices(communities.groupConsensus.emplace_back(group.get<Partition>("consensus")), communities.count,
                     regions);
        const Matrix& mean = communities.groupConnectivity.emplace_back(group.get<Matrix>("connectivity"));
        requireMatch(mean.rows() == regions && mean.cols() == regions);
    }
    checkIndices(communities.tested, cohort->size());
    requireMatch(communities.names.size() == communities.count && communities.regionDifferences.size() == regions);
    requireMatch(communities.count <= regions && communities.groupConsensus.size() == cohort->groups.size() &&
                 communities.differences.size() == kCommunityMeasureCount &&
                 communities.measures.rows() == cohort->size() &&
                 communities.measures.cols() == kCommunityMeasureCount &&
                 communities.positions.rows() == cohort->groupCount() + cohort->size() &&
                 communities.positions.cols() == 3 * regions);
    return communities;
}

}  // namespace cohortex
