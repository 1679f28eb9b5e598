#pragma once

#include "ui/state/cohort_editor.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QPushButton;

namespace cohortex {

/// Where the groups come from, which of them is the positive one, and the filters.
class ChoicesBar : public QWidget {
public:
    explicit ChoicesBar(CohortEditor& editor);

private:
    void askForFilter();
    void showChoices();
    void showFilters(const Selection& selection);

    CohortEditor& editor_;
    QComboBox* label_;
    QComboBox* positive_;
    QHBoxLayout* filters_;
    QPushButton* addFilter_;
    QPushButton* everyone_;
};

}  // namespace cohortex
