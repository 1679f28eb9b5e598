#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace cohortex {

/// A slider with a number box. Its parts are named NAME + "Slider" and NAME + "Box".
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    NumberSlider(const QString& label, const QString& name, double minimum, double maximum, int decimals = 0);

    double value() const;

    /// These two do not emit `edited`.
    void setValue(double value);
    void setRange(double minimum, double maximum);

signals:
    void edited(double value);

private:
    double stepsPerUnit_;
    QSlider* slider_;
    QDoubleSpinBox* box_;
};

}  // namespace cohortex
