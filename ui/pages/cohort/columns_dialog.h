#pragma once

#include "engine/cohort/column_meaning.h"
#include "ui/state/cohort_editor.h"

#include <QDialog>

namespace cohortex {

class TextTable;

/// Shows what each column of the subject table is taken for, and lets numbers be taken as classes or as a quantity.
class ColumnsDialog : public QDialog {
public:
    ColumnsDialog(CohortEditor& editor, QWidget* parent);

private:
    void refresh();
    void list(const std::vector<ColumnMeaning>& columns);
    QWidget* kindBox(const ColumnMeaning& column);

    CohortEditor& editor_;
    BackgroundTask task_;
    TextTable* table_;
};

}  // namespace cohortex
