#include "engine/io/csv_writer.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

bool readsAsFormula(std::string_view value) {
    const std::string_view content = trimmed(value);
    return !content.empty() && std::string_view("=+-@").find(content.front()) != std::string_view::npos &&
           !parseNumber(content);
}

void appendCsvText(std::string& csv, std::string_view value) {
    const bool quoted = std::ranges::any_of(value, [](char letter) {
        return letter == ',' || letter == ';' || letter == '\t' || letter == '"' || letter == '\r' || letter == '\n';
    });
    if (quoted) {
        csv += '"';
    }
    if (readsAsFormula(value)) {
        csv += '\'';
    }
    if (!quoted) {
        csv += value;
        return;
    }
    for (const char letter : value) {
        csv.append(letter == '"' ? 2 : 1, letter);
    }
    csv += '"';
}

void appendCsvNumber(std::string& csv, double value) {
    if (std::isfinite(value)) {
        fmt::format_to(std::back_inserter(csv), "{:.9g}", value);
    }
}

/// Ends each cell with a comma.
struct CsvCellWriter {
    std::string& csv;

    void operator()(const std::string& text) const {
        appendCsvText(csv, text);
        csv += ',';
    }
    void operator()(const Label& label) const { (*this)(label.key); }
    void operator()(double number) const {
        appendCsvNumber(csv, number);
        csv += ',';
    }
    void operator()(const Estimate& estimate) const {
        for (const double number : {estimate.mean, estimate.low, estimate.high}) {
            (*this)(number);
        }
    }
};

}  // namespace

CsvStream::CsvStream(const Table& table) : columns_(table.columns), simulated_(table.simulated) {
    for (const auto& row : table.rows) {
        add(row);
    }
}

void CsvStream::add(const std::vector<TableCell>& row) {
    if (text_.empty()) {
        writeHeader(row);
    }
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (!columns_[column].key.empty()) {
            std::visit(CsvCellWriter{text_}, row[column]);
        }
    }
    endLine("simulated");
}

std::string CsvStream::finish() && {
    if (text_.empty()) {
        writeHeader({});
    }
    return std::move(text_);
}

void CsvStream::writeHeader(const std::vector<TableCell>& firstRow) {
    const CsvCellWriter write{text_};
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (const std::string& key = columns_[column].key; !key.empty()) {
            write(key);
            if (!firstRow.empty() && std::holds_alternative<Estimate>(firstRow[column])) {
                write(key + "_low");
                write(key + "_high");
            }
        }
    }
    endLine("data");
}

void CsvStream::endLine(std::string_view mark) {
    if (simulated_) {
        text_ += mark;
    } else if (text_.ends_with(',')) {
        text_.pop_back();
    }
    text_ += '\n';
}

std::string csvText(const Table& table) {
    return CsvStream(table).finish();
}

}  // namespace cohortex
