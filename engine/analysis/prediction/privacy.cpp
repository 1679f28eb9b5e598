#include "engine/analysis/prediction/privacy.h"

#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

bool comparesWholeBrains(const std::string& method, const Settings& settings) {
    const Method& found = findMethod(method);
    return found.heeds("dimension") ||
           (found.family->learnsGraphFilters && !LayerSettings(found.resolve(settings)).pooled);
}

void requireShareable(const std::string& method, const Settings& settings, Sharing sharing) {
    if (!sharing.scans && comparesWholeBrains(method, settings)) {
        throw UsageError("{} scores a person by comparing their brain with each training subject's, so its model would "
                         "identify them. Add --keep-scans to save it all the same, or choose hs-gcn or linear.",
                         method);
    }
}

Predictor sharedForm(Predictor predictor, Sharing sharing) {
    requireShareable(predictor.method, predictor.settings, sharing);
    if (!sharing.scans) {
        predictor.kept.reset();
    }
    if (sharing.ids) {
        return predictor;
    }
    for (int known = 0; known < predictor.knownIds.size(); ++known) {
        predictor.knownIds[known] = fmt::format("known-{}", known + 1);
    }
    predictor.knownPeople.clear();
    // A column of numbers may be another ID.
    if (predictor.kept) {
        predictor.kept->columns.clear();
        for (Subject& subject : predictor.kept->subjects) {
            subject.attributes.clear();
        }
    }
    return predictor;
}

std::string sharingText(Sharing sharing) {
    const char* names = sharing.ids ? "IDs, groups or scores," : "groups or scores, under numbers in place of IDs,";
    return sharing.scans
               ? fmt::format("The file holds every training subject's connectome, which identifies its owner, with "
                             "their {} ages, sexes and sites. Share it only as you would share the cohort.",
                             names)
               : fmt::format("The file holds nobody's connectome. It holds the training subjects' {} their sites, and "
                             "the few numbers that the model made of each.",
                             names);
}

}  // namespace cohortex
