#include "ui/widgets/number_slider.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QSlider>
#include <cmath>

namespace cohortex {

NumberSlider::NumberSlider(const QString& label, const QString& name, double minimum, double maximum, int decimals)
    : stepsPerUnit_(std::pow(10, decimals)), slider_(new QSlider(Qt::Horizontal)), box_(new QDoubleSpinBox) {
    setObjectName(name);
    setFocusProxy(slider_);
    slider_->setObjectName(name + "Slider");
    slider_->setAccessibleName(label);
    box_->setObjectName(name + "Box");
    box_->setAccessibleName(label);
    box_->setDecimals(decimals);
    box_->setSingleStep(1 / stepsPerUnit_);
    box_->setKeyboardTracking(false);
    box_->setAlignment(Qt::AlignRight);
    box_->setMinimumWidth(fontMetrics().horizontalAdvance("0") * 7);
    setRange(minimum, maximum);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(slider_, 1);
    row->addWidget(box_);

    const auto edit = [this](double number) {
        setValue(number);
        emit edited(value());
    };
    connect(slider_, &QSlider::valueChanged, this, [this, edit](int steps) { edit(steps / stepsPerUnit_); });
    connect(box_, &QDoubleSpinBox::valueChanged, this, edit);
}

double NumberSlider::value() const {
    return box_->value();
}

void NumberSlider::setValue(double value) {
    const QSignalBlocker sliderBlocker(slider_);
    const QSignalBlocker boxBlocker(box_);
    slider_->setValue(qRound(value * stepsPerUnit_));
    box_->setValue(value);
}

void NumberSlider::setRange(double minimum, double maximum) {
    const QSignalBlocker sliderBlocker(slider_);
    const QSignalBlocker boxBlocker(box_);
    slider_->setRange(qRound(minimum * stepsPerUnit_), qRound(maximum * stepsPerUnit_));
    slider_->setPageStep(std::max(1, (slider_->maximum() - slider_->minimum()) / 10));
    box_->setRange(minimum, maximum);
}

}  // namespace cohortex
