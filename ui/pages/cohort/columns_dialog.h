#pragma once

#include "engine/cohort/column_meaning.h"
#include "ui/state/cohort_editor.h"
#include "ui/state/source_editor.h"

#include <QDialog>
#include <utility>
#include <vector>

class QComboBox;

namespace cohortex {

class TextTable;

/// Shows what each column of the subject table is taken for, and lets the user change that.
class ColumnsDialog : public QDialog {
public:
    ColumnsDialog(CohortEditor& editor, SourceEditor& source, QWidget* parent);

private:
    QLayout* makeRoleBoxes(SourceEditor& source);
    void refresh();
    void list(const std::vector<ColumnMeaning>& columns);
    QWidget* kindBox(const ColumnMeaning& column);
    QWidget* removeButton(const NewColumn& column);

    CohortEditor& editor_;
    BackgroundTask task_;
    TextTable* table_;
    std::vector<std::pair<QComboBox*, std::string Source::*>> roles_;
};

}  // namespace cohortex
