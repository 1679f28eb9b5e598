#include "engine/analysis/communities/communities.h"

namespace cohortex {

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
    const auto differenceRecord = [](const GroupDifference& one) {
        return Record{{{"means", one.groupMeans}, {"p", one.pValue}}};
    };
    return {{{"split", Records{splitRecord(communities.split)}},
             {"numerics", communities.numerics},
             {"count", static_cast<double>(communities.count)},
             {"consensus", communities.consensus},
             {"groups", groups},
             {"subjects", subjects},
             {"measures", communities.measures},
             {"mirrorShare", communities.mirrorShare},
             {"differences", convertAll(communities.differences, differenceRecord)},
             {"positions", communities.positions}}};
}

Communities restoreCommunities(const Record& record, const CohortPtr& cohort) {
    const int regions = cohort->regionCount();
    Communities communities{.cohort = cohort,
                            .numerics = record.get<std::string>("numerics"),
                            .split = restoreSplit(record.child("split"), cohort->size()),
                            .count = record.integer("count"),
                            .consensus = record.get<Partition>("consensus"),
                            .measures = record.get<Matrix>("measures"),
                            .mirrorShare = record.get<double>("mirrorShare"),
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
    for (const Record& difference : record.get<Records>("differences")) {
        communities.differences.push_back({difference.get<std::vector<double>>("means"), difference.get<double>("p")});
        requireMatch(communities.differences.back().groupMeans.size() == cohort->groups.size());
    }
    requireMatch(communities.count <= regions && communities.groupConsensus.size() == cohort->groups.size() &&
                 communities.differences.size() == kCommunityMeasureCount &&
                 communities.measures.rows() == cohort->size() &&
                 communities.measures.cols() == kCommunityMeasureCount &&
                 communities.positions.rows() == cohort->groupCount() + cohort->size() &&
                 communities.positions.cols() == 3 * regions);
    return communities;
}

}  // namespace cohortex
