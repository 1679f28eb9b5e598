#pragma once

#include "engine/cohort/columns.h"
#include "engine/io/spreadsheet.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cohortex {

/// The rows of a text file or a spreadsheet, whatever its encoding, line ends and separator.
class DelimitedText {
public:
    struct Row {
        int line = 0;  ///< From 1.
        std::string_view text;
        bool comment = false;
        bool quotes = false;  ///< It holds a quotation mark.
    };

    /// `bytes` are the file's. Of a workbook's sheets, the first that holds `keyword` is read, else the fullest.
    /// Throws Error naming the file if it is not text, is empty, or leaves a quotation open.
    DelimitedText(const std::filesystem::path& path, std::string bytes, const std::string& keyword = {});
    DelimitedText(const std::filesystem::path& workbook, const Sheet& sheet);
    DelimitedText(const DelimitedText&) = delete;
    DelimitedText& operator=(const DelimitedText&) = delete;

    /// For messages.
    const std::string& name() const { return name_; }

    /// Without empty lines; at least one is no comment.
    const std::vector<Row>& rows() const { return rows_; }

    /// A space stands for any run of spaces and tabs.
    char separator() const { return separator_; }

    /// Unquoted and trimmed.
    std::vector<std::string> cells(const Row& row) const;

    /// The quick way to read a row that holds only numbers with a decimal point. False for any other row.
    bool readPlainNumbers(const Row& row, std::vector<double>& values) const;

private:
    void findRows(int firstLine);
    void joinQuotedLines();

    std::string name_;
    std::string text_;
    std::vector<Row> rows_;
    char separator_ = ' ';
};

}  // namespace cohortex
