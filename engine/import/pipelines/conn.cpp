#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/array_scans.h"
#include "engine/import/scans/stack_layers.h"
#include "engine/import/thresholds.h"

#include <QRegularExpression>
#include <cmath>

namespace cohortex {
namespace {

/// Each subject's matrices come first, then their stacks, then the time series. Condition 0 is all of a subject's.
std::optional<FileSet> connSet(const std::filesystem::path& file, bool /*chosen*/) {
    static constexpr std::array kGlobs{"resultsROI_Subject*_Condition*.mat", "resultsROI_Condition*.mat",
                                       "ROI_Subject*_Condition*.mat", "ROI_Subject*_Condition000.mat"};
    static const QRegularExpression name(
        R"(^(?:(resultsROI_Subject\d+)|(resultsROI)|(ROI_Subject\d+)(?!_Condition000)|(ROI_Subject\d+))_Condition\d+\.mat$)");
    const auto match = name.match(QString::fromStdString(fileName(file)));
    const int form = match.lastCapturedIndex() - 1;
    return match.hasMatch() ? std::optional(FileSet{kGlobs.at(form), {}, "CONN", form}) : std::nullopt;
}

}  // namespace

Pipeline connPipeline() {
    return {
        .ancillary =
            R"(^(?:resultsDATA|_list_|(?!(?:results)?ROI_)[A-Za-z]+_Subject\d+_Condition\d|[A-Za-z]+_Subject\d+_Session\d{3}\.))",
        .setOf = connSet,
        .numbered = "^(?:results)?ROI_Subject"};
}

// Among the regions are the tissues, and covariates, which have no position. A condition's file has the time points of
// other conditions too, with a weight of 0.
std::vector<NamedArray> withOnlyConnRegions(std::vector<NamedArray> arrays) {
    const NamedArray* data = variableNamed(arrays, "data");
    const NamedArray* names = variableNamed(arrays, "names");
    const NamedArray* xyz = variableNamed(arrays, "xyz");
    if (!data || !names || !xyz || data->cells.empty() || names->texts.size() != data->cells.size() ||
        positionsOf(*xyz).size() != data->cells.size()) {
        return arrays;
    }
    const std::vector<Position> positions = positionsOf(*xyz);
    const std::vector<int> regions = indicesWhere(std::ssize(positions), [&](int cell) {
        return axesOf(data->cells[cell]).size() == 1 && !std::isnan(positions[cell][0]) &&
               !contains(Texts{"Grey Matter", "White Matter", "CSF"}, names->texts[cell]);
    });
    std::vector<NamedArray> kept = {
        {.name = "data", .shape = {regions.size()}, .cells = itemsAt(data->cells, regions)},
        {.name = "names", .shape = {regions.size()}, .texts = itemsAt(names->texts, regions)},
        {.name = "xyz", .shape = {regions.size(), 3}}};
    for (const Position& position : itemsAt(positions, regions)) {
        kept.back().values.insert(kept.back().values.end(), position.begin(), position.end());
    }
    const NamedArray* weighted = variableNamed(arrays, "conditionweights");
    const auto weights = weighted && !weighted->cells.empty() ? weighted->cells.front().values : std::vector<double>();
    for (NamedArray& series : kept.front().cells) {
        for (std::size_t time = 0; time < std::min(weights.size(), series.values.size()); ++time) {
            series.values[time] = weights[time] > 0 ? series.values[time] : NAN;
        }
    }
    return regions.size() > 1 ? kept : arrays;
}

const NamedArray* connMatrix(const std::vector<NamedArray>& arrays) {
    return variableNamed(arrays, "names") ? variableNamed(arrays, "Z") : nullptr;
}

// CONN's Z is sources x targets, and its targets may be more than its sources and in another order.
void describeConnScan(RawScan& scan, const std::vector<NamedArray>& arrays, const std::string& origin) {
    const std::vector<std::string>& sources = variableNamed(arrays, "names")->texts;
    const NamedArray* named = variableNamed(arrays, "names2");
    const std::vector<std::string>& targets = named ? named->texts : sources;
    if (std::ssize(sources) != scan.values.rows() || std::ssize(targets) != scan.values.cols()) {
        throw Error("{}: Z is {} x {}, but {} sources and {} targets are named.", origin, scan.values.rows(),
                    scan.values.cols(), sources.size(), targets.size());
    }
    const NamedArray* xyz = variableNamed(arrays, "xyz");
    const std::vector<Position> positions = xyz ? positionsOf(*xyz) : std::vector<Position>();
    std::vector<int> columns;
    for (const std::string& source : sources) {
        columns.push_back(sources == targets ? columns.size() : std::ranges::find(targets, source) - targets.begin());
        if (columns.back() == std::ssize(targets)) {
            throw Error("{}: the source '{}' is not among the targets, so the matrix is incomplete.", origin, source);
        }
        if (positions.size() == targets.size()) {
            scan.positions.push_back(positions[columns.back()]);
        }
    }
    if (targets.size() > sources.size()) {
        scan.notes.emplace_back("targets that are not sources are left out");
    }
    scan.values = scan.values(Eigen::all, columns).eval();
    scan.columnNames = sources;
    scan.form = ScanForm::Matrix;
    // Z also holds the coefficients of regressions, which differ by direction and are no Fisher z.
    scan.scale =
        (scan.values - scan.values.transpose()).array().abs().maxCoeff<Eigen::PropagateNumbers>() > kEqualWithin
            ? Scale::Raw
            : Scale::FisherZ;
}

}  // namespace cohortex
