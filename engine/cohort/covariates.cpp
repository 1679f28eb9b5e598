#include "engine/cohort/covariates.h"

#include "engine/cohort/column_titles.h"
#include "engine/core/estimate.h"

#include <array>
#include <cmath>

namespace cohortex {
namespace {

constexpr std::array kRoleNames{"age", "motion", "sex", "site", "", "volumes", "group"};

/// Begins the stored name of a further column, which may itself be called "age".
const std::string kColumnPrefix = "covariate ";

}  // namespace

std::string VariableKey::name() const {
    return column.empty() ? kRoleNames.at(static_cast<int>(role)) : column;
}

std::string VariableKey::title() const {
    if (role == Role::Column) {
        return quotedColumn(column);
    }
    return role == Role::Volumes ? "scan length" : name();
}

Covariates::Covariates(std::initializer_list<std::pair<VariableKey, Value>> values) {
    for (const auto& [key, value] : values) {
        set(key, value);
    }
}

void Covariates::set(const VariableKey& key, Value value) {
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr ? std::isnan(*number) : std::get<std::string>(value).empty()) {
        erase(key);
    } else {
        values_[key] = std::move(value);
    }
}

double Covariates::number(const VariableKey& key) const {
    const auto found = values_.find(key);
    const auto* number = found == values_.end() ? nullptr : std::get_if<double>(&found->second);
    return number == nullptr ? kUnknown : *number;
}

const std::string& Covariates::className(const VariableKey& key) const {
    static const std::string unknown;
    const auto found = values_.find(key);
    const auto* name = found == values_.end() ? nullptr : std::get_if<std::string>(&found->second);
    return name == nullptr ? unknown : *name;
}

Record toRecord(const Covariates& covariates) {
    Record record;
    for (const auto& [key, value] : covariates.values()) {
        Record::Value& field = record.fields[key.role == Role::Column ? kColumnPrefix + key.column : key.name()];
        std::visit([&](const auto& known) { field = known; }, value);
    }
    return record;
}

void readRecord(const Record& record, Covariates& covariates) {
    for (const auto& [name, value] : record.fields) {
        const auto* role = std::ranges::find(kRoleNames, name);
        requireMatch(role != kRoleNames.end() || name.starts_with(kColumnPrefix));
        const VariableKey key = role == kRoleNames.end() ? VariableKey{Role::Column, name.substr(kColumnPrefix.size())}
                                                         : VariableKey{static_cast<Role>(role - kRoleNames.begin())};
        if (std::holds_alternative<double>(value)) {
            covariates.set(key, record.get<double>(name));
        } else {
            covariates.set(key, record.get<std::string>(name));
        }
    }
}

}  // namespace cohortex
