#include "engine/analysis/visits/usual_change.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/combined_scans.h"
#include "engine/cohort/follow_up.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"

namespace cohortex {
namespace {

/// Fewer give no deviation worth showing.
constexpr std::size_t kFewestForUsualChange = 6;

/// Empty for everybody.
std::optional<int> referenceArm(const Cohort& cohort) {
    if (cohort.hasContinuousTarget() || cohort.groupCount() < 2) {
        return std::nullopt;
    }
    if (const auto named = std::ranges::find_if(cohort.groups, namesControls); named != cohort.groups.end()) {
        return static_cast<int>(named - cohort.groups.begin());
    }
    return cohort.groupCount() == 2 ? std::optional(1 - cohort.positiveGroup) : std::nullopt;
}

}  // namespace

UsualChange::UsualChange(CohortPtr change)
    : cohort_(std::move(change)), measures_(cohort_, TestedValues::FisherZ), items_(profileItems(measures_)),
      profiles_(profilesOf(*cohort_)), group_(referenceArm(*cohort_)) {
    const auto members =
        indicesWhere(cohort_->size(), [&](int person) { return !group_ || cohort_->subjects[person].group == group_; });
    for (const std::vector<int>& family :
         groupedBy(members, [&](int person) { return cohort_->subjects[person].unit; })) {
        reference_.push_back(family.front());
    }
    std::vector<std::vector<Profile>> byVisit;
    if (analysesSlope(*cohort_)) {
        const std::vector<Profile> all = profilesOf(everyVisit(*cohort_));
        for (auto first = all.begin(); const Subject& person : cohort_->subjects) {
            first += std::ssize(byVisit.emplace_back(first, first + std::ssize(person.observation.scan->visits)));
        }
    }
    for (int person = 0; person < cohort_->size(); ++person) {
        if (const std::vector<int> visits = visitsOf(person); !yardsticks_.contains(visits)) {
            yardsticks_.emplace(visits, yardstickOver(visits, byVisit));
        }
    }
}

std::vector<int> UsualChange::visitsOf(int person) const {
    return convertAll(cohort_->subjects[person].observation.scan->visits, &VisitScan::visit);
}

Profile UsualChange::withEqualNoise(Profile profile, const std::vector<VisitScan>& visits) const {
    if (analysesSlope(*cohort_)) {
        const std::vector<double> weights = convertAll(visits, &VisitScan::weight);
        profile.measures /= static_cast<float>(Eigen::VectorXd::Map(weights.data(), std::ssize(weights)).norm());
        for (const VariableKey& key : {kMissedVisits, kTimeBetweenScans}) {
            profile.covariates.erase(key);
        }
    }
    return profile;
}

UsualChange::Yardstick UsualChange::yardstickOver(const std::vector<int>& visits,
                                                  const std::vector<std::vector<Profile>>& byVisit) const {
    Yardstick yardstick;
    for (const int member : reference_) {
        const std::vector<int> own = visitsOf(member);
        if (!contains(own, visits.front()) || !contains(own, visits.back())) {
            continue;
        }
        const auto places = indicesWhere(std::ssize(own), [&](int place) { return contains(visits, own[place]); });
        std::vector<VisitScan> shared = itemsAt(cohort_->subjects[member].observation.scan->visits, places);
        Profile profile = profiles_[member];
        if (shared.size() < own.size()) {
            weighVisits(shared);
            profile.measures.setZero();
            for (std::size_t one = 0; one < shared.size(); ++one) {
                profile.measures += static_cast<float>(shared[one].weight) * byVisit[member][places[one]].measures;
            }
        }
        yardstick.members.push_back(member);
        yardstick.profiles.push_back(withEqualNoise(std::move(profile), shared));
    }
    if (yardstick.members.size() >= kFewestForUsualChange) {
        yardstick.model.emplace(yardstick.profiles);
    }
    return yardstick;
}

Deviations UsualChange::of(int person) const {
    const auto& [members, profiles, model] = yardsticks_.at(visitsOf(person));
    if (!model) {
        return {};
    }
    const Subject& own = cohort_->subjects[person];
    const auto relative =
        std::ranges::find(members, own.unit, [&](int member) { return cohort_->subjects[member].unit; });
    return model->deviations(withEqualNoise(profiles_[person], own.observation.scan->visits),
                             relative == members.end() ? std::nullopt
                                                       : std::optional(profiles[relative - members.begin()]),
                             NormativeModel::Ranks::Interpolated);
}

std::string UsualChange::titleOf(const std::vector<int>& members) const {
    return fmt::format("the {} people {}{}", members.size(),
                       group_ ? "in " + groupHeading(cohort_->groups[*group_]) : "of the cohort",
                       members.size() < reference_.size() ? " who were followed as long" : "");
}

std::string UsualChange::summary() const {
    const auto hasTooFew = [&](int person) {
        return yardsticks_.at(visitsOf(person)).members.size() < NormativeModel::kFewestPeople;
    };
    std::string text =
        fmt::format("changes.csv compares {} of each person with that of {}{}.", visitPhrase(*cohort_),
                    titleOf(reference_), yardsticks_.size() > 1 ? ", as far as they were followed as long" : "");
    if (const auto people = indicesWhere(cohort_->size(), hasTooFew); !people.empty()) {
        text += fmt::format(" That is too few for a flag, which takes {}, in {} of the {} cases.",
                            NormativeModel::kFewestPeople, people.size(), cohort_->size());
    }
    return text;
}

std::string UsualChange::sentence(int person) const {
    const std::vector<int>& members = yardsticks_.at(visitsOf(person)).members;
    const std::string reference = titleOf(members);
    const Deviations deviations = of(person);
    if (deviations.z.size() == 0) {
        return fmt::format("There are too few in {} to say what change is usual.", reference);
    }
    if (members.size() < NormativeModel::kFewestPeople) {
        return fmt::format("The change is compared with that of {}. To tell an unusual one from chance takes {} of "
                           "them, so nothing is flagged.",
                           reference, NormativeModel::kFewestPeople);
    }
    const std::vector<int> flagged = deviations.flagged();
    if (flagged.empty()) {
        return fmt::format(
            "No region or pair of networks changed more than is usual among {}, after correction for {} tests.",
            reference, items_.size());
    }
    return fmt::format("{} changed more than is usual among {}, after correction for {} tests; most of all {}.",
                       countOf(flagged.size(), "region or pair of networks", "regions or pairs of networks"), reference,
                       items_.size(), measures_.title(items_[flagged.front()]));
}

Table UsualChange::table(const std::vector<int>& people) const {
    Table table{
        .columns = {{"id"},
                    {"level"},
                    {"name", "Region or networks"},
                    {"change", "Change", analysesSlope(*cohort_) ? 4 : 3},
                    {"z", "z", 1, "In standard deviations of the usual change, given the covariates."},
                    {"p_fwe", "p (corrected)", 2, "The share of the reference who have a larger deviation anywhere."}},
        .simulated = cohort_->simulated};
    for (const int person : people) {
        const Deviations deviations = of(person);
        for (const int place : deviations.ranked()) {
            table.rows.push_back({cohort_->subjects[person].id,
                                  items_[place].level == FindingLevel::Regions ? "region" : "network_pair",
                                  measures_.label(items_[place]), double{profiles_[person].measures[place]},
                                  double{deviations.z[place]}, deviations.familyP[place]});
        }
    }
    return table;
}

Table scoresByVisit(const Cohort& change, int person) {
    Texts scores = change.columns;
    std::erase_if(scores, [&](const std::string& name) { return visitsOfColumn(change.columns, name).empty(); });
    const Texts visits = scores.empty() ? change.visitSummary->visits : visitsOfColumn(change.columns, scores.front());
    Texts titles{"Column"};
    append(titles, visits);
    Table table = Table::titled(titles);
    for (const std::string& name : scores) {
        auto& row = table.rows.emplace_back(1, name);
        for (const std::string& visit : visits) {
            const std::optional<int> column = findColumn(change.columns, fmt::format("{}@{}", name, visit));
            row.emplace_back(column ? change.subjects[person].attributes[*column] : "");
        }
    }
    return table;
}

}  // namespace cohortex
