#include "app/terminal.h"

#include "engine/core/platform.h"

#include <QString>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <mutex>

namespace cohortex {
namespace {

constexpr int kBarCells = 24;
constexpr auto kRedrawInterval = std::chrono::milliseconds(80);

struct ProgressBar {
    std::mutex mutex;
    bool shown = false;
    std::string stage;
    std::chrono::steady_clock::time_point drawnAt;

    void erase() {
        if (shown) {
            std::fputs("\r\033[K", stderr);
            shown = false;
        }
    }
};

ProgressBar progressBar;

void writeLine(std::FILE* stream, std::string_view prefix, std::string_view text) {
    const std::scoped_lock lock(progressBar.mutex);
    progressBar.erase();
    const std::string line = fmt::format("{}{}\n", prefix, text);
    std::fwrite(line.data(), 1, line.size(), stream);
    std::fflush(stream);
}

bool readsAsNumber(const std::string& cell) {
    const auto first = cell.find_first_not_of("+-<");
    return first == std::string::npos || (cell[first] >= '0' && cell[first] <= '9');
}

}  // namespace

void printLine(std::string_view text) {
    writeLine(stdout, "", text);
}

void printTable(const std::vector<std::vector<std::string>>& rows) {
    std::vector<qsizetype> widths;
    std::vector<bool> numeric;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()), 0);
        numeric.resize(widths.size(), rows.size() > 1);
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], QString::fromStdString(row[column]).size());
            numeric[column] = numeric[column] && (&row == &rows.front() || readsAsNumber(row[column]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += numeric[column] ? fmt::format("{:>{}}  ", row[column], widths[column])
                                    : fmt::format("{:<{}}  ", row[column], widths[column]);
        }
        printLine(line.erase(line.find_last_not_of(' ') + 1));
    }
}

std::string decimalText(double value, int decimals) {
    return std::isnan(value) ? "-" : fmt::format("{:.{}f}", value, decimals);
}

void printNote(std::string_view text) {
    writeLine(stderr, "Note: ", text);
}

void printFailure(std::string_view text) {
    writeLine(stderr, "cohortex: ", text);
}

void showProgress(const Progress& progress) {
    static const bool onTerminal = isTerminal(stderr);
    if (!onTerminal) {
        return;
    }
    const std::scoped_lock lock(progressBar.mutex);
    const auto now = std::chrono::steady_clock::now();
    if (progress.stage == progressBar.stage && now - progressBar.drawnAt < kRedrawInterval) {
        return;
    }
    const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(fraction * kBarCells), '#');
    fmt::print(stderr, "\r[{:.<{}}] {:3.0f}% {:.46}\033[K", filled, kBarCells, 100 * fraction, progress.stage);
    progressBar.shown = true;
    progressBar.stage = progress.stage;
    progressBar.drawnAt = now;
}

void clearProgress() {
    const std::scoped_lock lock(progressBar.mutex);
    progressBar.erase();
}

}  // namespace cohortex
