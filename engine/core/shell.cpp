#include "engine/core/shell.h"

#include "engine/core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <string_view>

namespace cohortex {
namespace {

/// Whether it is a word of ASCII letters, digits and these signs.
bool isPlainWord(const std::string& text, const std::string& signs) {
    const std::string plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + signs;
    return !text.empty() && text.find_first_not_of(plain) == std::string::npos;
}

std::string posixWord(const std::string& text) {
    return isPlainWord(text, "_-+=.,:/@") ? text : fmt::format("'{}'", fmt::join(splitText(text, '\''), R"('\'')"));
}

std::string powerShellWord(std::string text) {
    // A comma would make a list, and a word that begins with a dash would be split at a dot or a colon.
    if (isPlainWord(text, text.starts_with('-') ? "_-" : "_-+=.:/")) {
        return text;
    }
    // Curly quotes end a string as straight ones do.
    for (const std::string_view quote : {"'", "‘", "’", "‚", "‛"}) {
        for (auto at = text.find(quote); at != std::string::npos; at = text.find(quote, at + 2 * quote.size())) {
            text.insert(at, quote);
        }
    }
    return fmt::format("'{}'", text);
}

}  // namespace

std::string shellWord(const std::string& text, Shell shell) {
    return shell == Shell::PowerShell ? powerShellWord(text) : posixWord(text);
}

std::string shellLine(const std::vector<std::string>& words, Shell shell) {
    std::vector<std::string> spelt;
    for (const std::string& word : words) {
        // Windows' own PowerShell, 5.1, drops an empty word, and the option would take the next for its value.
        if (shell == Shell::PowerShell && word.empty() && !spelt.empty() && spelt.back().starts_with("--")) {
            spelt.back() += '=';
        } else {
            spelt.push_back(shellWord(word, shell));
        }
    }
    return fmt::to_string(fmt::join(spelt, " "));
}

}  // namespace cohortex
