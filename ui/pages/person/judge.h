#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "engine/store/models/saved_model.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// What is the same for everybody whom one model judges.
struct Court {
    Assessor assessor;
    Scene canvas;
};

struct Judged {
    std::shared_ptr<const Court> court;
    Assessment person;

    const Assessor& assessor() const { return court->assessor; }
    const Predictor& predictor() const { return court->assessor.predictor(); }
};

using JudgedPtr = std::shared_ptr<const Judged>;

/// Assesses people, and prepares each model for that only once. Copies share what is prepared. It is no work for the
/// window's thread.
class Judge {
public:
    std::vector<JudgedPtr> operator()(const SavedModelPtr& model, const Cohort& people, const Job& job) const;
    std::vector<JudgedPtr> operator()(const SavedModelPtr& model, std::vector<Subject> people, const Job& job) const;

private:
    std::shared_ptr<Memo> courts_ = std::make_shared<Memo>();
};

}  // namespace cohortex
