#pragma once

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/matrix.h"

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace cohortex {

/// A tree of named values: the form in which the engine hands things over to be stored.
struct Record {
    using Value = std::variant<double, std::string, std::vector<int>, std::vector<double>, std::vector<std::string>,
                               Matrix, std::vector<Record>>;

    std::map<std::string, Value> fields;

    /// Throws Error if the field is missing or of another type, as in a damaged file.
    template <typename Type>
    const Type& get(const std::string& name) const {
        const auto field = fields.find(name);
        if (field == fields.end() || !std::holds_alternative<Type>(field->second)) {
            throw Error("The stored data is damaged: it has no usable '{}'.", name);
        }
        return std::get<Type>(field->second);
    }

    /// For a field that was added later, so that records can grow without a new format.
    template <typename Type>
    Type getOr(const std::string& name, const Type& fallback) const {
        return fields.contains(name) ? get<Type>(name) : fallback;
    }

    int integer(const std::string& name) const { return static_cast<int>(get<double>(name)); }

    /// A field that holds exactly one record.
    const Record& child(const std::string& name) const {
        const auto& children = get<std::vector<Record>>(name);
        if (children.size() != 1) {
            throw Error("The stored data is damaged: it has {} entries for '{}'.", children.size(), name);
        }
        return children.front();
    }
};

using Records = std::vector<Record>;
}  // namespace cohortex
