#include "engine/analysis/prediction/held_out.h"

#include <algorithm>
#include <set>

namespace cohortex {

std::vector<Split> makeSiteFolds(const Roster& roster) {
    constexpr int kFewestSites = 3;
    std::vector<std::vector<int>> sites(roster.siteCount());
    for (int subject = 0; subject < roster.size(); ++subject) {
        if (!roster.siteNames[roster.sites[subject]].empty()) {
            sites[roster.sites[subject]].push_back(subject);
        }
    }
    std::erase(sites, std::vector<int>());
    if (sites.size() < kFewestSites) {
        return {};
    }
    std::ranges::stable_sort(sites, std::greater(), &std::vector<int>::size);
    std::vector<Split> folds(std::min<std::size_t>(sites.size(), kCalibrationFolds));
    for (const std::vector<int>& site : sites) {
        Split& smallest = *std::ranges::min_element(folds, {}, [](const Split& fold) { return fold.test.size(); });
        smallest.test.insert(smallest.test.end(), site.begin(), site.end());
    }
    for (Split& fold : folds) {
        std::ranges::sort(fold.test);
        const std::vector<int> units = convertAll(fold.test, [&](int subject) { return roster.units[subject]; });
        const std::set tested(units.begin(), units.end());
        for (int subject = 0; subject < roster.size(); ++subject) {
            if (!tested.contains(roster.units[subject])) {
                fold.train.push_back(subject);
            }
        }
        // Two folds can be made of them only if each group has two people.
        if (makeFolds(roster, fold.train, 2, Random(0)).empty()) {
            return {};
        }
    }
    return folds;
}

Matrix outOfFoldScores(const Cohort& cohort, std::span<const Refit> folds, const Job& job) {
    Matrix scores = Matrix::Constant(folds.empty() ? 0 : cohort.size(), cohort.groupCount(), NAN);
    for (const Refit& fold : folds) {
        scores(fold.split.test, Eigen::all) = fold.model->score(makeSample(cohort, fold.split.test), job).groups;
    }
    return scores;
}

Record heldOutRecord(const HeldOutScores& scores) {
    return {{{"by-fold", scores.byFold},
             {"folds", scores.folds},
             {"by-site", scores.bySite},
             {"sites", scores.sites},
             {"units", scores.units}}};
}

HeldOutScores restoreHeldOut(const Record& record, int subjects, int groups) {
    HeldOutScores scores{record.get<Matrix>("by-fold"), record.get<std::vector<int>>("folds"),
                         record.get<Matrix>("by-site"), record.get<Texts>("sites"),
                         record.get<std::vector<int>>("units")};
    const auto fits = [&](const Matrix& matrix) { return matrix.rows() == subjects && matrix.cols() == groups; };
    checkIndices(scores.folds, kCalibrationFolds, subjects);
    checkIndices(scores.units, subjects, subjects);
    requireMatch(fits(scores.byFold) && (scores.bySite.size() == 0 || fits(scores.bySite)) &&
                 std::ssize(scores.sites) == subjects);
    return scores;
}

}  // namespace cohortex
