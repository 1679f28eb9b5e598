#include "engine/import/answers.h"

#include "engine/cohort/recipe_options.h"

namespace cohortex {

Recipe withAnswer(Recipe recipe, const Ambiguity& question, const std::string& value) {
    // An offered pattern completes the one that was given.
    if (question.option == "pattern") {
        recipe.source.patterns.clear();
    }
    recipeOption(question.option).set(recipe, value);
    return recipe;
}

}  // namespace cohortex
