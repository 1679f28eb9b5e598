#pragma once

#include "engine/import/subjects/pairing.h"

namespace cohortex {

/// Where the table has a row for each session or run, keeps of a person's rows those that are the scan's own.
class VisitRows {
public:
    explicit VisitRows(const ColumnTable& table);

    /// Nothing if the table or the scan's names do not tell visits apart.
    std::optional<std::vector<int>> ownRows(const ScanEntry& scan, std::vector<int> rows) const;

private:
    const ColumnTable& table_;
    std::array<std::optional<int>, 2> columns_;  ///< Of sessions, and of runs.
};

}  // namespace cohortex
