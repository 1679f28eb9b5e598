#pragma once

#include "engine/core/matrix.h"
#include "engine/kernels/kernels.h"

#include <vector>

namespace cohortex {

/// A graph's matrix in the kernels' sparse form. Neighbouring regions share most of their neighbours, so a row is held
/// as a multiple of a like row plus what differs, which halves the entries. It is equal to within rounding.
class ChainedRows {
public:
    explicit ChainedRows(const Matrix& square);

    kernels::SparseMatrix view() const { return {static_cast<int>(rows_.size()), rows_.data(), entries_.data()}; }

    int entryCount() const { return static_cast<int>(entries_.size()); }

private:
    std::vector<kernels::SparseRow> rows_;
    std::vector<kernels::SparseEntry> entries_;
};

}  // namespace cohortex
