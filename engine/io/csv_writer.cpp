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
    if (!std::isnan(value)) {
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

}  // namespace cohortex
