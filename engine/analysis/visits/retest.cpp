#include "engine/analysis/visits/retest.h"

#include "engine/analysis/likeness/connectomes.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/parallel.h"

#include <atomic>
#include <cmath>

namespace cohortex {
namespace {

/// The people with the scan of their first or their second visit.
Cohort atVisitPlace(const Cohort& change, int place) {
    Cohort cohort = atLastVisit(change);
    for (int person = 0; person < change.size(); ++person) {
        cohort.subjects[person].observation.scan = change.subjects[person].observation.scan->visits[place].scan;
    }
    return cohort;
}

/// For each column of two tables of people x measures.
std::vector<double> intraclassCorrelations(const Matrix& first, const Matrix& second,
                                           const std::vector<std::vector<int>>& sites) {
    std::vector<double> correlations(first.cols());
    parallelFor(static_cast<int>(first.cols()), [&](int measure) {
        double shared = 0;
        double squares = 0;
        for (std::vector<int> people : sites) {
            std::erase_if(people,
                          [&](int person) { return std::isnan(first(person, measure) + second(person, measure)); });
            if (people.empty()) {
                continue;
            }
            Eigen::ArrayXd one = first.col(measure)(people).cast<double>();
            Eigen::ArrayXd other = second.col(measure)(people).cast<double>();
            one -= one.mean();
            other -= other.mean();
            shared += 2 * (one * other).sum();
            squares += one.square().sum() + other.square().sum();
        }
        correlations[measure] = squares > 0 ? shared / squares : kUnknown;
    });
    return correlations;
}

double identifiedShare(const std::array<CohortPtr, 2>& visits, const Job& job) {
    const Connectomes first(*visits[0], job);
    const Connectomes second(*visits[1], job);
    double found = 0;
    for (const std::vector<int>& matches : {first.matchesIn(second, job), second.matchesIn(first, job)}) {
        for (int person = 0; person < std::ssize(matches); ++person) {
            found += matches[person] == person ? 1 : 0;
        }
    }
    return found / (2 * visits[0]->size());
}

/// Cicchetti's (1994) words.
const char* reliabilityWord(double correlation) {
    return correlation >= 0.75 ? "excellent" : correlation >= 0.6 ? "good" : correlation >= 0.4 ? "fair" : "poor";
}

}  // namespace

double medianOfKnown(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values.empty() ? kUnknown : median(std::move(values));
}

Retest::Retest(CohortPtr change, const VisitCommunities& communities, const Job& job)
    : cohort(std::move(change)), measures(cohort, TestedValues::FisherZ) {
    const int people = cohort->size();
    if (people < kFewestPeople) {
        throw Error("Only {} people have two visits, and a retest needs {}.", people, kFewestPeople);
    }
    const std::array<CohortPtr, 2> visits{std::make_shared<const Cohort>(atVisitPlace(*cohort, 0)),
                                          std::make_shared<const Cohort>(atVisitPlace(*cohort, 1))};
    const auto sites = groupedBy(indicesBelow(people), [&](int person) { return cohort->subjects[person].site(); });
    const auto correlationsAt = [&](FindingLevel level) {
        job.throwIfCancelled();
        return intraclassCorrelations(BrainMeasures(visits[0], TestedValues::FisherZ).values(level),
                                      BrainMeasures(visits[1], TestedValues::FisherZ).values(level), sites);
    };
    connections = correlationsAt(FindingLevel::Connections);
    networkPairs = correlationsAt(FindingLevel::NetworkPairs);
    std::vector<std::vector<double>> ofRegions(cohort->regionCount());
    for (int connection = 0; const RegionPair& pair : measures.connections()) {
        ofRegions[pair[0]].push_back(connections[connection]);
        ofRegions[pair[1]].push_back(connections[connection++]);
    }
    regions = convertAll(ofRegions, medianOfKnown);

    partitions.resize(people);
    Matrix modularities(people, 2);
    std::atomic<int> done = 0;
    parallelFor(people, [&](int person) {
        const auto& scans = cohort->subjects[person].observation.scan->visits;
        partitions[person] = convertAll(scans, [&](const VisitScan& visit) { return communities.of(visit); });
        for (int place = 0; place < 2; ++place) {
            modularities(person, place) =
                static_cast<float>(cohortex::modularity(scans[place].scan->connectivity, partitions[person][place]));
        }
        job.report("Finding each visit's communities", ++done, people);
    });
    modularity = intraclassCorrelations(modularities.col(0), modularities.col(1), sites).front();
    std::vector<double> own;
    std::vector<double> others;
    for (const std::vector<int>& site : sites) {
        for (std::size_t place = 0; place < site.size(); ++place) {
            own.push_back(adjustedRandIndex(partitions[site[place]][0], partitions[site[place]][1]));
            constexpr std::size_t kMostOthers = 10;
            for (std::size_t step = 1; step < std::min(site.size(), kMostOthers + 1); ++step) {
                others.push_back(
                    adjustedRandIndex(partitions[site[place]][0], partitions[site[(place + step) % site.size()]][1]));
            }
        }
    }
    ownCommunities = meanAndDeviation(own).mean;
    othersCommunities = meanAndDeviation(others).mean;
    identified = identifiedShare(visits, job);
}

std::string Retest::sentence() const {
    const double typical = medianOfKnown(connections);
    return fmt::format("Between two visits of {} people, a single connection's reliability is {} (median intraclass "
                       "correlation {:.2f}), "
                       "and {:.0f}% of the scans find their owner, where chance gives {:.0f}%.",
                       cohort->size(), reliabilityWord(typical), typical, 100 * identified, 100.0 / cohort->size());
}

Table Retest::summaryTable() const {
    Table table{.columns = {{"what"}, {"", "What repeats"}, {"value", "Value", 2}}, .simulated = cohort->simulated};
    table.rows = {{"connections", "Connections: median intraclass correlation", medianOfKnown(connections)},
                  {"network_pairs", "Pairs of networks: median intraclass correlation", medianOfKnown(networkPairs)},
                  {"modularity", "Modularity of the communities: intraclass correlation", modularity},
                  {"own_communities", "Communities: agreement with one's own other visit", ownCommunities},
                  {"others_communities", "Communities: agreement with other people's", othersCommunities},
                  {"identified", "Share of scans that find their owner", identified}};
    std::erase_if(table.rows, [](const auto& row) { return std::isnan(std::get<double>(row.back())); });
    return table;
}

Table Retest::table() const {
    Table table{.columns = {{"level"}, {"name"}, {"icc"}}, .simulated = cohort->simulated};
    const auto add = [&](const char* key, FindingLevel level, const std::vector<double>& values) {
        for (int index = 0; index < std::ssize(values); ++index) {
            table.rows.push_back({key, measures.label({level, index}), values[index]});
        }
    };
    add("network_pair", FindingLevel::NetworkPairs, networkPairs);
    add("region", FindingLevel::Regions, regions);
    add("connection", FindingLevel::Connections, connections);
    return table;
}

}  // namespace cohortex
