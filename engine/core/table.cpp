#include "engine/core/table.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

struct CellWriter {
    int decimals;
    Uncertainty uncertainty;
    const std::string& gap;

    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const Label& label) const { return label.title; }
    std::string operator()(double number) const { return decimalText(number, decimals); }
    std::string operator()(const Estimate& estimate) const {
        std::string text = (*this)(estimate.mean);
        if (uncertainty != Uncertainty::Interval && !std::isnan(estimate.deviation)) {
            text += " ± " + (*this)(estimate.deviation);
        }
        if (uncertainty != Uncertainty::Deviation && !std::isnan(estimate.low)) {
            text += fmt::format("{}({} to {})", gap, (*this)(estimate.low), (*this)(estimate.high));
        }
        return text;
    }
};

Table withColumns(const Table& table, const std::vector<std::size_t>& columns) {
    Table part{.rows = std::vector<std::vector<TableCell>>(table.rows.size()), .simulated = table.simulated};
    for (const std::size_t column : columns) {
        part.columns.push_back(table.columns[column]);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            part.rows[row].push_back(table.rows[row][column]);
        }
    }
    return part;
}

}  // namespace

Table Table::titled(const std::vector<std::string>& titles) {
    Table table;
    for (const std::string& title : titles) {
        table.columns.push_back({.title = title, .decimals = 0});
    }
    return table;
}

Table Table::only(const std::vector<std::string>& keys) const {
    std::vector<std::size_t> kept;
    for (const std::string& key : keys) {
        if (const auto found = std::ranges::find(columns, key, &TableColumn::key); found != columns.end()) {
            kept.push_back(found - columns.begin());
        }
    }
    return withColumns(*this, kept);
}

Table Table::rounded(int decimals) const {
    Table table = *this;
    for (TableColumn& column : table.columns) {
        column.decimals = std::min(column.decimals, decimals);
    }
    return table;
}

Table Table::stacked(const std::string& meanKey) const {
    std::vector<std::size_t> leading;
    while (leading.size() < columns.size() && !rows.empty() &&
           !std::holds_alternative<Estimate>(rows[0][leading.size()])) {
        leading.push_back(leading.size());
    }
    const Table names = withColumns(*this, leading);
    Table tall{.columns = names.columns, .simulated = simulated};
    tall.columns.insert(tall.columns.end(),
                        {{"metric"}, {meanKey}, {"low"}, {"high"}, {"deviation"}, {"permutation_p"}});
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = leading.size(); column < columns.size(); ++column) {
            if (const auto* estimate = std::get_if<Estimate>(&rows[row][column])) {
                auto& cells = tall.rows.emplace_back(names.rows[row]);
                cells.insert(cells.end(), {columns[column].key, estimate->mean, estimate->low, estimate->high,
                                           estimate->deviation, estimate->permutationP});
            }
        }
    }
    return tall;
}

std::vector<std::vector<std::string>> shownRows(const Table& table, Uncertainty uncertainty, const std::string& gap) {
    std::vector<std::vector<std::string>> shown(1 + table.rows.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (const TableColumn& heading = table.columns[column]; !heading.title.empty()) {
            shown[0].push_back(heading.title);
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                shown[row + 1].push_back(
                    std::visit(CellWriter{heading.decimals, uncertainty, gap}, table.rows[row][column]));
            }
        }
    }
    return shown;
}

std::string decimalText(double value, int decimals) {
    return std::isnan(value) ? "–" : fmt::format("{:.{}f}", value, decimals);
}

}  // namespace cohortex
