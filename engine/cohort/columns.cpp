#include "engine/cohort/columns.h"

#include "engine/cohort/visit_names.h"
#include "engine/core/error.h"
#include "engine/core/text.h"

#include <QString>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fmt/ranges.h>
#include <limits>
#include <map>

namespace cohortex {
namespace {

QString foldedText(std::string_view text) {
    return QString::fromUtf8(text).normalized(QString::NormalizationForm_KC).toCaseFolded().simplified();
}

/// Takes a run of digits, without its leading zeros, or else one character.
std::string_view takeSortPiece(std::string_view& text) {
    const std::size_t digits =
        std::ranges::find_if(text, [](char letter) { return letter < '0' || letter > '9'; }) - text.begin();
    std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(piece.size());
    while (piece.size() > 1 && piece.front() == '0') {
        piece.remove_prefix(1);
    }
    return piece;
}

}  // namespace

std::string valueKey(std::string_view value) {
    std::string key = foldedText(value).toStdString();
    if (const auto number = parseNumber(key)) {
        return fmt::format("{}", *number);
    }
    if (key.ends_with('.')) {
        key.pop_back();
    }
    return key;
}

std::string nameKey(std::string_view name) {
    // An import asks this of every atlas's regions, and plain letters need no tables of Unicode.
    if (std::ranges::all_of(name, [](unsigned char letter) { return letter < 128; })) {
        std::string key = lowered(name);
        std::erase_if(key,
                      [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
        return key;
    }
    return foldedText(name).removeIf([](QChar letter) { return !letter.isLetterOrNumber(); }).toStdString();
}

bool isMissingValue(std::string_view value) {
    static constexpr std::array<std::string_view, 12> spellings = {"",     "n/a", "na", "nan", "#n/a",  "<na>",
                                                                   "null", "?",   ".",  "-",   "-9999", "-9999.0"};
    value = trimmed(value);
    return value.size() <= 7 && std::ranges::find(spellings, lowered(value)) != spellings.end();
}

bool naturalLess(std::string_view first, std::string_view second) {
    std::string_view left = first;
    std::string_view right = second;
    while (!left.empty() && !right.empty()) {
        const std::string_view a = takeSortPiece(left);
        const std::string_view b = takeSortPiece(right);
        if (a != b) {
            const bool numbers = std::min(a[0], b[0]) >= '0' && std::max(a[0], b[0]) <= '9';
            return numbers && a.size() != b.size() ? a.size() < b.size() : a < b;
        }
    }
    return left.empty() && right.empty() ? first < second : left.empty();
}

std::vector<std::string> unifiedSpellings(const std::vector<std::string>& values) {
    std::map<std::string, int> counts;
    for (const std::string& value : values) {
        ++counts[value];
    }
    std::map<std::string, std::pair<int, std::string>> commonest;
    for (const auto& [value, count] : counts) {
        if (auto& best = commonest[valueKey(value)]; count > best.first) {
            best = {count, value};
        }
    }
    std::vector<std::string> unified;
    unified.reserve(values.size());
    for (const std::string& value : values) {
        unified.push_back(commonest[valueKey(value)].second);
    }
    return unified;
}

std::string shortList(const std::vector<std::string>& items, int most) {
    const auto shown = std::min<std::ptrdiff_t>(most, std::ssize(items));
    const std::string list = fmt::format("{}", fmt::join(items.begin(), items.begin() + shown, ", "));
    return shown == std::ssize(items) ? list : fmt::format("{} and {} more", list, items.size() - shown);
}

std::optional<int> findColumn(const std::vector<std::string>& columns, const std::string& name) {
    auto found = std::ranges::find(columns, name);
    if (const std::string key = nameKey(name); found == columns.end() && !key.empty()) {
        found = std::ranges::find(columns, key, nameKey);
    }
    // "HAMD@03" is "HAMD@ses-03".
    if (const std::size_t mark = name.rfind('@'); found == columns.end() && mark != std::string::npos) {
        found = std::ranges::find_if(columns, [&](const std::string& column) {
            return column.starts_with(name.substr(0, mark + 1)) &&
                   visitKey(column.substr(mark + 1)) == visitKey(name.substr(mark + 1));
        });
    }
    return found == columns.end() ? std::nullopt : std::optional<int>(found - columns.begin());
}

int requireColumn(const std::vector<std::string>& columns, const std::string& name) {
    const auto column = findColumn(columns, name);
    if (!column) {
        throw UsageError("The subject table has no column '{}'. Did you mean '{}'? Its columns are {}.", name,
                         nearestWord(name, columns), shortList(columns, 12));
    }
    if (std::ranges::count(columns, columns[*column]) > 1) {
        throw Error("The subject table has several columns named '{}'. Rename all but one.", name);
    }
    return *column;
}

std::optional<double> cellNumber(std::string_view cell) {
    const auto whole = [](std::string_view text) {
        double value = 0;
        const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
        return status == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
    };
    if (const auto value = whole(cell)) {
        return value;
    }
    if (isMissingValue(cell)) {
        return std::nan("");
    }
    std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter > 127; })) {
        const QString plain = QString::fromStdString(text).normalized(QString::NormalizationForm_KC).trimmed();
        text = QString(plain).replace(u'\u2212', '-').toStdString();
    }
    std::ranges::replace(text, ',', '.');
    return whole(text);
}

}  // namespace cohortex
