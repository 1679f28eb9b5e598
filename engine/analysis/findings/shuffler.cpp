#include "engine/analysis/findings/shuffler.h"

#include "engine/core/folds.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cohortex {
namespace {

std::vector<std::vector<int>> rowsBy(const LinearDesign& design, int DesignRow::* key) {
    std::map<int, std::vector<int>> members;
    for (int row = 0; row < design.size(); ++row) {
        members[design.rows[row].*key].push_back(row);
    }
    std::vector<std::vector<int>> lists;
    lists.reserve(members.size());
    for (auto& [value, rows] : members) {
        lists.push_back(std::move(rows));
    }
    return lists;
}

std::vector<double> effectOfRow(const LinearDesign& design, int row) {
    return {design.effects.row(row).begin(), design.effects.row(row).end()};
}

}  // namespace

Shuffler::Shuffler(const LinearDesign& design, std::uint64_t seed)
    : blocks_(rowsBy(design, &DesignRow::block)), rows_(design.size()), random_(seed) {}

RowOrder Shuffler::order(int index) const {
    Random random = random_.derive("permutation", index);
    RowOrder order(rows_);
    for (const std::vector<int>& block : blocks_) {
        std::vector<int> donors = block;
        random.shuffle(donors);
        for (std::size_t member = 0; member < block.size(); ++member) {
            order[block[member]] = donors[member];
        }
    }
    return order;
}

double distinctShuffles(const LinearDesign& design) {
    if (design.resampling == Resampling::WildBootstrap) {
        return std::pow(2, design.familyCount());
    }
    double ways = 1;
    for (const std::vector<int>& block : rowsBy(design, &DesignRow::block)) {
        std::map<std::vector<double>, int> alike;
        for (double dealt = 0; const int row : block) {
            ways *= ++dealt / ++alike[effectOfRow(design, row)];
        }
    }
    return std::round(ways);
}

std::array<std::vector<int>, 2> disjointHalves(const LinearDesign& design, Random random) {
    std::vector<std::vector<int>> units = rowsBy(design, &DesignRow::unit);
    random.shuffle(units);
    std::ranges::stable_sort(units, {}, [&](const std::vector<int>& unit) {
        return std::pair(design.rows[unit.front()].site, effectOfRow(design, unit.front()));
    });
    // Neighbours swap places at random, or a score without ties would always give the same halves.
    for (std::size_t first = 0; first + 1 < units.size(); first += 2) {
        if (random.below(2) == 1) {
            std::swap(units[first], units[first + 1]);
        }
    }
    const Split halves = dealIntoFolds({units}, 2).front();
    return {halves.test, halves.train};
}

}  // namespace cohortex
