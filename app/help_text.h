#pragma once

#include "app/command.h"

#include <string>

namespace cohortex {

/// Such as "cohortex score MODEL FILE... --out DIR".
std::string usageLine(const Command& command);

/// Such as "--set NAME=VALUE...", where the dots say that it may be repeated.
std::string optionSpelling(const Option& option);

std::string commandHelp(const Command& command);

/// What `cohortex --help` prints.
std::string programHelp();

}  // namespace cohortex
