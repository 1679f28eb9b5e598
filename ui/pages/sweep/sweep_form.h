#pragma once

#include "ui/state/workspace.h"

#include <QWidget>
#include <optional>

class QComboBox;
class QLabel;
class QSpinBox;

namespace cohortex {

class AxisPicker;
class Card;

/// What to sweep: presets, one or two parameters, the methods, and what it would cost.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(Workspace& workspace);

    /// The Train page's plan with the form's choices; empty while the form shows why they will not do.
    const std::optional<StudyPlan>& plan() const { return plan_; }
    void showPlan(const StudyPlan& plan);

signals:
    void changed();
    void presetChosen();

private:
    Card* presetsCard();
    Card* methodsCard();
    void showChoices(const std::vector<std::string>& methods, const std::vector<SweepAxis>& axes);
    StudyPlan readPlan() const;
    void refresh();

    Workspace& workspace_;
    AxisPicker* firstAxis_;
    AxisPicker* secondAxis_;
    QComboBox* method_;
    QComboBox* rival_;
    QSpinBox* repeats_;
    QLabel* cost_;
    std::optional<StudyPlan> plan_;
    BackgroundTask estimating_;
};

}  // namespace cohortex
