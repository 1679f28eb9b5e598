#include "ui/figures/figure.h"

#include "engine/core/descriptives.h"
#include "engine/core/distributions.h"

#include <QObject>
#include <algorithm>
#include <cmath>

namespace cohortex {

Series meansSeries() {
    return {.mark = Mark::Points, .colour = kInkColour, .derived = true};
}

void addMean(Series& series, double x, const std::vector<double>& values) {
    const Estimate spread = meanAndDeviation(values);
    const auto count =
        static_cast<double>(std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
    const double halfWidth = count < 2 ? 0 : studentQuantile(0.975, count - 1) * spread.deviation / std::sqrt(count);
    series.x.push_back(x);
    series.y.push_back(spread.mean);
    series.low.push_back(spread.mean - halfWidth);
    series.high.push_back(spread.mean + halfWidth);
}

QString meansCaption() {
    return QObject::tr("Bars: means with 95% intervals.");
}

Series histogramSeries(const QString& name, int colour, const std::vector<double>& values, Range range, int bins) {
    Series series{.name = name, .mark = Mark::Histogram, .colour = colour};
    const double width = range.high > range.low ? (range.high - range.low) / bins : 1;
    series.x.resize(bins);
    series.y.resize(bins);
    for (int bin = 0; bin < bins; ++bin) {
        series.x[bin] = range.low + (bin + 0.5) * width;
    }
    for (const double value : values) {
        if (std::isfinite(value)) {
            series.y[static_cast<int>(std::clamp((value - range.low) / width, 0.0, bins - 1.0))] += 1.0 / values.size();
        }
    }
    return series;
}

QString FigureAxis::describe(double position) const {
    const QStringList& names = hoverNames.isEmpty() ? categories : hoverNames;
    return names.isEmpty() ? QString::number(position, 'g', 4) : names.value(qRound(position));
}

double Figure::drawnX(int index, int point) const {
    const double position = series[index].x[point];
    if (series[index].mark != Mark::Bars) {
        return position;
    }
    const auto before = std::ranges::count(series.begin(), series.begin() + index, Mark::Bars, &Series::mark);
    return position - kBarGroupWidth / 2 + (before + 0.5) * barWidth();
}

double Figure::barWidth() const {
    return kBarGroupWidth / std::max<double>(1, std::ranges::count(series, Mark::Bars, &Series::mark));
}

}  // namespace cohortex
