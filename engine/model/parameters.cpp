#include "engine/model/parameters.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string canonicalValue(const Parameter& parameter, const std::string& value) {
    if (parameter.kind == ParameterKind::Choice) {
        std::string choice = lowered(trimmed(value));
        if (std::ranges::find(parameter.choices, choice) == parameter.choices.end()) {
            throw UsageError("'{}' is not a value of {}; choose one of {}.", value, parameter.name,
                             fmt::join(parameter.choices, ", "));
        }
        return choice;
    }
    const bool whole = parameter.kind == ParameterKind::Integer;
    const auto number = parseNumber(value);
    if (!number || *number < parameter.minimum || *number > parameter.maximum ||
        (whole && *number != std::floor(*number))) {
        throw UsageError("{} must be a {} from {} to {}, not '{}'.", parameter.name, whole ? "whole number" : "number",
                         parameter.minimum, parameter.maximum, value);
    }
    return fmt::format("{:.10g}", *number);
}

}  // namespace

const Parameter& findParameter(const std::string& name) {
    const auto& table = parameterTable();
    if (const auto found = std::ranges::find(table, name, &Parameter::name); found != table.end()) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(table, std::back_inserter(names), &Parameter::name);
    // The papers' K is nearer to the order in meaning than to any name in spelling.
    throw UsageError("There is no parameter '{}'. Did you mean '{}'?", name,
                     lowered(name) == "k" ? "order" : nearestWord(name, names));
}

Settings::Settings(std::initializer_list<std::pair<std::string, std::string>> values) {
    for (const auto& [name, value] : values) {
        set(name, value);
    }
}

void Settings::set(const std::string& name, const std::string& value) {
    values_.insert_or_assign(name, canonicalValue(findParameter(name), value));
}

Settings Settings::changedBy(const Settings& changes) const {
    Settings changed = changes;
    changed.values_.insert(values_.begin(), values_.end());
    return changed;
}

const std::string& Settings::text(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? findParameter(name).defaultValue : found->second;
}

double Settings::real(const std::string& name) const {
    return parseNumber(text(name)).value();
}

int Settings::integer(const std::string& name) const {
    return static_cast<int>(real(name));
}

Record toRecord(const Settings& settings) {
    return {{settings.values().begin(), settings.values().end()}};
}

void readRecord(const Record& record, Settings& settings) {
    settings = {};
    for (const auto& field : record.fields) {
        settings.set(field.first, record.get<std::string>(field.first));
    }
}

}  // namespace cohortex
