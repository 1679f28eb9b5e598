#include "engine/graph/chained_rows.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"

#include <algorithm>
#include <span>

namespace cohortex {
namespace {

/// A difference below this share of an entry is rounding.
constexpr double kNegligible = 4e-7;

/// Rounding errors add up along a chain.
constexpr int kLongestChain = 32;

using ExactRow = Eigen::Array<double, 1, Eigen::Dynamic>;

/// From the first row on, always to the remaining row whose entries stand in the most similar places.
std::vector<int> orderByLikeness(const Matrix& square) {
    const Matrix shared = rowProducts((square.array() != 0).cast<float>().matrix());
    std::vector<int> order = indicesBelow(square.rows());
    for (std::size_t place = 1; place < order.size(); ++place) {
        const auto rest = std::span(order).subspan(place);
        const auto difference = [&](int row) { return shared(row, row) - 2 * shared(order[place - 1], row); };
        std::swap(rest.front(), *std::ranges::min_element(rest, {}, difference));
    }
    return order;
}

/// In the normalised Laplacian of an unweighted graph, all shared neighbours of two regions give the same ratio.
float sharedRatio(const Matrix& square, int row, int before) {
    for (int column = 0; column < square.cols(); ++column) {
        if (column != row && column != before && square(row, column) != 0 && square(before, column) != 0) {
            return square(row, column) / square(before, column);
        }
    }
    return 0;
}

}  // namespace

ChainedRows::ChainedRows(const Matrix& square) {
    ExactRow held = ExactRow::Zero(square.cols());  // What the chain so far stands for.
    int length = 0;
    for (const int row : orderByLikeness(square)) {
        const ExactRow wanted = square.row(row).cast<double>();
        float carry = length % kLongestChain == 0 ? 0 : sharedRatio(square, row, rows_.back().row);
        ExactRow difference = wanted - carry * held;
        difference = (difference.abs() <= kNegligible * wanted.abs()).select(0, difference);
        if ((difference != 0).count() >= (wanted != 0).count()) {
            carry = 0;
            difference = wanted;
        }
        length = carry == 0 ? 1 : length + 1;
        held = (difference != 0).select(wanted, carry * held);
        for (int column = 0; column < difference.size(); ++column) {
            if (difference[column] != 0) {
                entries_.push_back({column, static_cast<float>(difference[column])});
            }
        }
        rows_.push_back({row, carry, entryCount()});
    }
}

}  // namespace cohortex
