#pragma once

#include "ui/pages/cohort/cohort_panel.h"
#include "ui/pages/cohort/subject_model.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QSortFilterProxyModel;
class QTableView;

namespace cohortex {

/// The subjects, to sort, search, tick and select.
class SubjectList : public CohortPanel {
public:
    explicit SubjectList(CohortEditor& editor);

private:
    void showCohort(const CohortPtr& cohort) override;
    void fitColumns();
    void showSelectedSubject();
    void excludeListed();

    CohortEditor& editor_;
    SubjectModel model_;
    BackgroundTask checking_;
    QSortFilterProxyModel* listed_;
    QLineEdit* search_;
    QPushButton* excludeListed_;
    QTableView* table_;
    QLabel* counts_;
};

}  // namespace cohortex
