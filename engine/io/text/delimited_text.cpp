#include "engine/io/text/delimited_text.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/spreadsheet.h"

#include <QStringDecoder>
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <csv.h>
#include <map>

namespace cohortex {
namespace {

/// Text becomes rows, cells and numbers, which together take several times its size.
constexpr double kMemoryPerTextByte = 6;
constexpr int kSampledRows = 12;

/// libcsv, gathering the cells of one row.
class CellParser {
public:
    explicit CellParser(char separator) : skipsEmpty_(separator == ' ') {
        csv_init(&parser_, CSV_EMPTY_IS_NULL);
        csv_set_delim(&parser_, separator);
        csv_set_space_func(&parser_, [](unsigned char letter) { return static_cast<int>(letter == ' '); });
    }
    CellParser(const CellParser&) = delete;
    ~CellParser() { csv_free(&parser_); }

    /// False if the line ends inside a quotation.
    bool addLine(std::string_view text) {
        std::string line(text);
        if (skipsEmpty_) {
            std::ranges::replace(line, '\t', ' ');
        }
        line += '\n';
        ended_ = false;
        csv_parse(&parser_, line.data(), line.size(), addCell, endRow, this);
        return ended_;
    }

    std::vector<std::string> cells;

private:
    static void addCell(void* text, std::size_t size, void* data) {
        auto& self = *static_cast<CellParser*>(data);
        if (text != nullptr || !self.skipsEmpty_) {
            self.cells.emplace_back(trimmed({static_cast<const char*>(text), size}));
        }
    }
    static void endRow(int /*letter*/, void* data) { static_cast<CellParser*>(data)->ended_ = true; }

    csv_parser parser_{};
    bool skipsEmpty_;
    bool ended_ = false;
};

/// Qt knows it only through ICU, which the Windows build lacks. It is Latin-1 but for 32 letters.
std::string fromWindows1252(const std::string& bytes) {
    constexpr std::u16string_view kFrom128 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    QString text = QString::fromLatin1(bytes);
    for (QChar& letter : text) {
        if (const std::size_t place = letter.unicode() - 128; place < kFrom128.size()) {
            letter = kFrom128[place];
        }
    }
    return text.toStdString();
}

std::string decodedText(std::string bytes) {
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        return QString(QStringDecoder(*marked)(QByteArrayView(bytes))).toStdString();
    }
    return QByteArrayView(bytes).isValidUtf8() ? std::move(bytes) : fromWindows1252(bytes);
}

/// The sheet as tab-separated lines.
std::string sheetText(const Sheet& sheet) {
    std::size_t width = 0;
    for (const auto& row : sheet.rows) {
        width = std::max(width, row.size());
    }
    requireMemory(static_cast<double>(width) * sheet.rows.size() * sizeof(std::string), "The sheet " + sheet.name);
    std::string text = "sep=\t";
    for (const auto& row : sheet.rows) {
        text += '\n';
        for (std::size_t column = 0; column < width && !row.empty(); ++column) {
            text += column == 0 ? "\"" : "\t\"";
            for (const char letter : column < row.size() ? row[column] : std::string()) {
                text.append(letter == '"' ? 2 : 1, letter == '\n' || letter == '\r' ? ' ' : letter);
            }
            text += '"';
        }
    }
    return text;
}

std::string workbookText(const std::filesystem::path& path, const std::string& keyword) {
    std::string fullest;
    for (const Sheet& sheet : readSpreadsheet(path)) {
        std::string text = sheetText(sheet);
        if (!keyword.empty() && lowered(text).find(fmt::format("\"{}\"", lowered(keyword))) != std::string::npos) {
            return text;
        }
        if (text.size() > fullest.size()) {
            fullest = std::move(text);
        }
    }
    return fullest;
}

/// A row that begins with a spreadsheet's error value is data.
bool isComment(std::string_view row) {
    return row.starts_with('#') &&
           std::ranges::none_of(std::array{"#N/A", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!"},
                                [&](const char* error) { return row.starts_with(error); });
}

/// The place of the next line end, quotation mark or zero byte, or else the text's size. The compiler tests a block at
/// once, so one pass finds all four.
std::size_t nextMark(std::string_view text, std::size_t start) {
    constexpr std::size_t kBlock = 32;
    const auto isMark = [](char letter) -> unsigned char {
        return (letter == '\n') + (letter == '\r') + (letter == '"') + (letter == '\0');
    };
    for (; start + kBlock <= text.size(); start += kBlock) {
        unsigned char marks = 0;
        for (std::size_t place = 0; place < kBlock; ++place) {
            marks += isMark(text[start + place]);
        }
        if (marks > 0) {
            break;
        }
    }
    return std::find_if(text.begin() + start, text.end(), isMark) - text.begin();
}

std::vector<DelimitedText::Row> textLines(std::string_view text, int firstLine, const std::string& name) {
    std::vector<DelimitedText::Row> rows;
    int line = firstLine;
    for (std::size_t start = 0; start < text.size(); ++line) {
        bool quotes = false;
        std::size_t end = nextMark(text, start);
        for (; text.substr(end).starts_with('"'); end = nextMark(text, end + 1)) {
            quotes = true;
        }
        if (text.substr(end).starts_with('\0')) {
            throw Error("{} is not plain text: line {} holds a zero byte. Save it as CSV in UTF-8.", name, line);
        }
        const std::string_view row = text.substr(start, end - start);
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        if (row.find_first_not_of(' ') != std::string_view::npos && !row.starts_with("```")) {
            rows.push_back({line, row, isComment(trimmed(row)), quotes});
        }
    }
    return rows;
}

int countUnquoted(std::string_view line, char separator) {
    int count = 0;
    bool quoted = false;
    for (std::size_t start = 0; start <= line.size(); quoted = !quoted) {
        const std::size_t end = nextMark(line, start);
        count += quoted ? 0 : std::ranges::count(line.substr(start, end - start), separator);
        start = end + 1;
    }
    return count;
}

/// As in "0,25 -0,5", where the commas are decimal.
bool spacesPartNumbers(std::string_view text) {
    CellParser parser(' ');
    parser.addLine(text);
    return parser.cells.size() > 2 && std::all_of(parser.cells.begin() + 1, parser.cells.end(), [](const auto& cell) {
               return !cell.ends_with(',') && cellNumber(cell);
           });
}

/// The separator that most rows hold equally often. Ties go to the one that text and numbers are least apt to hold.
char likelySeparator(const std::vector<DelimitedText::Row>& rows) {
    std::vector<std::string_view> sample;
    for (std::size_t index = 0; index < rows.size(); index += 1 + rows.size() / kSampledRows) {
        if (!rows[index].comment && !trimmed(rows[index].text).empty()) {
            sample.push_back(rows[index].text);
        }
    }
    char best = ' ';
    std::pair<int, int> bestVotes;
    for (const char separator : {'\t', ';', ',', '|'}) {
        std::map<int, int> rowsByCount;
        std::pair<int, int> votes;
        for (const std::string_view text : sample) {
            if (const int count = countUnquoted(separator == '\t' ? trimmed(text) : text, separator); count > 0) {
                votes = {votes.first + 1, std::max(votes.second, ++rowsByCount[count])};
            }
        }
        // Decimal commas can be in more rows, or more even, than the tabs or semicolons between them.
        const bool outranked = best != ' ' && bestVotes.first + 1 >= std::ssize(sample) && bestVotes.first > 2;
        if (2 * votes.first >= std::ssize(sample) && votes > bestVotes && !outranked) {
            best = separator;
            bestVotes = votes;
        }
    }
    return best == ',' && spacesPartNumbers(sample[sample.size() / 2]) ? ' ' : best;
}

/// The count and the value of the digits with which eight bytes begin. They are taken as one integer, and joined in
/// pairs three times, so that no branch depends on a number's length.
std::pair<int, std::uint64_t> leadingDigits(const char* text) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    word ^= '0' * kEachByte;
    const int count = std::countr_zero(((word + 0x76 * kEachByte) | word) & (0x80 * kEachByte)) / 8;
    word = count == 0 ? 0 : word << (64 - 8 * count);
    word = (10 * word + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (100 * word + (word >> 16)) & 0x0000FFFF0000FFFF;
    return {count, (10000 * word + (word >> 32)) & 0xFFFFFFFF};
}

/// std::from_chars, but quicker for short decimals such as "-7.155678": their digits and their power of ten are
/// exact as doubles, so one division rounds correctly (Clinger 1990).
std::from_chars_result readDecimal(const char* first, const char* last, double& value) {
    static constexpr auto powers = [] {
        std::array<std::int64_t, 16> all{1};
        for (std::size_t place = 1; place < all.size(); ++place) {
            all[place] = 10 * all[place - 1];
        }
        return all;
    }();
    // A sign, a point, three times eight digits, and what follows them.
    constexpr int kBytesLookedAt = 27;
    if (last - first < kBytesLookedAt) {
        return std::from_chars(first, last, value);
    }
    const int negative = *first == '-' ? 1 : 0;
    const char* next = first + negative;
    std::uint64_t digits = 0;
    const auto takeDigits = [&] {
        const auto [count, number] = leadingDigits(next);
        digits = digits * powers[count] + number;
        next += count;
        return count;
    };
    const int whole = takeDigits();
    next += *next == '.' ? 1 : 0;
    int decimals = takeDigits();
    decimals += decimals == 8 ? takeDigits() : 0;
    if (whole == 0 || whole == 8 || whole + decimals >= std::ssize(powers) || *next == 'e' || *next == 'E') {
        return std::from_chars(first, last, value);
    }
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / static_cast<double>(powers[decimals]) *
            (1 - 2 * negative);
    return {next, std::errc()};
}

}  // namespace

DelimitedText::DelimitedText(const std::filesystem::path& path, std::string bytes, const std::string& keyword)
    : name_(utf8(path)) {
    requireMemory(kMemoryPerTextByte * bytes.size(), name_);
    const bool workbook = lowered(utf8(path.extension())) == ".xlsx";
    text_ = workbook ? workbookText(path, keyword) : decodedText(std::move(bytes));
    findRows(workbook ? 0 : 1);
}

DelimitedText::DelimitedText(const std::filesystem::path& workbook, const Sheet& sheet)
    : name_(utf8(workbook)), text_(sheetText(sheet)) {
    findRows(0);
}

void DelimitedText::findRows(int firstLine) {
    rows_ = textLines(text_, firstLine, name_);
    if (!rows_.empty() && rows_.front().text.size() == 5 && rows_.front().text.starts_with("sep=")) {
        separator_ = rows_.front().text.back();
        rows_.erase(rows_.begin());
    } else {
        separator_ = likelySeparator(rows_);
    }
    joinQuotedLines();
    if (std::ranges::all_of(rows_, [](const Row& row) { return row.comment || trimmed(row.text).empty(); })) {
        throw Error("{} is empty: it has no rows of data.", name_);
    }
}

void DelimitedText::joinQuotedLines() {
    std::size_t kept = 0;
    for (std::size_t next = 0; next < rows_.size(); ++next) {
        Row row = rows_[next];
        if (!row.comment && row.quotes) {
            for (CellParser parser(separator_); !parser.addLine(rows_[next].text);) {
                if (++next == rows_.size()) {
                    throw Error("{}, line {}: a quotation mark is never closed.", name_, row.line);
                }
            }
            row.text = {row.text.begin(), rows_[next].text.end()};
        }
        rows_[kept++] = row;
    }
    rows_.resize(kept);
}

std::vector<std::string> DelimitedText::cells(const Row& row) const {
    CellParser parser(separator_);
    parser.addLine(row.text);
    return std::move(parser.cells);
}

bool DelimitedText::readPlainNumbers(const Row& row, std::vector<double>& values) const {
    const char* next = row.text.data();
    const char* const end = next + row.text.size();
    const char otherBlank = separator_ == ' ' ? '\t' : ' ';
    const auto skipBlanks = [&] {
        while (next != end && (*next == ' ' || *next == otherBlank)) {
            ++next;
        }
    };
    for (skipBlanks(); next != end; skipBlanks()) {
        double value = 0;
        const auto [after, status] = readDecimal(next, end, value);
        if (status != std::errc()) {
            return false;
        }
        values.push_back(value);
        next = after;
        skipBlanks();
        if (next == end) {
            break;
        }
        if (separator_ == ' ' ? next == after : *next != separator_) {
            return false;
        }
        next += separator_ == ' ' ? 0 : 1;
    }
    return true;
}

}  // namespace cohortex
