#pragma once

#include "app/command.h"

#include <string>
#include <vector>

// What --help, the man page and docs/reference.md say, made from the tables of commands, methods and parameters.
namespace cohortex {

struct ManualEntry {
    std::string name;   ///< As it is typed.
    std::string value;  ///< What may follow the name.
    std::string text;
};

/// Any part may be empty. They are shown in this order.
struct ManualSection {
    std::string heading;
    bool nested = false;
    std::vector<std::string> code;
    std::string text;
    std::string entryKind;  ///< What the entries are, such as "Option".
    std::vector<ManualEntry> entries;
};

using Manual = std::vector<ManualSection>;

Manual programManual();
Manual commandManual(const Command& command);
Manual methodManual();
Manual parameterManual();

/// All of the above, with the options that several commands take listed once.
Manual referenceManual();

std::string terminalText(const Manual& manual);
std::string markdownText(const Manual& manual);
std::string manPageText(const Manual& manual);

}  // namespace cohortex
