#include "engine/io/text/number_grid.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/io/text/grid_limits.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

namespace cohortex {
namespace {

struct NumberRow {
    const DelimitedText::Row* source = nullptr;
    std::vector<double> values;  ///< Up to the last cell that is not blank; NaN for text.
    int width = 0;               ///< With the blank cells at its end.
    int numbers = 0;
    std::map<int, std::string> texts;
    int commaColumn = -1;  ///< Of a number with a decimal comma.
    bool hasPoint = false;

    int filled() const { return static_cast<int>(values.size()); }
    double at(int column) const { return column < filled() ? values[column] : std::nan(""); }
};

NumberRow parseNumberRow(const DelimitedText& text, const DelimitedText::Row& source, std::size_t likelyWidth) {
    NumberRow row{&source};
    row.values.reserve(likelyWidth);
    if (text.readPlainNumbers(source, row.values)) {
        row.numbers = row.filled();
        row.width = row.filled() + (text.separator() != ' ' && source.text.ends_with(text.separator()) ? 1 : 0);
        row.hasPoint = source.text.find('.') != std::string_view::npos;
        return row;
    }
    row.values.clear();
    for (const std::string& cell : text.cells(source)) {
        if (!cell.empty()) {
            const auto number = cellNumber(cell);
            row.values.resize(row.width, std::nan(""));
            row.values.push_back(number.value_or(std::nan("")));
            if (number) {
                ++row.numbers;
                row.commaColumn = cell.find(',') == std::string::npos ? row.commaColumn : row.width;
                row.hasPoint = row.hasPoint || cell.find('.') != std::string::npos;
            } else {
                row.texts[row.width] = cell;
            }
        }
        ++row.width;
    }
    return row;
}

bool isWhole(double value) {
    return value >= 0 && value < 1e9 && value == std::floor(value);
}

bool risesEvenly(std::span<const double> values) {
    const double step = values.size() < 3 ? 0 : (values.back() - values.front()) / (values.size() - 1);
    return step > 0 && std::ranges::adjacent_find(values, [&](double a, double b) {
                           return !(std::abs(b - a - step) < 0.02 * step);
                       }) == values.end();
}

/// Reads the parts of a file in turn: the rows above the numbers, the header, the side columns, the numbers.
class GridReader {
public:
    explicit GridReader(const DelimitedText& text) : text_(text) {
        for (const DelimitedText::Row& row : text.rows()) {
            if (!row.comment) {
                rows_.push_back(parseNumberRow(text, row, rows_.empty() ? 0 : rows_.back().values.size()));
            }
        }
    }

    NumberGrid read() {
        measureWidth();
        takeTextHeader();
        takeNumericHeader();
        settleBlankRows();
        checkRows();
        takeSideColumns();
        grid_.values.resize(std::ssize(rows_), std::ssize(columns_));
        for (int row = 0; row < grid_.values.rows(); ++row) {
            for (int column = 0; column < grid_.values.cols(); ++column) {
                grid_.values(row, column) = rows_[row].at(columns_[column]);
            }
        }
        nameColumns();
        return std::move(grid_);
    }

private:
    /// The commonest width among the rows of numbers.
    void measureWidth() {
        std::map<int, int> counts;
        for (const NumberRow& row : rows_) {
            if (row.numbers > 0 && row.numbers >= std::ssize(row.texts)) {
                ++counts[row.width];
                width_ = counts[row.width] > counts[width_] ? row.width : width_;
                hasFractions_ = hasFractions_ || std::ranges::any_of(row.values, [](double value) {
                                    return std::isfinite(value) && value != std::floor(value);
                                });
            }
        }
        if (width_ == 0) {
            throw Error("{} holds no rows of numbers.", text_.name());
        }
    }

    bool startsNumbers(const NumberRow& row, bool belowHeader) const {
        const auto texts = std::ssize(row.texts);
        if (texts == 0) {
            return row.numbers > 0 || (row.width == width_ && (belowHeader || &row == &rows_.front()));
        }
        const bool namedRows =
            std::ranges::count(rows_, 0U, [](const auto& one) { return one.texts.size(); }) < std::ssize(rows_) / 2;
        const bool mostlyNumbers = row.numbers >= texts && (namedRows || 2 * row.filled() > width_);
        return std::abs(row.width - width_) <= 1 && (mostlyNumbers || (belowHeader && namedRows && texts == 1));
    }

    std::vector<std::string> headerCells(const DelimitedText::Row& row) const {
        std::vector<std::string> cells = text_.cells(row);
        if (row.comment && !cells.empty() && (cells.size() < 2 || !cells[1].starts_with('#'))) {
            cells[0] = trimmed(std::string_view(cells[0]).substr(std::min<std::size_t>(1, cells[0].size())));
            if (cells[0].empty() && text_.separator() == ' ') {
                cells.erase(cells.begin());
            }
        }
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        return cells;
    }

    /// Of the rows above the numbers that are as wide as they are, the one with the most different names.
    void takeTextHeader() {
        std::size_t mostNames = 0;
        int skipped = 0;
        auto first = rows_.begin();
        for (const DelimitedText::Row& row : text_.rows()) {
            if (first == rows_.end() || (!row.comment && startsNumbers(*first, !header_.empty()))) {
                break;
            }
            first += row.comment ? 0 : 1;
            std::vector<std::string> cells = headerCells(row);
            const std::size_t names = std::set(cells.begin(), cells.end()).size();
            skipped += cells.empty() ? 0 : 1;
            const bool fits = std::abs(std::ssize(cells) - width_) <= (row.comment ? 0 : 2) ||
                              (cells.size() > 3 && std::abs(std::ssize(cells) - width_) == 1);
            if (fits && names > 1 && names >= mostNames) {
                mostNames = names;
                header_ = std::move(cells);
                headerRow_ = &row;
            }
        }
        rows_.erase(rows_.begin(), first);
        if (rows_.empty()) {
            throw Error("{} holds no rows of numbers.", text_.name());
        }
        if (skipped > (header_.empty() ? 0 : 1)) {
            grid_.notes.emplace_back("lines of text above the numbers are skipped");
        }
    }

    /// Different whole numbers that count up, or that stand beside numbers with fractions.
    bool areLabels(std::span<const double> values) const {
        if (values.size() < 2 || !std::ranges::all_of(values, isWhole) ||
            std::set(values.begin(), values.end()).size() != values.size()) {
            return false;
        }
        const bool countsUp = std::ranges::is_sorted(values) && values.back() - values.front() + 1 == values.size();
        return (values.size() > 2 && countsUp && values.front() <= 2) || (hasFractions_ && values.size() > 2) ||
               (hasFractions_ && countsUp && values.front() > 0);
    }

    void takeNumericHeader() {
        const NumberRow& first = rows_.front();
        const bool corner = std::isnan(first.at(0)) || isWhole(first.at(0));
        if (header_.empty() && first.filled() > 2 && corner && areLabels(std::span(first.values).subspan(1))) {
            header_ = headerCells(*first.source);
            headerRow_ = first.source;
            rows_.erase(rows_.begin());
            grid_.notes.emplace_back("the first row of whole numbers is a header");
        }
    }

    /// Rows of bare separators are nothing, unless they complete a square: a missing region, or a triangle's tip.
    void settleBlankRows() {
        int used = 0;
        for (const NumberRow& row : rows_) {
            used = std::max(used, row.filled());
        }
        if (used == 0) {
            throw Error("{} has a header but no rows of numbers.", text_.name());
        }
        if (std::ssize(rows_) != width_ || (rows_.back().values.empty() && used < width_) ||
            std::ranges::none_of(rows_, [](const NumberRow& row) { return row.values.empty(); })) {
            std::erase_if(rows_, [](const NumberRow& row) { return row.values.empty(); });
            columnCount_ = std::min(width_, std::max<int>(used, header_.size()));
        } else {
            columnCount_ = width_;
        }
    }

    bool isStaircase() const {
        for (int row = 0; row < std::ssize(rows_); ++row) {
            if (rows_[row].width != row + 1) {
                return false;
            }
        }
        // Without its diagonal, a triangle would pass for that of a smaller matrix.
        return rows_.size() > 2 &&
               std::ranges::all_of(rows_, [&](const auto& row) { return row.values.back() == rows_[0].values[0]; });
    }

    void checkRows() {
        if (isStaircase()) {
            columnCount_ = std::ssize(rows_);
            return;
        }
        const bool hasPoints = std::ranges::any_of(rows_, &NumberRow::hasPoint);
        for (const NumberRow& row : rows_) {
            if (row.width < columnCount_ || row.filled() > columnCount_) {
                const int found = row.filled() > columnCount_ ? row.filled() : row.width;
                throw Error("{}, line {}, column {}: the row has {} cells where the others have {}. The file is ragged "
                            "or cut off.",
                            text_.name(), row.source->line, std::min(found, columnCount_) + 1, found, columnCount_);
            }
            if (hasPoints && row.commaColumn >= 0) {
                throw Error("{}, line {}, column {}: this number has a comma and others have a point, so it is unclear "
                            "which marks the decimals.",
                            text_.name(), row.source->line, row.commaColumn + 1);
            }
        }
    }

    bool hasIndexColumn() const {
        static const std::set<std::string> usual = {"",      "unnamed0", "index",      "time",  "timepoint",
                                                    "frame", "volume",   "timepoints", "times", "tr"};
        std::vector<double> first;
        first.reserve(rows_.size());
        for (const NumberRow& row : rows_) {
            first.push_back(row.at(0));
        }
        return (std::ssize(header_) == columnCount_ && usual.contains(nameKey(header_.front()))) || areLabels(first) ||
               (risesEvenly(first) && first.size() > 4);
    }

    void takeSideColumns() {
        std::vector<int> textCells(columnCount_);
        for (const NumberRow& row : rows_) {
            for (const auto& [column, cell] : row.texts) {
                ++textCells[column];
            }
        }
        for (int column = 0; column < columnCount_; ++column) {
            const bool isText = 2 * textCells[column] > std::ssize(rows_);
            if (column == 0 ? columnCount_ > 1 && (isText || hasIndexColumn()) : isText && repeatsHeader(column)) {
                takeRowNames(column, isText);
            } else if (isText) {
                requireNoNumbers(column);
                grid_.notes.emplace_back("a column of text is ignored");
            } else if (std::ssize(header_) == columnCount_ &&
                       (nameKey(header_[column]) == "subbrick" || nameKey(header_[column]) == "time")) {
                grid_.notes.emplace_back("a column of times, or AFNI's count of volumes, is no region");
            } else if (textCells[column] > 0) {
                refuseText(column);
            } else {
                columns_.push_back(column);
            }
        }
    }

    bool repeatsHeader(int column) const {
        return grid_.rowNames.empty() && std::ranges::all_of(rows_, [&](const NumberRow& row) {
                   return row.texts.contains(column) && std::ranges::count(header_, row.texts.at(column)) > 0;
               });
    }

    void takeRowNames(int column, bool isText) {
        for (const NumberRow& row : rows_) {
            const auto text = row.texts.find(column);
            grid_.rowNames.push_back(text != row.texts.end() ? text->second : fmt::format("{}", row.at(column)));
        }
        if (!isText) {
            grid_.notes.emplace_back("the first column is an index");
        } else if (!hasIndexColumn() && std::ranges::any_of(grid_.rowNames, looksNumeric)) {
            refuseText(column);
        }
    }

    /// Such as "(0.25)", "1,234.5" or "0.25 mm", which a column of names would not hold.
    static bool looksNumeric(const std::string& cell) {
        const std::string start = cell.substr(0, cell.find_first_not_of("0123456789.,()-+' \u00a0\u202f"));
        return start.find_first_of("0123456789", start.find_first_of(".,")) != std::string::npos;
    }

    void requireNoNumbers(int column) const {
        for (const NumberRow& row : rows_) {
            const auto text = row.texts.find(column);
            if (text == row.texts.end() ? !std::isnan(row.at(column)) : looksNumeric(text->second)) {
                refuseText(column);
            }
        }
    }

    [[noreturn]] void refuseText(int column) const {
        const auto& row = *std::ranges::find_if(rows_, [&](const auto& one) { return one.texts.contains(column); });
        throw Error("{}, line {}, column {}: '{:.40}' is not a number.", text_.name(), row.source->line, column + 1,
                    row.texts.at(column));
    }

    void nameColumns() {
        if (columns_.empty()) {
            throw Error("{} holds no columns of numbers.", text_.name());
        }
        // R leaves out the header's cell above the row names, and a blank one at the end has been cut.
        if (!grid_.rowNames.empty() && std::ssize(header_) == columnCount_ - 1) {
            header_.emplace(columns_.front() == 0 ? header_.end() : header_.begin());
        }
        if (std::ssize(header_) == columnCount_) {
            for (const int column : columns_) {
                grid_.columnNames.push_back(header_[column]);
            }
        } else if (header_.size() > 3 && text_.separator() != ' ') {
            throw Error("{}, line {}: the header has {} names, but the rows have {} cells.", text_.name(),
                        headerRow_->line, header_.size(), columnCount_);
        } else if (!header_.empty()) {
            grid_.notes.emplace_back("lines of text above the numbers are skipped");
        }
    }

    const DelimitedText& text_;
    std::vector<NumberRow> rows_;
    int width_ = 0;
    int columnCount_ = 0;  ///< Without blank columns at the end.
    bool hasFractions_ = false;
    std::vector<std::string> header_;
    const DelimitedText::Row* headerRow_ = nullptr;
    std::vector<int> columns_;  ///< Those that hold the numbers.
    NumberGrid grid_;
};

}  // namespace

NumberGrid readNumberGrid(const DelimitedText& text) {
    requireGridWithinLimits(text);
    return GridReader(text).read();
}

}  // namespace cohortex
