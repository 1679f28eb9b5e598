#include "engine/core/text.h"

#include "engine/core/lists.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace cohortex {
namespace {

int editDistance(std::string_view from, std::string_view to) {
    std::vector<int> row = indicesBelow(to.size() + 1);
    for (const char letter : from) {
        int diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const int substitution = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({substitution, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto isBlank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    text.remove_prefix(std::ranges::find_if_not(text, isBlank) - text.begin());
    text.remove_suffix(std::find_if_not(text.rbegin(), text.rend(), isBlank) - text.rbegin());
    return text;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return result;
}

std::vector<std::string> splitText(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    double value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (status != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string spokenList(const std::vector<std::string>& items) {
    return items.size() < 2 ? fmt::format("{}", fmt::join(items, ""))
                            : fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates) {
    const auto nearest = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return editDistance(lowered(word), lowered(candidate)); });
    return nearest == candidates.end() ? std::string() : *nearest;
}

}  // namespace cohortex
