#include "engine/cohort/measure_options.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/recipe_options.h"

#include <array>

namespace cohortex {
namespace {

/// The other options say which scans are whose, which is settled once for all measures.
constexpr std::array<std::string_view, 19> kOptionsOfAMeasure{
    "atlas",     "region-names", "region-coordinates", "drop-region", "region-range", "variable",
    "contents",  "orientation",  "triangle",           "asymmetry",   "scale",        "mismatch",
    "confounds", "detrend",      "high-pass",          "low-pass",    "tr",           "scrub",
    "crop"};

}  // namespace

MeasureOption MeasureOption::parse(const std::string& text) {
    const std::string name = text.substr(0, text.find('='));
    const std::size_t colon = name.rfind(':');
    if (colon == std::string::npos || !contains(kOptionsOfAMeasure, name.substr(colon + 1))) {
        throw UsageError("--for-measure takes NAME:OPTION=VALUE, such as FA:scale=raw, not '{}'. The options: {}.",
                         text, fmt::join(kOptionsOfAMeasure, ", "));
    }
    return {name.substr(0, colon), name.substr(colon + 1), text.substr(std::min(name.size() + 1, text.size()))};
}

std::string MeasureOption::text() const {
    return fmt::format("{}:{}{}{}", measure, option, value.empty() ? "" : "=", value);
}

Recipe recipeOfMeasure(Recipe recipe, const std::string& measure) {
    auto options = convertAll(std::exchange(recipe.source.measureOptions, {}), MeasureOption::parse);
    std::erase_if(options, [&](const MeasureOption& one) { return one.measure != measure; });
    for (const MeasureOption& one : options) {
        recipeOption(one.option).clear(recipe);
    }
    for (const MeasureOption& one : options) {
        recipeOption(one.option).set(recipe, one.value);
    }
    recipe.selection.measures = measure.empty() ? Texts() : Texts{measure};
    return recipe;
}

Recipe recipeOfMeasures(const Recipe& given, const std::vector<Recipe>& measures) {
    Recipe recipe = measures.front();
    for (const std::string_view name : kOptionsOfAMeasure) {
        const RecipeOption& option = recipeOption(std::string(name));
        const bool general = std::ranges::all_of(
            measures, [&](const Recipe& one) { return option.values(one) == option.values(measures.front()); });
        if (general) {
            continue;
        }
        option.clear(recipe);
        for (const std::string& value : option.values(given)) {
            option.set(recipe, value);
        }
        for (const Recipe& one : measures) {
            for (const std::string& value : option.values(one) == option.values(given) ? Texts() : option.values(one)) {
                recipe.source.measureOptions.push_back(
                    MeasureOption{one.selection.measures.front(), option.name, value}.text());
            }
        }
    }
    return recipe;
}

void requireKnownMeasures(const Recipe& recipe, const Texts& available) {
    for (const MeasureOption& one : convertAll(recipe.source.measureOptions, MeasureOption::parse)) {
        if (!contains(available, one.measure)) {
            throw UsageError("--for-measure names '{}', which is none of the measures: {}.", one.measure,
                             available.empty() ? "the scans name none" : shortList(available));
        }
    }
}

Ambiguity questionAboutMeasure(const Ambiguity& question, const std::string& measure) {
    const std::string finding = fmt::format("{}: {}", measure, question.question);
    if (!contains(kOptionsOfAMeasure, question.option)) {
        return {finding, question.option, question.choices};
    }
    return {finding, "for-measure", convertAll(question.choices, [&](const Ambiguity::Choice& choice) {
                return Ambiguity::Choice{MeasureOption{measure, question.option, choice.value}.text(), choice.meaning};
            })};
}

}  // namespace cohortex
