#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/record.h"

#include <functional>

namespace cohortex {

// A recipe as it is typed, shown in a form, and stored.

enum class OptionKind { Switch, Text, Number, Choice, Column, OptionalColumn, File };

struct RecipeOption {
    std::string name;       ///< Without the dashes.
    std::string valueName;  ///< Empty for a switch; choices are joined by '|'.
    std::string help;
    OptionKind kind = OptionKind::Text;
    bool repeatable = false;
    bool concernsReading = false;  ///< It has no say once the scans have been read, as in a project.

    /// One that is repeatable gains a value. Throws UsageError for a value that it does not take.
    std::function<void(Recipe&, const std::string&)> set;
    std::function<void(Recipe&)> clear;
    /// As `set` takes them; empty if the option is not set.
    std::function<Texts(const Recipe&)> values;
    /// The values that an anonymous report shows. Unless an option says otherwise, they are placeholders.
    std::function<Texts(const Recipe&)> anonymousValues;
};

/// Every option but the path.
const std::vector<RecipeOption>& recipeOptions();

/// Throws UsageError with the nearest name.
const RecipeOption& recipeOption(const std::string& name);

enum class Naming { Identified, Anonymous };

/// The command-line words that give this recipe.
Texts recipeArguments(const Recipe& recipe, Naming naming = Naming::Identified);

/// A field for each option that is set, so a new option needs no new format.
Record recipeRecord(const Recipe& recipe);
Recipe restoreRecipe(const Record& record);

inline Record toRecord(const Recipe& recipe) {
    return recipeRecord(recipe);
}

inline void readRecord(const Record& record, Recipe& recipe) {
    recipe = restoreRecipe(record);
}

}  // namespace cohortex
