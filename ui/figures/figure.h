#pragma once

#include "engine/core/matrix.h"

#include <QMap>
#include <QRect>
#include <QStringList>
#include <optional>
#include <vector>

// A figure is plain data: build it on any thread, then hand it to a Plot, or render it with ui/figures/figure_export.h.
// All of its text is shown literally.
namespace cohortex {

struct Range {
    double low = 0;
    double high = 1;
};

struct FigureAxis {
    QString label;
    std::optional<Range> range;  ///< Fits the data and the guides if empty.
    QStringList categories;      ///< Names of the positions 0, 1, ..., in place of numbers.
    QStringList hoverNames;      ///< The same, for more positions than can be written along the axis.
    bool logarithmic = false;
    QMap<double, QString> landmarks;  ///< Names at chosen positions, in place of numbers.

    /// The name at a position, or else its number.
    QString describe(double position) const;
};

enum class Mark {
    Line,           ///< `low` and `high` give a band.
    LineAndPoints,  ///< `low` and `high` give error bars, as with Points and Bars.
    Points,
    Bars,      ///< At x = 0, 1, ...; several series stand side by side.
    Histogram  ///< x holds the centres of equal bins; several series overlap.
};

constexpr int kInkColour = -1;    ///< The colour of the text.
constexpr int kMutedColour = -2;  ///< Grey.

struct Series {
    QString name;  ///< In the legend, unless empty.
    Mark mark = Mark::Line;
    int colour = 0;  ///< For seriesColour(), or one of the two above.
    std::vector<double> x;
    std::vector<double> y;  ///< NaN leaves a gap.
    std::vector<double> low;
    std::vector<double> high;
    QStringList labels;  ///< Optional: names each point on hover and in the CSV file.
    bool dashed = false;
    bool faint = false;     ///< Thin and translucent, for a mass of lines.
    bool ringed = false;    ///< Points only: large open rings, to pick out points of another series.
    bool sideways = false;  ///< Points only: `low` and `high` are along x.
    bool inLegend = true;
    bool derived = false;  ///< Drawn from the other series, as their means are, and so left out of the CSV file.
};

/// A dashed line across the figure, such as the level of chance.
struct Guide {
    enum class Kind { Horizontal, Vertical, Diagonal };

    QString name;
    Kind kind = Kind::Horizontal;
    double value = 0;
    int colour = kMutedColour;
};

/// Row 0 is at the top. The figure's x axis names the columns, and its y axis the rows.
struct HeatMap {
    Matrix values;  ///< NaN leaves a cell empty.
    QString label;  ///< Of the colour scale.
    std::optional<Range> range;
    std::optional<double> centre;  ///< Gives a diverging scale, white at this value.
    std::optional<int> decimals;   ///< Writes the values into the cells.
    std::vector<int> dividers;     ///< Lines before these rows and columns.
    QStringList classes;           ///< Makes the values indices into these names, with a legend in place of the scale.
    std::vector<QRect> outlined;   ///< Blocks of cells to frame; x is the column.
};

struct Figure {
    QString title;
    FigureAxis x;
    FigureAxis y;
    std::vector<Series> series;
    std::vector<Guide> guides;
    std::optional<HeatMap> heatMap;
    QString caption;         ///< Under the figure: what the bands mean, and the like.
    bool simulated = false;  ///< Stamped on the figure and its exports.
    bool square = false;
    bool hoverLines = true;  ///< False leaves hovering and clicking to the points.
    QString exportTitle;     ///< For a figure with no title, since the page says above it what it shows.

    static constexpr double kBarGroupWidth = 0.72;

    bool empty() const { return series.empty() && !heatMap; }

    /// Where a point of a series is drawn: bars move aside for those of other series.
    double drawnX(int index, int point) const;
    double barWidth() const;
};

/// With no points yet; see addMean().
Series meansSeries();

/// Adds the mean of the known values at x, with its 95% interval.
void addMean(Series& series, double x, const std::vector<double>& values);

/// Says what the bars of addMean() are.
QString meansCaption();

/// The shares of `values` in `bins` equal bins over `range`.
Series histogramSeries(const QString& name, int colour, const std::vector<double>& values, Range range, int bins);

}  // namespace cohortex
