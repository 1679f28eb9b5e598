#include "engine/import/preprocess/scan_cleaning.h"

#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/preprocess/cleaning.h"
#include "engine/import/preprocess/confounds.h"
#include "engine/io/files.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <algorithm>
#include <fmt/ranges.h>
#include <numeric>

namespace cohortex {
namespace {

constexpr int kFewestCleanTimePoints = 35;
constexpr int kFewestFreeTimePoints = 10;

std::optional<double> sidecarRepetitionTime(const std::filesystem::path& file) {
    const std::filesystem::path sidecar = file.parent_path() / (fileStem(file) + ".json");
    if (file.empty() || !std::filesystem::exists(sidecar)) {
        return std::nullopt;
    }
    const auto description = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(sidecar)));
    const double seconds = description["RepetitionTime"].toDouble();
    return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

PassBand passBandOf(const RawScan& scan, const std::string& origin, const ImportOptions& options) {
    if (options.lowPass && options.highPass >= options.lowPass) {
        throw UsageError("--high-pass ({} Hz) must be below --low-pass ({} Hz).", *options.highPass, *options.lowPass);
    }
    std::optional<double> seconds = options.repetitionTime ? options.repetitionTime : sidecarRepetitionTime(scan.file);
    seconds = seconds ? seconds : scan.repetitionTime;
    if (!seconds) {
        throw Error("Filtering needs the repetition time, and {} does not state it. Add --tr SECONDS.", origin);
    }
    if (const double highest = *std::max(options.highPass, options.lowPass); highest * *seconds >= 0.5) {
        throw Error(
            "{} is sampled every {:.4g} s, so it holds no frequencies above {:.4g} Hz and cannot be filtered at {} Hz.",
            origin, *seconds, 0.5 / *seconds, highest);
    }
    const auto perTimePoint = [&](std::optional<double> hertz) { return hertz ? *hertz * *seconds : hertz; };
    return {perTimePoint(options.highPass), perTimePoint(options.lowPass)};
}

}  // namespace

bool asksForCleaning(const ImportOptions& options) {
    return !options.confounds.empty() || options.detrend || options.highPass || options.lowPass || options.scrub;
}

std::string describeCleaning(const ImportOptions& options) {
    std::vector<std::string> steps;
    if (options.scrub) {
        steps.push_back(
            fmt::format("scrubbed of time points with a framewise displacement above {} mm", *options.scrub));
    }
    if (options.detrend) {
        steps.emplace_back("detrended");
    }
    if (options.highPass) {
        steps.push_back(fmt::format("high-pass filtered at {} Hz", *options.highPass));
    }
    if (options.lowPass) {
        steps.push_back(fmt::format("low-pass filtered at {} Hz", *options.lowPass));
    }
    if (!options.confounds.empty()) {
        steps.push_back(fmt::format("freed of the confounds {}", fmt::join(options.confounds, ",")));
    }
    return fmt::format("The time series were {}.", fmt::join(steps, "; "));
}

void cleanScan(RawScan& scan, const std::string& origin, const ImportOptions& options) {
    const int timePoints = static_cast<int>(scan.values.rows());
    Cleaning cleaning{.detrend = options.detrend, .kept = std::vector<int>(timePoints)};
    std::iota(cleaning.kept.begin(), cleaning.kept.end(), 0);
    if (options.highPass || options.lowPass) {
        cleaning.band = passBandOf(scan, origin, options);
    }
    if (options.scrub || !options.confounds.empty()) {
        if (scan.file.empty()) {
            throw UsageError("Confounds and scrubbing need a file per scan, and {} is part of a stack.", origin);
        }
        const ConfoundTable table(scan.file, timePoints);
        scan.inputs.push_back({utf8(table.path()), fileSha256(table.path())});
        cleaning.confounds = table.regressors(options.confounds);
        if (options.scrub) {
            cleaning.kept = table.stillTimePoints(*options.scrub);
        }
    }
    std::erase_if(cleaning.kept, [&](int row) { return !scan.values.row(row).array().isFinite().any(); });
    const auto needed =
        std::max<Eigen::Index>(kFewestCleanTimePoints, cleaning.confounds.cols() + kFewestFreeTimePoints);
    if (std::ssize(cleaning.kept) < needed) {
        throw TooLittleLeft("Its scan keeps {} of {} time points, and this cleaning needs {}", cleaning.kept.size(),
                            timePoints, needed);
    }
    scan.values = cleanSeries(scan.values, cleaning);
}

}  // namespace cohortex
