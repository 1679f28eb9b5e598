#pragma once

#include "engine/core/record.h"

// How a column is named to people. Options and files keep its name.
namespace cohortex {

/// "change in HAMD" for HAMD@change, and "HAMD at post" for HAMD@post. Any other name is its own title.
std::string columnTitle(const std::string& name);

/// The same in a sentence, where a name that the user made stands in quotes.
std::string quotedColumn(const std::string& name);

/// Such as "age, sex and change in motion".
std::string spokenColumns(const Texts& names);

}  // namespace cohortex
