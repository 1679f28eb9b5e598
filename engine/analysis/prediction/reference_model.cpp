#include "engine/analysis/prediction/reference_model.h"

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

CovariateCoding referenceDesign(const std::vector<Profile>& people) {
    std::vector<Observation> observations =
        convertAll(people, [](const Profile& one) { return Observation{nullptr, one.covariates}; });
    for (const auto member : {&Covariates::site, &Covariates::sex}) {
        std::map<std::string, int> counts;
        for (const Profile& one : people) {
            ++counts[one.covariates.*member];
        }
        for (Observation& one : observations) {
            if (counts[one.covariates.*member] < kFewestOfClass) {
                (one.covariates.*member).clear();
            }
        }
    }
    return {observations, CovariateCoding::Sites::Coded};
}

Texts namedSites(const std::vector<Profile>& people) {
    const Texts all = convertAll(people, [](const Profile& one) { return one.covariates.site; });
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

double largestDeviation(const RowVector& z) {
    return z.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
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
        profile.covariates.others.clear();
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

ReferenceModel::ReferenceModel(std::vector<int> members, const std::vector<Profile>& people)
    : members_(std::move(members)), sites_(namedSites(people)), design_(referenceDesign(people)),
      centre_(meanMeasures(people)), sums_(termsOf({}).size(), centre_.size()) {
    for (const Profile& one : people) {
        sums_.add(termsOf(one.covariates), centred(one));
    }
    measureExtremes(people);
}

ReferenceModel::ReferenceModel(const Record& record)
    : members_(record.get<std::vector<int>>("members")), sites_(record.get<Texts>("sites")),
      design_(record.child("design")), centre_(record.get<Matrix>("centre")), sums_(record.child("sums")),
      extremes_(record.get<std::vector<double>>("extremes")),
      extremesAcrossSites_(record.get<std::vector<double>>("extremes-across-sites")) {
    requireMatch(centre_.rows() == 1 && centre_.cols() == sums_.measureCount() &&
                 termsOf({}).size() == sums_.termCount() && extremes_.size() == members_.size() &&
                 (extremesAcrossSites_.empty() || extremesAcrossSites_.size() == members_.size()));
}

Eigen::VectorXd ReferenceModel::termsOf(const Covariates& covariates) const {
    const Observation observation{nullptr, covariates};
    const Matrix encoded = design_.encodeKnown({&observation, 1});
    Eigen::VectorXd terms = Eigen::VectorXd::Ones(1 + encoded.size());
    terms.tail(encoded.size()) = encoded.row(0).cast<double>().transpose();
    return terms;
}

Eigen::VectorXd ReferenceModel::centred(const Profile& person) const {
    return (person.measures - centre_.row(0)).cast<double>().transpose();
}

void ReferenceModel::measureExtremes(const std::vector<Profile>& people) {
    const int count = static_cast<int>(people.size());
    const int step = (count + kMostExtremes - 1) / kMostExtremes;
    extremes_.assign(count, kUnknown);
    parallelFor((count + step - 1) / step, [&](int index) {
        const int member = index * step;
        const Eigen::VectorXd terms = termsOf(people[member].covariates);
        ReferenceSums others = sums_;
        others.add(terms, centred(people[member]), -1);
        extremes_[member] = largestDeviation(others.deviations(terms, centred(people[member])));
    });
    if (sites_.size() < kFewestReferenceSites) {
        return;
    }
    extremesAcrossSites_.assign(count, kUnknown);
    parallelFor(static_cast<int>(sites_.size()), [&](int site) {
        ReferenceSums others = sums_;
        for (const Profile& one : people) {
            if (one.covariates.site == sites_[site]) {
                others.add(termsOf(one.covariates), centred(one), -1);
            }
        }
        for (int member = 0; member < count; member += step) {
            if (Covariates own = people[member].covariates; std::exchange(own.site, {}) == sites_[site]) {
                extremesAcrossSites_[member] =
                    largestDeviation(others.deviations(termsOf(own), centred(people[member])));
            }
        }
    });
}

Deviations ReferenceModel::deviations(const Profile& person, const std::optional<Member>& leftOut) const {
    const Covariates& own = person.covariates;
    ReferenceSums others = sums_;
    if (leftOut) {
        others.add(termsOf(leftOut->profile.covariates), centred(leftOut->profile), -1);
    }
    Deviations result{others.deviations(termsOf(own), centred(person))};
    for (const auto& [name, alone] :
         {std::pair("age", Covariates{.age = own.age}), std::pair("sex", Covariates{.sex = own.sex}),
          std::pair("motion", Covariates{.motion = own.motion}), std::pair("site", Covariates{.site = own.site})}) {
        const Eigen::ArrayXd terms = termsOf(alone);
        if (terms.isFinite().count() > 1) {
            result.adjustedFor.emplace_back(name);
        }
        if ((alone.age || alone.motion) && (terms.abs() > kFurthestCovariate).any()) {
            result.outOfRange.emplace_back(name);
        }
    }
    const bool foreign = !own.site.empty() && !sites_.empty() && !std::ranges::binary_search(sites_, own.site);
    const bool across = foreign || (own.site.empty() && !extremesAcrossSites_.empty());
    std::vector<double> extremes = across ? extremesAcrossSites_ : extremes_;
    if (leftOut && !extremes.empty()) {
        extremes[leftOut->place] = kUnknown;
    }
    std::erase_if(extremes, [](double extreme) { return std::isnan(extreme); });
    for (const float z : result.z) {
        const auto larger = std::ranges::count_if(extremes, [&](double extreme) { return extreme >= std::abs(z); });
        result.familyP.push_back(std::isnan(z) || extremes.empty()
                                     ? kUnknown
                                     : static_cast<double>(larger + 1) / static_cast<double>(extremes.size() + 1));
    }
    return result;
}

Record ReferenceModel::record() const {
    return {{{"members", members_},
             {"sites", sites_},
             {"design", Records{design_.record()}},
             {"centre", centre_},
             {"sums", Records{sums_.record()}},
             {"extremes", extremes_},
             {"extremes-across-sites", extremesAcrossSites_}}};
}

}  // namespace cohortex
