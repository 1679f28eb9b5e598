#include "engine/analysis/robustness/crossed_variants.h"

#include "engine/core/lists.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kMostCrossedVariants = 200;

Change combined(Change first, const Change& second) {
    append(first.leftOut, second.leftOut);
    append(first.matchedIn, second.matchedIn);
    append(first.addedCovariates, second.addedCovariates);
    append(first.droppedCovariates, second.droppedCovariates);
    first.volumes = std::max(first.volumes, second.volumes);
    first.threshold = std::max(first.threshold, second.threshold);
    first.measure = second.measure.empty() ? first.measure : second.measure;
    first.settings = first.settings.changedBy(second.settings);
    first.values = second.values ? second.values : first.values;
    first.classical = second.classical ? second.classical : first.classical;
    return first;
}

Variant madeTogether(const std::vector<Variant>& parts) {
    const Texts causes = convertAll(parts, &Variant::cause);
    Variant together{kCrossedChoice,
                     fmt::to_string(fmt::join(convertAll(parts, &Variant::key), " & ")),
                     fmt::to_string(fmt::join(convertAll(parts, &Variant::title), " + ")),
                     spokenList(causes) + " together",
                     {},
                     causes};
    for (const Variant& part : parts) {
        together.change = combined(std::move(together.change), part.change);
    }
    return together;
}

}  // namespace

std::vector<Variant> crossedVariants(const std::vector<Variant>& variants, const Texts& names) {
    const auto isNamed = [&](int index) {
        return std::ranges::any_of(names, [&](const std::string& name) { return variants[index].isNamedBy(name); });
    };
    const auto exists = [&](const std::string& name) {
        return std::ranges::any_of(variants, [&](const Variant& variant) { return variant.isNamedBy(name); });
    };
    const auto choices =
        groupedBy(indicesWhere(std::ssize(variants), isNamed), [&](int index) { return variants[index].choice; });
    if (choices.size() < 2 || !std::ranges::all_of(names, exists)) {
        return {};
    }
    std::vector<std::vector<int>> combinations(1);
    for (const std::vector<int>& values : choices) {
        std::vector<std::vector<int>> longer;
        for (const std::vector<int>& combination : combinations) {
            for (const int value : values) {
                longer.emplace_back(combination).push_back(value);
            }
        }
        combinations = std::move(longer);
        if (combinations.size() > kMostCrossedVariants) {
            throw UsageError("Crossing {} gives over {} analyses. Cross fewer choices, or single values of them.",
                             spokenList(names), kMostCrossedVariants);
        }
    }
    return convertAll(combinations,
                      [&](const std::vector<int>& parts) { return madeTogether(itemsAt(variants, parts)); });
}

}  // namespace cohortex
