#pragma once

#include "ui/widgets/controls.h"

#include <vector>

class QCheckBox;

namespace cohortex {

class Workspace;

/// Chooses the plan's methods, by preset or one by one.
class MethodCard : public Card {
public:
    explicit MethodCard(Workspace& workspace);

private:
    QWidget* makeTicks();
    /// Those that can predict the cohort's target.
    std::vector<std::string> suited(std::vector<std::string> methods) const;
    void setMethods(std::vector<std::string> methods);
    void showPlan();

    Workspace& workspace_;
    QComboBox* presets_;
    QLabel* description_;
    std::vector<QCheckBox*> ticks_;  ///< In the order of methodTable().
};

}  // namespace cohortex
