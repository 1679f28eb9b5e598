#include "ui/pages/sweep/axis_picker.h"

#include "engine/core/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/range_slider.h"
#include "ui/widgets/search_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <cmath>
#include <fmt/ranges.h>
#include <span>

namespace cohortex {
namespace {

constexpr int kFirstRunLength = 4;

/// Every value of a short range, tens for a longer one, and 1, 2, 5, 10 ... for one that spans powers of ten.
std::vector<std::string> sliderStops(const Parameter& parameter) {
    if (parameter.kind == ParameterKind::Choice) {
        return parameter.choices;
    }
    const bool whole = parameter.kind == ParameterKind::Integer;
    std::vector<double> numbers{parameter.minimum};
    if (parameter.maximum <= 200 && (whole || parameter.maximum < 1)) {
        const double step = !whole ? 0.1 : (parameter.maximum <= 20 ? 1 : (parameter.maximum <= 100 ? 5 : 10));
        for (int count = 1; count <= std::lround(parameter.maximum / step); ++count) {
            numbers.push_back(count * step);
        }
    } else {
        for (int power = whole ? 0 : -5; power < 4; ++power) {
            numbers.insert(numbers.end(), {std::pow(10, power), 2 * std::pow(10, power), 5 * std::pow(10, power)});
        }
    }
    std::vector<std::string> stops;
    for (const double number : numbers) {
        if (stops.empty() || (number > parameter.minimum && number <= parameter.maximum + 1e-9)) {
            stops.push_back(fmt::format("{:.10g}", number));
        }
    }
    return stops;
}

/// The stop that is the value, or else the first above it.
int stopFor(const std::vector<std::string>& stops, const std::string& value) {
    const auto number = parseNumber(value);
    const auto found = std::ranges::find_if(
        stops, [&](const std::string& stop) { return number ? parseNumber(stop) >= number : stop == value; });
    return static_cast<int>(found - stops.begin());
}

QString valuesText(std::span<const std::string> values) {
    return qText(fmt::format("{}", fmt::join(values, ", ")));
}

}  // namespace

AxisPicker::AxisPicker(const QString& label, const QString& name, const QString& none)
    : parameterBox_(new SearchBox(label, name + "Parameter")),
      slider_(new RangeSlider(tr("%1: range").arg(label), name + "Range")), values_(new QLineEdit) {
    if (!none.isEmpty()) {
        parameterBox_->addItem(none);
    }
    for (const Parameter& row : parameterTable()) {
        parameterBox_->addItem(qText(row.label), qText(row.name));
        parameterBox_->setItemData(parameterBox_->count() - 1, plainToolTip(qText(row.help)), Qt::ToolTipRole);
    }
    values_->setObjectName(name + "Values");
    values_->setAccessibleName(tr("%1: values").arg(label));
    values_->setToolTip(tr("Drag the handles, or type values such as 1, 2, 4 or 30:100:10."));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addWidget(parameterBox_);
    column->addWidget(slider_);
    column->addWidget(values_);

    connect(parameterBox_, &QComboBox::activated, this, &AxisPicker::chooseParameter);
    connect(slider_, &RangeSlider::edited, this, &AxisPicker::showRun);
    connect(values_, &QLineEdit::textEdited, this, [this] {
        placeHandles();
        emit edited();
    });
}

std::optional<SweepAxis> AxisPicker::axis() const {
    if (parameter().empty()) {
        return std::nullopt;
    }
    return parseAxis(fmt::format("{}={}", parameter(), values_->text().toStdString()));
}

void AxisPicker::setAxis(const std::optional<SweepAxis>& axis) {
    parameterBox_->setCurrentIndex(axis ? parameterBox_->findData(qText(axis->parameter)) : 0);
    slider_->setVisible(axis.has_value());
    values_->setVisible(axis.has_value());
    if (axis) {
        stops_ = sliderStops(findParameter(axis->parameter));
        values_->setText(valuesText(axis->values));
        values_->setCursorPosition(0);
        placeHandles();
    }
}

std::string AxisPicker::parameter() const {
    return parameterBox_->currentData().toString().toStdString();
}

void AxisPicker::chooseParameter() {
    std::optional<SweepAxis> axis;
    if (!parameter().empty()) {
        const Parameter& row = findParameter(parameter());
        const auto stops = sliderStops(row);
        const int length = std::min<int>(kFirstRunLength, stops.size());
        const int first = std::clamp<int>(stopFor(stops, row.defaultValue) - 1, 0, std::ssize(stops) - length);
        axis = {row.name, {stops.begin() + first, stops.begin() + first + length}};
    }
    setAxis(axis);
    emit edited();
}

void AxisPicker::showRun(int first, int last) {
    values_->setText(valuesText(std::span(stops_).subspan(first, last - first + 1)));
    emit edited();
}

void AxisPicker::placeHandles() {
    try {
        const std::vector<std::string> values = axis().value().values;
        slider_->setRange(stops_.size(), stopFor(stops_, values.front()), stopFor(stops_, values.back()));
    } catch (const UsageError&) {
        return;  // Half-typed values leave the handles where they are; the form shows the message.
    }
}

}  // namespace cohortex
