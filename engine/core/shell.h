#pragma once

#include <string>
#include <vector>

namespace cohortex {

/// The text as one word of a POSIX shell, in quotes if it needs them.
std::string shellWord(const std::string& text);

/// The words, quoted and joined by spaces.
std::string shellLine(const std::vector<std::string>& words);

}  // namespace cohortex
