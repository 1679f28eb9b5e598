#pragma once

#include "engine/core/fields.h"

#include <map>
#include <string>
#include <vector>

namespace cohortex {

enum class ParameterKind { Integer, Real, Choice };

/// One row of the table that feeds the forms, tooltips, sweep axes, --set and the reference.
struct Parameter {
    std::string name;     ///< As typed after --set.
    std::string label;    ///< As shown in the window.
    std::string section;  ///< The heading that it stands under.
    ParameterKind kind = ParameterKind::Integer;
    std::string defaultValue;  ///< A method's preset may differ.
    double minimum = 0;
    double maximum = 0;
    std::vector<std::string> choices;
    std::string help;
    bool preparesScans = false;  ///< Fits that agree in all such parameters share the prepared scans.
};

/// The parameter that a learning curve varies.
constexpr const char* kTrainingShare = "training-share";

const std::vector<Parameter>& parameterTable();

/// Throws UsageError with the nearest name.
const Parameter& findParameter(const std::string& name);

/// Values of parameters, checked against the table and kept in one spelling.
class Settings {
public:
    Settings() = default;
    Settings(std::initializer_list<std::pair<std::string, std::string>> values);

    /// Throws UsageError with the nearest name, or with the range.
    void set(const std::string& name, const std::string& value);
    /// With the values of `changes` in place of its own.
    Settings changedBy(const Settings& changes) const;
    void unset(const std::string& name) { values_.erase(name); }
    bool contains(const std::string& name) const { return values_.contains(name); }

    /// The value that was set, or else the table's default.
    const std::string& text(const std::string& name) const;
    double real(const std::string& name) const;
    int integer(const std::string& name) const;

    const std::map<std::string, std::string>& values() const { return values_; }

    bool operator==(const Settings&) const = default;

private:
    std::map<std::string, std::string> values_;
};

Record toRecord(const Settings& settings);
void readRecord(const Record& record, Settings& settings);

}  // namespace cohortex
