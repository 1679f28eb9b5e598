#include "engine/analysis/findings/measures.h"

#include "engine/analysis/findings/coupling.h"
#include "engine/cohort/connectivity.h"
#include "engine/cohort/region_titles.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/limits.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

/// Whether each region is named, or lies in a network that is. No names mean every region.
std::vector<bool> namedRegions(const Atlas& atlas, const std::vector<RegionNetwork>& networks, const Texts& names) {
    std::vector<bool> named(atlas.size(), names.empty());
    for (const std::string& name : names) {
        const std::vector<int> regions = indicesWhere(atlas.size(), [&](int region) {
            return lowered(atlas.regions[region].name) == lowered(name) ||
                   lowered(regionTitle(atlas.regions[region])) == lowered(name) ||
                   (!networks.empty() && lowered(networkTitle(networks[region].network)) == lowered(name));
        });
        if (regions.empty()) {
            throw UsageError("No region or network is called '{}'. Did you mean '{}'?", name,
                             nearestWord(name, focusNames(atlas)));
        }
        for (const int region : regions) {
            named[region] = true;
        }
    }
    return named;
}

bool isRegionalLevel(FindingLevel level) {
    return level == FindingLevel::RegionalGraph || level == FindingLevel::RegionalGraphByDensity;
}

const Matrix& couplingAt(const Coupling& coupling, FindingLevel level) {
    return level == FindingLevel::WholeCoupling ? coupling.wholeBrain() : coupling.regional();
}

int densitiesAt(FindingLevel level) {
    return level >= FindingLevel::WholeGraphByDensity ? static_cast<int>(kGraphDensities.size()) : 1;
}

}  // namespace

std::vector<double> meanConnectivities(const Cohort& cohort, TestedValues values) {
    const bool fisher = cohort.correlations && values == TestedValues::FisherZ;
    const std::vector<RegionPair> pairs = regionPairs(cohort.regionCount());
    std::vector<double> means(cohort.size());
    parallelFor(cohort.size(), [&](int scan) {
        const Matrix& connectivity = cohort.subjects[scan].connectivity();
        means[scan] = meanAndDeviation(convertAll(pairs, [&](const RegionPair& pair) -> double {
                          const float value = connectivity(pair[0], pair[1]);
                          return fisher ? fisherZ(value) : value;
                      })).mean;
    });
    return means;
}

Texts focusNames(const Atlas& atlas) {
    const std::vector<CanonicalNetwork> ofRegions = convertAll(regionNetworks(atlas), &RegionNetwork::network);
    Texts names;
    for (const CanonicalNetwork network : std::set(ofRegions.begin(), ofRegions.end())) {
        names.emplace_back(networkTitle(network));
    }
    append(names, convertAll(atlas.regions, regionTitle));
    return names;
}

BrainMeasures::BrainMeasures(CohortPtr cohort, TestedValues values, const ConnectionFocus& focus)
    : cohort_(std::move(cohort)), fisher_(cohort_->correlations && values == TestedValues::FisherZ),
      regionNames_(convertAll(cohort_->atlas->regions, &Region::name)),
      regionTitles_(convertAll(cohort_->atlas->regions, regionTitle)),
      connections_(regionPairs(cohort_->regionCount())), networks_(regionNetworks(*cohort_->atlas)) {
    const std::vector<bool> from = namedRegions(*cohort_->atlas, networks_, focus.from);
    const std::vector<bool> to = namedRegions(*cohort_->atlas, networks_, focus.to);
    std::erase_if(connections_, [&](const RegionPair& pair) {
        return !(from[pair[0]] && to[pair[1]]) && !(from[pair[1]] && to[pair[0]]);
    });
    if (connections_.empty() && !focus.empty()) {
        throw UsageError("The focus holds no connection. Name another region for one of its ends.");
    }
    if (networks_.empty()) {
        return;
    }
    const std::vector<NetworkPair> joined = convertAll(connections_, [&](const RegionPair& pair) {
        const auto [first, second] = std::minmax(networks_[pair[0]].network, networks_[pair[1]].network);
        return NetworkPair{first, second};
    });
    const std::set distinct(joined.begin(), joined.end());
    networkPairs_.assign(distinct.begin(), distinct.end());
    pairOfConnection_ = convertAll(joined, [&](const NetworkPair& pair) {
        return static_cast<int>(std::ranges::lower_bound(networkPairs_, pair) - networkPairs_.begin());
    });
}

int BrainMeasures::count(FindingLevel level) const {
    switch (level) {
    case FindingLevel::MeanConnectivity:
        return 1;
    case FindingLevel::NetworkPairs:
        return static_cast<int>(networkPairs_.size());
    case FindingLevel::Connections:
        return static_cast<int>(connections_.size());
    case FindingLevel::Regions:
        return cohort_->regionCount();
    case FindingLevel::WholeCoupling:
    case FindingLevel::RegionalCoupling:
        return coupling_ ? static_cast<int>(couplingAt(*coupling_, level).cols()) : 0;
    default:
        return densitiesAt(level) *
               (isRegionalLevel(level) ? kRegionalMeasures * cohort_->regionCount() : kWholeBrainMeasures);
    }
}

GraphItem BrainMeasures::graphItem(FindingId id) const {
    const int densities = densitiesAt(id.level);
    const int regions = isRegionalLevel(id.level) ? cohort_->regionCount() : 1;
    return {static_cast<GraphMeasure>(id.index / densities / regions),
            isRegionalLevel(id.level) ? id.index / densities % regions : kWholeBrain,
            densities > 1 ? id.index % densities : kAreaUnderCurve};
}

FindingId BrainMeasures::graphResult(const GraphItem& item) const {
    const bool regional = item.region != kWholeBrain;
    const FindingLevel level = kGraphLevels.at((item.density == kAreaUnderCurve ? 0 : 2) + (regional ? 1 : 0));
    const int measure = static_cast<int>(item.measure);
    const int place = regional ? measure * cohort_->regionCount() + item.region : measure;
    return {level, place * densitiesAt(level) + std::max(item.density, 0)};
}

int BrainMeasures::regionOf(FindingId id) const {
    if (id.level == FindingLevel::RegionalCoupling) {
        return coupling_->regionOf(id.index);
    }
    return id.level == FindingLevel::Regions ? id.index : isGraphLevel(id.level) ? graphItem(id).region : -1;
}

Label BrainMeasures::label(FindingId id) const {
    return {nameAmong(regionNames_, id), title(id)};
}

std::string BrainMeasures::coordinates(FindingId id) const {
    const Atlas& atlas = *cohort_->atlas;
    if (id.level == FindingLevel::Connections) {
        const auto [first, second] = connections_[id.index];
        return atlas.regions[first].position && atlas.regions[second].position
                   ? fmt::format("{} – {}", coordinatesText(atlas.regions[first]),
                                 coordinatesText(atlas.regions[second]))
                   : "";
    }
    return regionOf(id) < 0 ? "" : coordinatesText(atlas.regions[regionOf(id)]);
}

std::string BrainMeasures::nameAmong(const Texts& regions, FindingId id) const {
    if (id.level == FindingLevel::MeanConnectivity) {
        return "Mean connectivity";
    }
    if (id.level == FindingLevel::NetworkPairs) {
        const auto [first, second] = networkPairs_[id.index];
        return first == second ? networkTitle(first) + ", within"
                               : fmt::format("{} – {}", networkTitle(first), networkTitle(second));
    }
    if (id.level == FindingLevel::Connections) {
        return fmt::format("{} – {}", regions[connections_[id.index][0]], regions[connections_[id.index][1]]);
    }
    if (id.level == FindingLevel::Regions) {
        return regions[id.index];
    }
    if (isCouplingLevel(id.level)) {
        return id.level == FindingLevel::WholeCoupling
                   ? coupling_->wholeBrainName(id.index)
                   : fmt::format("{} in {}", coupling_->wholeBrainName(id.index / cohort_->regionCount()),
                                 regions[regionOf(id)]);
    }
    const GraphItem item = graphItem(id);
    return fmt::format("{}{}{}", graphMeasureLabel(item.measure).title,
                       item.region == kWholeBrain ? "" : " of " + regions[item.region],
                       item.density == kAreaUnderCurve
                           ? ""
                           : fmt::format(", density {:.0f}%", 100 * kGraphDensities.at(item.density)));
}

BrainMeasures BrainMeasures::byVisit() const {
    BrainMeasures visits = *this;
    visits.cohort_ = std::make_shared<const Cohort>(everyVisit(*cohort_));
    visits.coupling_.reset();
    visits.fisher_ = visits.cohort_->correlations;
    if (graphs_) {
        visits.graphs_ = std::make_shared<const GraphValues>(GraphValues{graphs_->regions, graphs_->byVisit});
    }
    return visits;
}

std::string BrainMeasures::unit(FindingId id) const {
    if (isCouplingLevel(id.level)) {
        return analysesChange(*cohort_) ? changeUnit(*cohort_, "coupling") : "Coupling, Fisher z";
    }
    if (analysesChange(*cohort_)) {
        return changeUnit(*cohort_, isGraphLevel(id.level) ? "the graph measure" : "");
    }
    if (isGraphLevel(id.level)) {
        return densitiesAt(id.level) > 1 ? graphMeasureLabel(graphItem(id).measure).title : "Area under the curve";
    }
    return fisher_ ? "Fisher z" : cohort_->correlations ? "Correlation" : "Connectivity";
}

float BrainMeasures::valueOf(const Matrix& connectivity, int connection) const {
    const float value = connectivity(connections_[connection][0], connections_[connection][1]);
    return fisher_ ? fisherZ(value) : value;
}

bool BrainMeasures::includes(FindingId id, int connection) const {
    return id.level == FindingLevel::Connections    ? connection == id.index
           : id.level == FindingLevel::NetworkPairs ? pairOfConnection_[connection] == id.index
                                                    : std::ranges::count(connections_[connection], id.index) > 0;
}

Matrix BrainMeasures::values(FindingLevel level) const {
    if (level == FindingLevel::MeanConnectivity) {
        return values(FindingId{level});
    }
    if (isCouplingLevel(level)) {
        return count(level) == 0 ? Matrix(cohort_->size(), 0) : couplingAt(*coupling_, level);
    }
    requireMemory(8.0 * cohort_->size() * count(level), "The table of measures");
    Matrix table(cohort_->size(), count(level));
    parallelFor(table.size() == 0 ? 0 : cohort_->size(), [&](int scan) {
        if (isGraphLevel(level)) {
            for (int index = 0; index < table.cols(); ++index) {
                table(scan, index) = graphs_->at(scan, graphItem({level, index}));
            }
            return;
        }
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(table.cols());
        Eigen::ArrayXd counts = sums;
        for (int connection = 0; connection < connections_.size(); ++connection) {
            const float value = valueOf(cohort_->subjects[scan].connectivity(), connection);
            const auto addTo = [&](int index) {
                sums[index] += value;
                ++counts[index];
            };
            if (std::isnan(value)) {
                continue;
            }
            if (level == FindingLevel::Regions) {
                std::ranges::for_each(connections_[connection], addTo);
            } else {
                addTo(level == FindingLevel::Connections ? connection : pairOfConnection_[connection]);
            }
        }
        table.row(scan) = (sums / counts).cast<float>().transpose();
    });
    return table;
}

Matrix BrainMeasures::values(FindingId id) const {
    if (id.level == FindingLevel::MeanConnectivity) {
        const std::vector<double> means =
            meanConnectivities(*cohort_, fisher_ ? TestedValues::FisherZ : TestedValues::R);
        return Eigen::VectorXd::Map(means.data(), cohort_->size()).cast<float>();
    }
    if (isCouplingLevel(id.level)) {
        return couplingAt(*coupling_, id.level).col(id.index);
    }
    if (isGraphLevel(id.level)) {
        return Eigen::VectorXf::NullaryExpr(cohort_->size(),
                                            [&](Eigen::Index scan) { return graphs_->at(scan, graphItem(id)); });
    }
    std::vector<int> members;
    for (int connection = 0; connection < connections_.size(); ++connection) {
        if (includes(id, connection)) {
            members.push_back(connection);
        }
    }
    return meanOver(members);
}

Matrix BrainMeasures::meanOver(const std::vector<int>& connections) const {
    Matrix means(cohort_->size(), 1);
    for (int scan = 0; scan < cohort_->size(); ++scan) {
        double sum = 0;
        double known = 0;
        for (const int connection : connections) {
            if (const float value = valueOf(cohort_->subjects[scan].connectivity(), connection); !std::isnan(value)) {
                sum += value;
                ++known;
            }
        }
        means(scan, 0) = static_cast<float>(sum / known);
    }
    return means;
}

}  // namespace cohortex
