#pragma once

#include "ui/state/cohort_editor.h"
#include "ui/state/source_editor.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace cohortex {

/// What is to be predicted, which group is the positive one, new columns, and the filters.
class ChoicesBar : public QWidget {
public:
    explicit ChoicesBar(CohortEditor& editor);

private:
    QPushButton* makeNewColumnButton();
    void askForScoreGroups();
    void askForTable();
    void askForFilter();
    void chooseColumn(const std::string& column);
    void chooseReading();
    void showReading(const Cohort& analysed);
    void showChoices();
    void showFilters(const Selection& selection);

    CohortEditor& editor_;
    SourceEditor source_;
    QComboBox* label_;
    QComboBox* reading_;
    QDoubleSpinBox* cut_;
    QLabel* positiveTitle_;
    QComboBox* positive_;
    QHBoxLayout* filters_;
    QPushButton* addFilter_;
    QPushButton* everyone_;
};

}  // namespace cohortex
