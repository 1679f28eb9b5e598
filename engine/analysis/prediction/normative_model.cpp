#include "engine/analysis/prediction/normative_model.h"

#include "engine/analysis/study/roster.h"
#include "engine/core/estimate.h"
#include "engine/core/parallel.h"
#include "engine/core/sums.h"

#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// The mean of fewer says little of their sex or site, and much of themselves.
constexpr int kFewestOfClass = 5;
constexpr int kFewestReferenceSites = 3;
constexpr int kMostExtremes = 1000;
constexpr double kFurthestCovariate = 6;  // In the group's deviations.

CovariateCoding referenceCoding(const std::vector<Profile>& people) {
    return {convertAll(people, [](const Profile& one) { return Observation{nullptr, one.covariates}; }),
            indicesBelow(std::ssize(people)), CovariateCoding::Sites::Coded, kFewestOfClass};
}

Texts namedSites(const std::vector<Profile>& people) {
    const Texts all = convertAll(people, [](const Profile& one) { return one.covariates.className(kSite); });
    std::set sites(all.begin(), all.end());
    std::erase_if(sites, [&](const std::string& site) { return std::ranges::count(all, site) < kFewestOfClass; });
    return {sites.upper_bound(""), sites.end()};
}

Matrix meanMeasures(const std::vector<Profile>& people) {
    PresentMean mean(people.front().measures.size());
    for (const Profile& one : people) {
        mean.add(one.measures);
    }
    return mean.value();
}

void sortKnown(std::vector<double>& values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
}

/// The p-value of `value` among the sorted `extremes`.
double shareBeyond(const std::vector<double>& extremes, double value, NormativeModel::Ranks ranks) {
    const auto above = std::ranges::lower_bound(extremes, value);
    const bool between =
        ranks == NormativeModel::Ranks::Interpolated && above != extremes.begin() && above != extremes.end();
    const double own = between ? (*above - value) / (*above - above[-1]) : 1;
    return (static_cast<double>(extremes.end() - above) + own) / static_cast<double>(extremes.size() + 1);
}

}  // namespace

std::vector<Profile> profilesOf(const Cohort& cohort) {
    const BrainMeasures measures(std::make_shared<const Cohort>(cohort), TestedValues::FisherZ);
    const Matrix pairs = measures.values(FindingLevel::NetworkPairs);
    const Matrix regions = measures.values(FindingLevel::Regions);
    std::vector<Profile> profiles;
    for (int row = 0; const Subject& subject : cohort.subjects) {
        Profile& profile =
            profiles.emplace_back(subject.observation.covariates, RowVector(pairs.cols() + regions.cols()));

        profile.measures.head(pairs.cols()) = pairs.row(row);
        profile.measures.tail(regions.cols()) = regions.row(row++);
    }
    return profiles;
}

std::vector<FindingId> profileItems(const BrainMeasures& measures) {
    std::vector<FindingId> items;
    for (const FindingLevel level : {FindingLevel::NetworkPairs, FindingLevel::Regions}) {
        for (int index = 0; index < measures.count(level); ++index) {
            items.push_back({level, index});
        }
    }
    return items;
}

bool Deviations::isCorrected() const {
    return std::ranges::any_of(familyP, [](double p) { return !std::isnan(p); });
}

std::vector<int> Deviations::ranked() const {
    std::vector<int> places;
    for (int place = 0; place < z.size(); ++place) {
        if (!std::isnan(z[place])) {
            places.push_back(place);
        }
    }
    std::ranges::stable_sort(places, std::greater(), [&](int place) { return std::abs(z[place]); });
    return places;
}

std::vector<int> Deviations::flagged() const {
    std::vector<int> places = ranked();
    std::erase_if(places, [&](int place) { return std::isnan(familyP[place]) || familyP[place] > kDeviationLevel; });
    return places;
}

NormativeModel::NormativeModel(const std::vector<Profile>& people)
    : peopleCount_(static_cast<int>(people.size())), sites_(namedSites(people)), coding_(referenceCoding(people)),
      centre_(meanMeasures(people)), sums_(termsOf({}).size(), centre_.size()) {
    for (const Profile& one : people) {
        sums_.add(termsOf(one.covariates), centred(one));
    }
    measureExtremes(people);
}

void NormativeModel::checkStored() const {
    requireMatch(centre_.rows() == 1 && centre_.cols() == sums_.measureCount() &&
                 termsOf({}).size() == sums_.termCount());
}

Eigen::VectorXd NormativeModel::termsOf(const Covariates& covariates) const {
    const Observation observation{nullptr, covariates};
    const Matrix encoded = coding_.encodeKnown({&observation, 1});
    Eigen::VectorXd terms = Eigen::VectorXd::Ones(1 + encoded.size());
    terms.tail(encoded.size()) = encoded.row(0).cast<double>().transpose();
    return terms;
}

Eigen::VectorXd NormativeModel::centred(const Profile& person) const {
    return (person.measures - centre_.row(0)).cast<double>().transpose();
}

RegressionSums NormativeModel::sumsWithout(const Profile& member) const {
    RegressionSums others = sums_;
    others.add(termsOf(member.covariates), centred(member), -1);
    return others;
}

double NormativeModel::largestDeviation(const RegressionSums& sums, const Profile& person) const {
    return sums.deviations(termsOf(person.covariates), centred(person)).cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
}

void NormativeModel::measureExtremes(const std::vector<Profile>& people) {
    const std::vector<Profile> some = itemsAt(people, evenSample(indicesBelow(peopleCount_), kMostExtremes));
    extremes_.resize(some.size());
    parallelFor(std::ssize(some),
                [&](int member) { extremes_[member] = largestDeviation(sumsWithout(some[member]), some[member]); });
    sortKnown(extremes_);
    if (sites_.size() < kFewestReferenceSites) {
        return;
    }
    extremesAcrossSites_.assign(some.size(), kUnknown);
    parallelFor(std::ssize(sites_), [&](int site) {
        RegressionSums others = sums_;
        for (const Profile& one : people) {
            if (one.covariates.className(kSite) == sites_[site]) {
                others.add(termsOf(one.covariates), centred(one), -1);
            }
        }
        for (std::size_t member = 0; member < some.size(); ++member) {
            if (some[member].covariates.className(kSite) == sites_[site]) {
                Profile elsewhere = some[member];
                elsewhere.covariates.erase(kSite);
                extremesAcrossSites_[member] = largestDeviation(others, elsewhere);
            }
        }
    });
    sortKnown(extremesAcrossSites_);
}

Deviations NormativeModel::deviations(const Profile& person, const std::optional<Profile>& leftOut, Ranks ranks) const {
    const Covariates& own = person.covariates;
    const RegressionSums others = leftOut ? sumsWithout(*leftOut) : sums_;
    Deviations result{others.deviations(termsOf(own), centred(person))};
    std::vector<VariableKey> known = coding_.known({nullptr, own});
    std::ranges::sort(known);
    for (const VariableKey& key : known) {
        result.adjustedFor.push_back(key.title());
        if ((termsOf({{key, own.number(key)}}).array().abs() > kFurthestCovariate).any()) {
            result.outOfRange.push_back(key.title());
        }
    }
    const std::string& site = own.className(kSite);
    const bool across = site.empty() ? !extremesAcrossSites_.empty() : !sites_.empty() && !contains(sites_, site);
    std::vector<double> extremes = across ? extremesAcrossSites_ : extremes_;
    if (leftOut && !across && !extremes.empty()) {
        const double theirs = largestDeviation(others, *leftOut);
        extremes.erase(std::ranges::min_element(extremes, {}, [&](double one) { return std::abs(one - theirs); }));
    }
    for (const float z : result.z) {
        result.familyP.push_back(std::isnan(z) || extremes.empty() ? kUnknown
                                                                   : shareBeyond(extremes, std::abs(z), ranks));
    }
    return result;
}

}  // namespace cohortex
