#pragma once

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/matrix.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cohortex {

/// A record shares its matrices, so that storing a cohort does not copy it.
struct SharedMatrix {
    SharedMatrix(Matrix own) : matrix(std::make_shared<const Matrix>(std::move(own))) {}
    SharedMatrix(std::shared_ptr<const Matrix> shared) : matrix(std::move(shared)) {}

    std::shared_ptr<const Matrix> matrix;
};

/// A tree of named values: the form in which the engine hands things over to be stored. fields.h makes and reads them.
struct Record {
    using Value = std::variant<double, std::string, std::vector<int>, std::vector<double>, Texts, SharedMatrix,
                               std::vector<Record>>;

    std::map<std::string, Value> fields;

    /// Throws Error if the field is missing or of another type, as in a damaged file.
    template <typename Type>
    const Type& get(const std::string& name) const {
        if constexpr (std::is_same_v<Type, Matrix>) {
            return *get<SharedMatrix>(name).matrix;
        } else {
            const auto field = fields.find(name);
            if (field == fields.end() || !std::holds_alternative<Type>(field->second)) {
                throw Error("The stored data is damaged: it has no usable '{}'.", name);
            }
            return std::get<Type>(field->second);
        }
    }

    template <typename Type>
    Type getOr(const std::string& name, const Type& fallback) const {
        return fields.contains(name) ? get<Type>(name) : fallback;
    }

    int integer(const std::string& name) const;

    /// A field that holds exactly one record.
    const Record& child(const std::string& name) const;
};

using Records = std::vector<Record>;

/// Equal only for equal records, and so fit to be hashed into a key.
std::string recordText(const Record& record);

/// Throws Error unless every stored index is from 0 to limit - 1, and there are `count` of them if that is given.
void checkIndices(const std::vector<int>& indices, std::ptrdiff_t limit, std::optional<std::size_t> count = {});

/// Throws Error unless the parts of something stored match.
void requireMatch(bool matches);

}  // namespace cohortex
