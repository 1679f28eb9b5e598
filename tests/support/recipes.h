#pragma once

#include "engine/cohort/recipe_options.h"
#include "engine/core/platform.h"

namespace cohortex::test {

/// From the words of a command line.
inline Recipe recipeOf(const Texts& words) {
    Recipe recipe;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (!word->starts_with("--")) {
            recipe.source.path = utf8Path(*word);
        } else {
            const RecipeOption& option = recipeOption(word->substr(2));
            option.set(recipe, option.kind == OptionKind::Switch ? "" : *++word);
        }
    }
    return recipe;
}

}  // namespace cohortex::test
