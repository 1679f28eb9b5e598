#pragma once

#include "engine/analysis/roster.h"

#include <unordered_set>

namespace cohortex {

/// Keeps subjects' IDs and files' paths out of a report, unless the user asked for them.
class Discretion {
public:
    Discretion(const Roster& roster, bool identify);

    bool identifies() const { return identify_; }

    /// The note, or else its statement without the list after its colon; empty if even that names someone or a file.
    std::string note(const std::string& text) const;

    /// The words of a command, with placeholders such as COHORT and IDS.
    std::vector<std::string> command(const std::vector<std::string>& words) const;

private:
    void addName(const std::string& name);
    bool namesSomeone(const std::string& text) const;
    std::string optionValue(const std::string& option, const std::string& value) const;

    bool identify_;
    std::unordered_set<std::string> names_;
    std::size_t longestName_ = 0;
};

}  // namespace cohortex
