#include "engine/io/text/grid_limits.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <algorithm>

namespace cohortex {
namespace {

/// Rows of text, or of bare separators, that a file may have beyond its time points.
constexpr int kSpareRows = 1000;
constexpr std::size_t kMostHeaderRows = 8;

struct RowWidth {
    std::size_t numbers = 0;
    std::size_t cells = 0;

    auto operator<=>(const RowWidth&) const = default;
};

RowWidth widthOf(const DelimitedText& text, const DelimitedText::Row& row) {
    if (std::vector<double> values; text.readPlainNumbers(row, values)) {
        return {values.size(), values.size() + 1};
    }
    const std::vector<std::string> cells = text.cells(row);
    const auto isNumber = [](const std::string& cell) { return !cell.empty() && cellNumber(cell); };
    return {static_cast<std::size_t>(std::ranges::count_if(cells, isNumber)), cells.size()};
}

/// Unlike a title or a row of bare separators.
bool isLongRowOfNumbers(const DelimitedText::Row& row) {
    return !row.comment && row.text.size() > kMaxRegions && row.text.find_first_of("0123456789") != std::string::npos;
}

}  // namespace

void requireGridWithinLimits(const DelimitedText& text) {
    const auto& rows = text.rows();
    if (rows.size() > kMaxTimePoints + kSpareRows) {
        throw Error("{} has {} rows, and the limit is {}.", text.name(), rows.size(), kMaxTimePoints);
    }
    const DelimitedText::Row& middle = rows[rows.size() / 2];
    if (rows.size() <= kMaxRegions && middle.text.size() <= kMaxTimePoints) {
        return;
    }
    const std::size_t height = std::ranges::count_if(rows, isLongRowOfNumbers);
    const std::size_t leastHeight = height > kMostHeaderRows ? height - kMostHeaderRows : 1;
    const RowWidth width = std::max(widthOf(text, middle), widthOf(text, rows.back()));
    // One column of numbers may be an index, and any other cell a missing value.
    for (std::size_t columns = std::max<std::size_t>(width.numbers, 1) - 1; columns <= width.cells; ++columns) {
        if (gridExcess(leastHeight, columns).empty()) {
            return;
        }
    }
    throw Error("{} has {} rows of {} numbers. That is {}.", text.name(), height, width.numbers,
                gridExcess(height, width.numbers));
}

}  // namespace cohortex
