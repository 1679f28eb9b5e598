#include "engine/core/shell.h"

#include "engine/core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cohortex {

std::string shellWord(const std::string& text) {
    constexpr auto kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
    if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) {
        return text;
    }
    return fmt::format("'{}'", fmt::join(splitText(text, '\''), R"('\'')"));
}

std::string shellLine(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "" : " ";
        line += shellWord(word);
    }
    return line;
}

}  // namespace cohortex
