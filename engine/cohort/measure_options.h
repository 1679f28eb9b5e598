#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/ambiguity.h"

// Measures differ in their regions and scale, so --for-measure gives options to one alone.
namespace cohortex {

/// A value of --for-measure.
struct MeasureOption {
    std::string measure;
    std::string option;
    std::string value;

    /// From MEASURE:OPTION=VALUE. A switch has no value.
    static MeasureOption parse(const std::string& text);
    std::string text() const;
};

/// The recipe of that measure alone, with its own options in place of the general ones.
/// Throws UsageError for an option that is misspelt, or that all measures must share.
Recipe recipeOfMeasure(Recipe recipe, const std::string& measure);

/// The recipe of several measures, from what reading each by itself made of `given`.
Recipe recipeOfMeasures(const Recipe& given, const std::vector<Recipe>& measures);

/// Throws UsageError if the recipe has an option for a measure that is none of these.
void requireKnownMeasures(const Recipe& recipe, const std::vector<std::string>& available);

/// The same question, whose answers hold for this measure only.
Ambiguity questionAboutMeasure(const Ambiguity& question, const std::string& measure);

}  // namespace cohortex
