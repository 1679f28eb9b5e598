#pragma once

#include "engine/core/error.h"

#include <fmt/ranges.h>
#include <string>
#include <vector>

namespace cohortex {

/// The files can be read in more than one way. The message names the option that settles it; the window asks the
/// question instead, and imports again after recipeOption(option).set(recipe, choice.value). A reading is taken only
/// where the evidence allows no other.
class Ambiguity : public Error {
public:
    struct Choice {
        std::string value;
        std::string meaning;  ///< In the user's words.
    };

    /// `advice` is for the command line alone.
    Ambiguity(const std::string& finding, const std::string& settledBy, const std::vector<Choice>& offered,
              const std::string& advice = {})
        : Error("{} Add {}.{}{}", finding, spelled(settledBy, offered), advice.empty() ? "" : "\n", advice),
          question(finding), option(settledBy), choices(offered) {}

    std::string question;
    std::string option;  ///< Without the dashes.
    std::vector<Choice> choices;

private:
    static std::string spelled(const std::string& option, const std::vector<Choice>& choices) {
        std::vector<std::string> parts;
        parts.reserve(choices.size());
        for (const auto& [value, meaning] : choices) {
            const bool plain = value.find_first_of(" *?[({") == std::string::npos;
            parts.push_back(fmt::format("--{0} {1}{2}{1} ({3})", option, plain ? "" : "'", value, meaning));
        }
        return fmt::format("{}", fmt::join(parts, option == "pattern" ? "\n  or " : " or "));
    }
};

}  // namespace cohortex
