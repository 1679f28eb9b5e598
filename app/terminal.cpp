#include "app/terminal.h"

#include "engine/core/forecast.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"

#include <QString>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <mutex>

namespace cohortex {
namespace {

constexpr int kBarCells = 14;
constexpr auto kRedrawInterval = std::chrono::milliseconds(80);

struct ProgressBar {
    std::mutex mutex;
    bool shown = false;
    std::string stage;
    Forecast forecast;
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

}  // namespace

void printLine(std::string_view text) {
    writeLine(stdout, "", text);
}

void printTable(Table table, Uncertainty uncertainty) {
    std::vector<bool> numeric;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        for (auto& row : table.rows) {
            if (const auto* label = std::get_if<Label>(&row[column]); label != nullptr && !parseNumber(label->key)) {
                row[column] = std::string(label->key);
            }
        }
        if (!table.columns[column].title.empty()) {
            numeric.push_back(!table.rows.empty() && !std::holds_alternative<std::string>(table.rows[0][column]));
        }
    }
    const auto rows = shownRows(table, uncertainty);
    std::vector<qsizetype> widths(numeric.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], QString::fromStdString(row[column]).size());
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

void printTitled(const std::string& title, const Table& table, Uncertainty uncertainty) {
    if (!table.rows.empty()) {
        printLine();
        printLine(title);
        printTable(table, uncertainty);
    }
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
    fmt::print(stderr, "\r[{:.<{}}] {:3.0f}% {:.56}\033[K", filled, kBarCells, 100 * fraction,
               progressBar.forecast.describe(progress, now));
    progressBar.shown = true;
    progressBar.stage = progress.stage;
    progressBar.drawnAt = now;
}

void clearProgress() {
    const std::scoped_lock lock(progressBar.mutex);
    progressBar.erase();
}

}  // namespace cohortex
