#pragma once

#include "engine/cohort/cohort.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QListWidget;
class QPushButton;

namespace cohortex {

/// Asks for a column, and for the values or the range of it to keep.
class FilterDialog : public QDialog {
public:
    FilterDialog(CohortPtr cohort, QWidget* parent);

    /// As in Selection::where; empty while nothing is chosen.
    std::optional<Condition> condition() const;

private:
    void showColumn();

    CohortPtr cohort_;
    QComboBox* column_;
    QListWidget* values_;
    QWidget* valueList_ = nullptr;  ///< The values, with their search.
    QWidget* range_;
    QDoubleSpinBox* from_;
    QDoubleSpinBox* to_;
    QPushButton* apply_;
};

}  // namespace cohortex
