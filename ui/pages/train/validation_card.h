#pragma once

#include "engine/analysis/study/study_plan.h"
#include "ui/widgets/controls.h"

#include <functional>

class QCheckBox;
class QSpinBox;

namespace cohortex {

class Workspace;

/// How the plan tests its methods: the splits, the nested search and the permutation test.
class ValidationCard : public Card {
public:
    explicit ValidationCard(Workspace& workspace);

private:
    QSpinBox* addNumber(const QString& label, const QString& name, int minimum, int maximum, const QString& help);
    void change(const std::function<void(StudyPlan&)>& edit);
    void showPlan();

    Workspace& workspace_;
    QFormLayout* form_;
    QComboBox* scheme_;
    QSpinBox* testShare_;
    QSpinBox* folds_;
    QSpinBox* repeats_;
    QSpinBox* permutations_;
    QSpinBox* seed_;
    QCheckBox* tune_;
};

}  // namespace cohortex
