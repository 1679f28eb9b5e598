#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The engine's text is UTF-8.
namespace cohortex {

std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters only.
std::string lowered(std::string_view text);

std::vector<std::string> splitText(std::string_view text, char separator);

/// The finite number that the whole text spells with a decimal point, in any locale.
std::optional<double> parseNumber(std::string_view text);

/// Such as "age, sex and site".
std::string spokenList(const std::vector<std::string>& items);

/// The candidate that takes the fewest edits to reach from `word`; empty if there is none.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace cohortex
