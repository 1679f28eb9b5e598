#include "engine/analysis/explanation/pair_comparison.h"

namespace cohortex {
namespace {

int storedIndex(const Record& record, const std::string& name, int limit) {
    checkIndices({record.integer(name)}, limit);
    return record.integer(name);
}

}  // namespace

Record explanationRecord(const Explanation& explanation) {
    const auto region = [](const RegionInfluence& one) {
        return Record{{{"region", static_cast<double>(one.region)}, {"influence", one.influence}}};
    };
    const auto connection = [](const ConnectionInfluence& one) {
        return Record{{{"from", static_cast<double>(one.from)},
                       {"to", static_cast<double>(one.to)},
                       {"effect", one.effect},
                       {"deviation", one.deviation}}};
    };
    return {{{"method", explanation.method},
             {"numerics", explanation.numerics},
             {"splits", convertAll(explanation.splits, splitRecord)},
             {"adjusted", explanation.adjusted},
             {"performance", explanation.performance},
             {"connectionReplication", explanation.connectionReplication},
             {"regionReplication", explanation.regionReplication},
             {"regions", convertAll(explanation.regions, region)},
             {"connections", convertAll(explanation.connections, connection)}}};
}

Explanation restoreExplanation(const Record& record, const CohortPtr& cohort) {
    const int regions = cohort->regionCount();
    const auto split = [&](const Record& one) { return restoreSplit(one, cohort->size()); };
    const auto region = [&](const Record& one) {
        return RegionInfluence{storedIndex(one, "region", regions), one.get<double>("influence")};
    };
    const auto connection = [&](const Record& one) {
        return ConnectionInfluence{storedIndex(one, "from", regions), storedIndex(one, "to", regions),
                                   one.get<double>("effect"), one.get<double>("deviation")};
    };
    Explanation explanation{cohort,
                            record.get<std::string>("method"),
                            record.get<std::string>("numerics"),
                            convertAll(record.get<Records>("splits"), split),
                            record.get<Texts>("adjusted"),
                            record.get<double>("performance"),
                            record.get<double>("connectionReplication"),
                            record.get<double>("regionReplication"),
                            convertAll(record.get<Records>("connections"), connection),
                            convertAll(record.get<Records>("regions"), region)};
    requireMatch(!explanation.splits.empty() && explanation.regions.size() == regions &&
                 !explanation.connections.empty());
    return explanation;
}

Record comparisonRecord(const PairComparison& comparison) {
    return {{{"subjects", std::vector(comparison.subjects.begin(), comparison.subjects.end())},
             {"similarity", comparison.similarity},
             {"percentile", comparison.percentile},
             {"seenInTraining", static_cast<double>(comparison.seenInTraining)},
             {"regions", convertAll(comparison.regions, &RegionContribution::region)},
             {"contributions", convertAll(comparison.regions, &RegionContribution::contribution)}}};
}

PairComparison restoreComparison(const Record& record, const Cohort& cohort) {
    const auto& subjects = record.get<std::vector<int>>("subjects");
    const auto& regions = record.get<std::vector<int>>("regions");
    const auto& contributions = record.get<std::vector<double>>("contributions");
    checkIndices(subjects, cohort.size(), 2);
    checkIndices(regions, cohort.regionCount(), cohort.regionCount());
    requireMatch(contributions.size() == regions.size());
    PairComparison comparison{{subjects[0], subjects[1]},
                              record.get<double>("similarity"),
                              record.get<double>("percentile"),
                              storedIndex(record, "seenInTraining", 3)};
    for (std::size_t rank = 0; rank < regions.size(); ++rank) {
        comparison.regions.push_back({regions[rank], contributions[rank]});
    }
    return comparison;
}

}  // namespace cohortex
