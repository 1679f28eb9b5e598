#pragma once

#include "engine/store/tables/validation_tables.h"
#include "ui/state/workspace.h"

#include <QDialog>

namespace cohortex {

class Banner;
class Plot;
class TextTable;

/// Tests a saved model on the open cohort, and shows how it did.
class ValidationDialog : public QDialog {
public:
    ValidationDialog(Workspace& workspace, SavedModelPtr model, QWidget* parent);

private:
    void validate();
    void showValidation(const Validation& validation);
    void exportFolder();

    Workspace& workspace_;
    SavedModelPtr model_;
    Correspondence answers_;
    Recipe reading_;  ///< The answers to questions on the scans.
    std::optional<Validation> validation_;
    BackgroundTask task_;
    Banner* verdict_;
    Banner* cautions_;
    TextTable* metrics_;
    Plot* curve_;
    Plot* calibration_;
    Plot* sites_;
    QPushButton* export_;
};

}  // namespace cohortex
