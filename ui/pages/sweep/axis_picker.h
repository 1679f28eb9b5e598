#pragma once

#include "engine/analysis/study/study_plan.h"

#include <QWidget>
#include <optional>

class QComboBox;
class QLineEdit;

namespace cohortex {

class RangeSlider;

/// A parameter and its values, which are dragged or typed. Its parts are NAME + "Parameter", "Range" and "Values".
class AxisPicker : public QWidget {
    Q_OBJECT

public:
    /// `none` titles the choice of no parameter; empty offers no such choice.
    AxisPicker(const QString& label, const QString& name, const QString& none);

    /// Throws UsageError if the typed values do not suit the parameter.
    std::optional<SweepAxis> axis() const;
    void setAxis(const std::optional<SweepAxis>& axis);

signals:
    void edited();

private:
    std::string parameter() const;
    void chooseParameter();
    void showRun(int first, int last);
    void placeHandles();

    QComboBox* parameterBox_;
    RangeSlider* slider_;
    QLineEdit* values_;
    std::vector<std::string> stops_;  ///< The value at each position of the slider.
};

}  // namespace cohortex
