#include "engine/analysis/visits/usual_change.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/columns.h"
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
    if (reference_.size() >= kFewestForUsualChange) {
        model_.emplace(itemsAt(profiles_, reference_));
    }
}

Deviations UsualChange::of(int person) const {
    if (!model_) {
        return {};
    }
    const auto relative = std::ranges::find(reference_, cohort_->subjects[person].unit,
                                            [&](int member) { return cohort_->subjects[member].unit; });
    return model_->deviations(profiles_[person],
                              relative == reference_.end() ? std::nullopt : std::optional(profiles_[*relative]),
                              NormativeModel::Ranks::Interpolated);
}

std::string UsualChange::referenceTitle() const {
    return fmt::format("the {} people {}", reference_.size(),
                       group_ ? "in " + groupHeading(cohort_->groups[*group_]) : "of the cohort");
}

std::string UsualChange::sentence(const Deviations& deviations) const {
    if (deviations.z.size() == 0) {
        return fmt::format("There are too few in {} to say what change is usual.", referenceTitle());
    }
    if (reference_.size() < NormativeModel::kFewestPeople) {
        return fmt::format("The change is compared with that of {}. To tell an unusual one from chance takes {} of "
                           "them, so nothing is flagged.",
                           referenceTitle(), NormativeModel::kFewestPeople);
    }
    const std::vector<int> flagged = deviations.flagged();
    if (flagged.empty()) {
        return fmt::format(
            "No region or pair of networks changed more than is usual among {}, after correction for {} tests.",
            referenceTitle(), items_.size());
    }
    return fmt::format("{} changed more than is usual among {}, after correction for {} tests; most of all {}.",
                       countOf(flagged.size(), "region or pair of networks", "regions or pairs of networks"),
                       referenceTitle(), items_.size(), measures_.title(items_[flagged.front()]));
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
