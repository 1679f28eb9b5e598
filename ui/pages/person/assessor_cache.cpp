#include "ui/pages/person/assessor_cache.h"

#include "ui/figures/brain/person_scenes.h"

namespace cohortex {

PreparedModel::PreparedModel(SavedModelPtr saved, const Job& job)
    : model(std::move(saved)), assessor(model->predictor, job), canvas(personCanvas(model->predictor)) {}

std::vector<AssessedPtr> AssessorCache::assess(const SavedModelPtr& model, std::vector<Subject> people,
                                               bool sameScanner, const Job& job) const {
    // What is prepared holds the model, which keeps its address from standing for another.
    const auto prepared = *prepared_->get(fmt::format("{}", fmt::ptr(model.get())),
                                          [&] { return std::make_shared<const PreparedModel>(model, job); });
    Cohort cohort = model->predictor.averageBrain();
    cohort.subjects = std::move(people);
    return convertAll(prepared->assessor.assess(
                          cohort, [=](const Subject&) { return sameScanner; }, job),
                      [&](const Assessment& one) { return std::make_shared<const AssessedPerson>(prepared, one); });
}

}  // namespace cohortex
