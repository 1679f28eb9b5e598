#include "ui/pages/person/judge.h"

#include "ui/figures/brain/person_scenes.h"

namespace cohortex {

std::vector<JudgedPtr> Judge::operator()(const SavedModelPtr& model, const Cohort& people, const Job& job) const {
    // Holding the model keeps its address from standing for another.
    const auto held = courts_->get(fmt::format("{}", fmt::ptr(model.get())), [&] {
        return std::pair(model, Court{Assessor(model->predictor, job), personCanvas(model->predictor)});
    });
    const std::shared_ptr<const Court> court(held, &held->second);
    return convertAll(court->assessor.assess(people, job),
                      [&](const Assessment& one) { return std::make_shared<const Judged>(court, one); });
}

std::vector<JudgedPtr> Judge::operator()(const SavedModelPtr& model, std::vector<Subject> people,
                                         const Job& job) const {
    Cohort cohort = model->predictor.averageBrain();
    cohort.subjects = std::move(people);
    return (*this)(model, cohort, job);
}

}  // namespace cohortex
