#include "engine/store/models/saved_model.h"

namespace cohortex {

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job, const Settings& communities) {
    return {trainPredictor(cohort, plan, job, communities), scanReadingOf(cohort)};
}

Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths, const Recipe& given,
                    const Job& job) {
    return importNewScans(paths, *model.predictor.atlas, model.reading, given, Labels::Ignored, job);
}

}  // namespace cohortex
