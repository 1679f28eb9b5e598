#include "engine/analysis/prediction/trained_covariates.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/covariate_coding.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/descriptives.h"

namespace cohortex {

std::string TrainedCovariate::spelling(const std::string& name) const {
    for (const Texts* names : {&classes, &titles}) {
        if (const auto found = std::ranges::find(*names, valueKey(name), valueKey); found != names->end()) {
            return classes[found - names->begin()];
        }
    }
    return name;
}

std::string TrainedCovariate::titleOf(const std::string& name) const {
    const auto found = std::ranges::find(classes, name);
    return found == classes.end() ? plainValue(name) : titles[found - classes.begin()];
}

TrainedCovariates trainedCovariatesOf(const Cohort& cohort) {
    const std::vector<int> units = numbered(convertAll(cohort.subjects, &Subject::unit));
    TrainedCovariates trained;
    for (const Variable& variable : variablesOf(convertAll(cohort.subjects, &Subject::observation))) {
        // The name of a class of one or two is those people's own value.
        const std::vector<int> shared = indicesWhere(std::ssize(variable.classes), [&](int index) {
            const auto members = indicesWhere(cohort.size(), [&](int row) { return variable.values[row] == index; });
            return distinctCount(itemsAt(units, members)) >= CovariateCoding::kFewestPeople;
        });
        if (shared.empty() && !variable.isQuantity()) {
            continue;
        }
        TrainedCovariate& one = trained.emplace_back(variable.key, itemsAt(variable.classes, shared),
                                                     itemsAt(variable.classTitles, shared));
        if (variable.key == kSex) {
            one.titles = convertAll(one.classes, [&](const std::string& cell) { return shortSexTitle(cohort, cell); });
        }
        if (variable.isQuantity() && variable.varies()) {
            one.range = roundedRange(variable.values);
        }
    }
    return trained;
}

void readCovariatesAs(const TrainedCovariates& trained, Cohort& cohort) {
    TargetChoice& target = cohort.recipe.target;
    for (const TrainedCovariate& one : trained) {
        if (const auto column =
                one.key.role == Role::Column ? findColumn(cohort.columns, one.key.column) : std::nullopt) {
            const std::string& name = cohort.columns[*column];
            for (Texts* names : {&target.covariates, &target.classColumns, &target.numberColumns}) {
                std::erase_if(*names, [&](const std::string& other) { return nameKey(other) == nameKey(name); });
            }
            target.covariates.push_back(name);
            (one.classes.empty() ? target.numberColumns : target.classColumns).push_back(name);
        }
    }
    std::vector<Note> earlier = std::exchange(cohort.notes, {});
    assignCovariates(cohort);
    std::ranges::copy_if(cohort.notes, std::back_inserter(earlier),
                         [&](const Note& note) { return !contains(earlier, note); });
    cohort.notes = std::move(earlier);
}

Covariates spelledAs(const TrainedCovariates& trained, const Covariates& given) {
    Covariates spelled;
    for (const auto& entry : given.values()) {
        const auto& [key, value] = entry;
        const auto same = std::ranges::find_if(trained, [&](const TrainedCovariate& one) {
            return one.key.role == entry.first.role && nameKey(one.key.column) == nameKey(entry.first.column);
        });
        const auto* name = std::get_if<std::string>(&value);
        if (same == trained.end()) {
            spelled.set(key, value);
        } else {
            spelled.set(same->key, name == nullptr ? value : same->spelling(key == kSex ? sexLetter(*name) : *name));
        }
    }
    return spelled;
}

OutOfRange outOfRange(const TrainedCovariates& trained, const Observation& observation) {
    OutOfRange outside;
    for (const TrainedCovariate& one : trained) {
        const std::string& name = observation.covariates.className(one.key);
        if (one.key != kSite && !name.empty() && !one.classes.empty() && !contains(one.classes, name)) {
            outside.phrases.push_back(fmt::format("{} is {}, where training had {}", one.key.title(), plainValue(name),
                                                  shortList(one.titles)));
        }
        const double value = observation.number(one.key);
        const auto [least, most] = one.range;
        if (const double beyond = std::max(least - value, value - most); beyond > 0) {
            outside.phrases.push_back(
                fmt::format("{} is {:.4g}, where training had {:.4g} to {:.4g}", one.key.title(), value, least, most));
            outside.far = outside.far || beyond > (most - least) / 2;
        }
    }
    return outside;
}

}  // namespace cohortex
