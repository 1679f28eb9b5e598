#pragma once

#include "engine/core/record.h"

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <variant>

namespace cohortex {

/// What a variable stands for. Only the usual covariates are found unasked, and only they have words of their own.
enum class Role { Age, Motion, Sex, Site, Column, Volumes, Group };

struct VariableKey {
    Role role = Role::Column;
    std::string column;  ///< For Role::Column.

    /// As the options take it: "age", or the column's name.
    std::string name() const;
    /// In a sentence.
    std::string title() const;

    auto operator<=>(const VariableKey&) const = default;

    void fields(auto& field) {
        field("role", role, Role::Group);
        field("column", column);
    }
};

inline const VariableKey kAge{Role::Age};
inline const VariableKey kMotion{Role::Motion};
inline const VariableKey kSex{Role::Sex};
inline const VariableKey kSite{Role::Site};
inline const VariableKey kVolumes{Role::Volumes};

/// What is known of one scan beside its connections. A value's type is its column's meaning, which assignCovariates()
/// decides once: nothing that reads it asks again whether "3" is a quantity or the name of a class.
class Covariates {
public:
    using Value = std::variant<double, std::string>;

    Covariates() = default;
    Covariates(std::initializer_list<std::pair<VariableKey, Value>> values);

    /// NaN and an empty name make it unknown.
    void set(const VariableKey& key, Value value);
    void erase(const VariableKey& key) { values_.erase(key); }

    /// NaN unless it is known as a quantity.
    double number(const VariableKey& key) const;
    /// Empty unless it is known as a class.
    const std::string& className(const VariableKey& key) const;

    const std::map<VariableKey, Value>& values() const { return values_; }

private:
    std::map<VariableKey, Value> values_;
};

Record toRecord(const Covariates& covariates);
void readRecord(const Record& record, Covariates& covariates);

}  // namespace cohortex
