#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How the names and values of a subject table are compared.
namespace cohortex {

/// Equal for spellings of one value: "ASD", "asd." and "ASD ", or "1" and "1.0".
std::string valueKey(std::string_view value);

/// Equal for spellings of one name: "DX_GROUP" and "Dx Group".
std::string nameKey(std::string_view name);

/// True for a blank, "n/a", "NA", "-9999" and the like.
bool isMissingValue(std::string_view value);

/// Orders "sub2" before "sub10".
bool naturalLess(std::string_view first, std::string_view second);

/// Each value in the commonest spelling of its key.
std::vector<std::string> unifiedSpellings(const std::vector<std::string>& values);

/// The first few items and a count of the rest, for a message.
std::string shortList(const std::vector<std::string>& items, int most = 8);

std::optional<int> findColumn(const std::vector<std::string>& columns, const std::string& name);

/// Throws UsageError with the nearest name.
int requireColumn(const std::vector<std::string>& columns, const std::string& name);

/// The number in a cell, with a decimal point or comma; NaN for a blank or "n/a", and nothing for other text.
std::optional<double> cellNumber(std::string_view cell);

}  // namespace cohortex
