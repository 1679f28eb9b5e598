#include "engine/io/csv_writer.h"

#include "engine/core/text.h"

#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

bool readsAsFormula(std::string_view value) {
    const std::string_view content = trimmed(value);
    return !content.empty() && std::string_view("=+-@").find(content.front()) != std::string_view::npos &&
           !parseNumber(content);
}

struct CsvCellWriter {
    CsvWriter& csv;

    void operator()(const std::string& text) const { csv.text(text); }
    void operator()(const Label& label) const { csv.text(label.key); }
    void operator()(double number) const { csv.number(number); }
    void operator()(const Estimate& estimate) const {
        csv.number(estimate.mean).number(estimate.low).number(estimate.high);
    }
};

}  // namespace

CsvWriter::CsvWriter(const std::vector<std::string>& header, bool simulated) : simulated_(simulated) {
    for (const std::string& name : header) {
        text(name);
    }
    if (!header.empty()) {
        endRow();
    }
}

CsvWriter& CsvWriter::text(std::string_view value) {
    startCell();
    const std::string_view quote = value.find_first_of(",;\t\"\r\n") == std::string_view::npos ? "" : "\"";
    contents_ += quote;
    if (readsAsFormula(value)) {
        contents_ += '\'';
    }
    for (const char letter : value) {
        contents_.append(letter == '"' ? 2 : 1, letter);
    }
    contents_ += quote;
    return *this;
}

CsvWriter& CsvWriter::number(double value) {
    startCell();
    if (std::isfinite(value)) {
        fmt::format_to(std::back_inserter(contents_), "{:.9g}", value);
    }
    return *this;
}

void CsvWriter::endRow() {
    if (simulated_) {
        text(headerEnded_ ? "simulated" : "data");
    }
    headerEnded_ = true;
    contents_ += '\n';
    rowStarted_ = false;
}

void CsvWriter::startCell() {
    if (rowStarted_) {
        contents_ += ',';
    }
    rowStarted_ = true;
}

std::string csvText(const Table& table) {
    std::vector<std::size_t> written;
    std::vector<std::string> header;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (const std::string& key = table.columns[column].key; !key.empty()) {
            written.push_back(column);
            header.push_back(key);
            if (!table.rows.empty() && std::holds_alternative<Estimate>(table.rows[0][column])) {
                header.insert(header.end(), {key + "_low", key + "_high"});
            }
        }
    }
    CsvWriter csv(header, table.simulated);
    for (const auto& row : table.rows) {
        for (const std::size_t column : written) {
            std::visit(CsvCellWriter{csv}, row[column]);
        }
        csv.endRow();
    }
    return csv.contents();
}

}  // namespace cohortex
