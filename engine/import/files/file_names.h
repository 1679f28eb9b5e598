#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// In lower case, and whole: ".csv", ".nii.gz", ".pconn.nii".
std::string fileEnding(const std::filesystem::path& file);

/// The name without that ending.
std::string fileStem(const std::filesystem::path& file);

/// True for the endings of delimited text and of spreadsheets.
bool isTextFile(const std::filesystem::path& file);

/// The file beside a scan whose name begins most like the scan's, and has one of the endings.
std::optional<std::filesystem::path> companionFile(const std::filesystem::path& scan,
                                                   std::initializer_list<const char*> endings);

/// Whether the expression is found in the text, in any letter case. It is compiled at each call.
bool mentions(const std::string& text, const char* expression);

/// The length of what all names begin with, or end with, cut back to a whole word.
std::size_t sharedPrefixLength(const std::vector<std::string>& names);
std::size_t sharedSuffixLength(const std::vector<std::string>& names);

/// Bytes of other scripts count as letters.
bool isWordLetter(char letter);

}  // namespace cohortex
