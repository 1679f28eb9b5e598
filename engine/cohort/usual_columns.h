#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cohortex {

enum class ColumnRole { Id, Label, Site, Age, Sex, Motion, Family, Person, Session, Run };

/// The column that has the most usual name for the role, if any has one.
std::optional<int> usualColumn(const std::vector<std::string>& columns, ColumnRole role);

/// All that have a usual name for it, the most usual first.
std::vector<int> usualColumns(const std::vector<std::string>& columns, ColumnRole role);

/// Whether its name is that of a scan's motion or quality, which says nothing of the person's other scans.
bool describesScan(const std::string& column);

}  // namespace cohortex
