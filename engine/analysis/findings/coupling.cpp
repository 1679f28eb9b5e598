#include "engine/analysis/findings/coupling.h"

#include "engine/cohort/measure_options.h"
#include "engine/cohort/region_edits.h"
#include "engine/cohort/several_measures.h"
#include "engine/core/descriptives.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cohortex {
namespace {

constexpr std::size_t kFewestCoupledConnections = 5;

/// For each of the shown measure's regions, its place in `other` or -1. Empty if they are of different atlases.
std::vector<int> sharedRegions(const Cohort& shown, const Cohort& other) {
    // Regions that are only numbered have the same names in any atlas, so the sizes must agree too.
    const auto regionsRead = [](const Cohort& one) {
        return one.regionCount() + std::ssize(recipeOfMeasure(one.recipe, shownMeasure(one)).source.dropRegions);
    };
    const std::string& atlas = shown.atlas->name;
    if (atlas != other.atlas->name || (!isBuiltInAtlas(atlas) && regionsRead(shown) != regionsRead(other))) {
        return {};
    }
    std::multimap<std::string, int> unmatched;
    for (int place = 0; const Region& region : other.atlas->regions) {
        unmatched.emplace(region.name, place++);
    }
    const std::vector<int> places = convertAll(shown.atlas->regions, [&](const Region& region) {
        return unmatched.contains(region.name) ? unmatched.extract(unmatched.lower_bound(region.name)).mapped() : -1;
    });
    return 2 * std::ranges::count(places, -1) < std::ssize(places) ? places : std::vector<int>();
}

struct PairedConnections {
    std::vector<double> first;
    std::vector<double> second;

    float coupling() const {
        constexpr double kLargest = 0.999999;
        if (first.size() < kFewestCoupledConnections) {
            return NAN;
        }
        const double rho = correlation(listOf(centredRanks(first)), listOf(centredRanks(second)));
        return static_cast<float>(std::atanh(std::clamp(rho, -kLargest, kLargest)));
    }
};

/// That of each region, and last that of the whole brain. The scans have the same regions.
RowVector couplingOf(const Scan& first, const Scan& second) {
    const Eigen::Index regions = first.connectivity.rows();
    RowVector values = RowVector::Zero(regions + 1);
    if (!first.visits.empty() && first.visits.size() == second.visits.size()) {
        for (std::size_t place = 0; place < first.visits.size(); ++place) {
            const VisitScan& own = first.visits[place];
            if (own.visit != second.visits[place].visit) {
                return RowVector::Constant(regions + 1, NAN);
            }
            values += static_cast<float>(own.weight) * couplingOf(*own.scan, *second.visits[place].scan);
        }
        return values;
    }
    if (first.visits.size() != second.visits.size()) {
        return RowVector::Constant(regions + 1, NAN);
    }
    // A mean of runs is less noisy than one, so it would seem more closely coupled.
    if (const auto& runs = first.runs ? first.runs : second.runs) {
        for (const std::shared_ptr<const Scan>& run : *runs) {
            values += first.runs ? couplingOf(*run, second) : couplingOf(first, *run);
        }
        return values / static_cast<float>(runs->size());
    }
    PairedConnections all;
    for (int region = 0; region < regions; ++region) {
        PairedConnections own;
        for (int other = 0; other < regions; ++other) {
            const float one = first.connectivity(region, other);
            const float two = second.connectivity(region, other);
            if (other == region || std::isnan(one + two) || one == 0 || two == 0) {
                continue;
            }
            own.first.push_back(one);
            own.second.push_back(two);
            if (other < region) {
                all.first.push_back(one);
                all.second.push_back(two);
            }
        }
        values[region] = own.coupling();
    }
    values[regions] = all.coupling();
    return values;
}

}  // namespace

Coupling::Coupling(const Cohort& cohort) : atlas_(cohort.atlas) {
    std::vector<std::pair<int, std::vector<int>>> partners;
    for (int other = 1; other < std::ssize(cohort.measures); ++other) {
        if (std::vector<int> places = sharedRegions(cohort, *cohort.measures[other]); !places.empty()) {
            partners.emplace_back(other - 1, std::move(places));
            names_.push_back(
                fmt::format("Coupling of {} and {}", shownMeasure(cohort), shownMeasure(*cohort.measures[other])));
        }
    }
    const int regions = cohort.regionCount();
    wholeBrain_.resize(cohort.size(), std::ssize(partners));
    regional_.resize(cohort.size(), std::ssize(partners) * regions);
    parallelFor(cohort.size(), [&](int scan) {
        const Subject& subject = cohort.subjects[scan];
        for (int column = 0; const auto& [other, places] : partners) {
            const RowVector values =
                couplingOf(*subject.observation.scan, rearrangedScan(*subject.otherScans[other], places));
            wholeBrain_(scan, column) = values[regions];
            regional_.row(scan).segment(column * regions, regions) = values.head(regions);
            ++column;
        }
    });
}

}  // namespace cohortex
