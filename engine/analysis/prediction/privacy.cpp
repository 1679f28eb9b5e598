#include "engine/analysis/prediction/privacy.h"

#include "engine/cohort/columns.h"
#include "engine/core/text.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

bool comparesWithEachSubject(const std::string& method, const Settings& settings) {
    const Method& found = findMethod(method);
    const Settings resolved = found.resolve(settings);
    const LayerSettings layers(resolved);
    return found.heeds("dimension") || (found.family->learnsGraphFilters &&
                                        (!layers.pooled || layers.siteInput || ruleOf(resolved) != Rule::GroupMean));
}

void requireShareable(const std::string& method, const Settings& settings, const Sharing& sharing) {
    if (!sharing.scans && comparesWithEachSubject(method, settings)) {
        throw UsageError("With these settings {} scores a person by comparing their brain with each training "
                         "subject's, so its model would identify them. Add --keep-scans to save it all the same, or "
                         "choose hs-gcn or linear as they come.",
                         method);
    }
    if (!sharing.scans && !sharing.columns.empty()) {
        throw UsageError("--keep-column goes with --keep-scans.");
    }
}

Predictor sharedForm(Predictor predictor, const Sharing& sharing) {
    requireShareable(predictor.method, predictor.settings, sharing);
    if (!sharing.scans || !predictor.people) {
        predictor.people.reset();
        predictor.marks.unlink();
        return predictor;
    }
    TrainingPeople& people = *predictor.people;
    const std::vector<int> kept = convertAll(sharing.columns, [&](const std::string& name) {
        const auto column = findColumn(people.columns, name);
        if (!column) {
            throw UsageError("'{}' cannot be kept. A model keeps columns of numbers, and never dates or identifiers. "
                             "Here they are: {}.",
                             name, people.columns.empty() ? "none" : shortList(people.columns, 20));
        }
        return *column;
    });
    people.columns = itemsAt(people.columns, kept);
    for (int number = 1; Subject & subject : people.subjects) {
        subject.attributes = itemsAt(subject.attributes, kept);
        for (const TrainedCovariate& covariate : predictor.covariates) {
            if (covariate.key.role == Role::Column && !contains(people.columns, covariate.key.column)) {
                subject.observation.covariates.erase(covariate.key);
            }
        }
        if (!sharing.ids) {
            subject.id = subject.identity.person.name = fmt::format("known-{}", number++);
        }
    }
    return predictor;
}

std::string sharingText(const Predictor& predictor, const Sharing& sharing) {
    if (!sharing.scans) {
        return "The file holds no ID and no single person's values. Its salted hashes tell whoever has an ID or a scan "
               "whether it was trained on, and nothing more.";
    }
    Texts held;
    if (sharing.ids) {
        held.emplace_back("ID");
    }
    held.push_back(predictor.continuous ? fmt::format("'{}'", predictor.targetName) : "group");
    for (const TrainedCovariate& covariate : predictor.covariates) {
        if (covariate.key.role != Role::Column) {
            held.push_back(covariate.key.title());
        }
    }
    append(held, convertAll(sharing.columns, [](const std::string& name) { return fmt::format("'{}'", name); }));
    return fmt::format("The file holds every training subject's connectome, which identifies its owner, with their {}. "
                       "Share it only as you would share the cohort.",
                       spokenList(held));
}

}  // namespace cohortex
