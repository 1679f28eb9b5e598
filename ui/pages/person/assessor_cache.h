#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "engine/core/memo.h"
#include "engine/store/models/saved_model.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// What is the same for everybody whom one model assesses.
struct PreparedModel {
    PreparedModel(SavedModelPtr saved, const Job& job);

    SavedModelPtr model;
    Assessor assessor;
    Scene canvas;
};

struct AssessedPerson {
    std::shared_ptr<const PreparedModel> prepared;
    Assessment person;

    const Assessor& assessor() const { return prepared->assessor; }
    const Predictor& predictor() const { return prepared->assessor.predictor(); }
};

using AssessedPtr = std::shared_ptr<const AssessedPerson>;

/// Assesses people, and prepares each model for that only once. Copies share what is prepared. It is no work for the
/// window's thread.
class AssessorCache {
public:
    std::vector<AssessedPtr> assess(const SavedModelPtr& model, std::vector<Subject> people, bool sameScanner,
                                    const Job& job) const;

private:
    std::shared_ptr<Memo> prepared_ = std::make_shared<Memo>();
};

}  // namespace cohortex
