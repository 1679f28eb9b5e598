#include "engine/import/subjects/repeat_check.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/descriptives.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/import/subjects/lookalike_ids.h"
#include "engine/import/thresholds.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace cohortex {
namespace {

constexpr int kMostComparedScans = 200;
constexpr int kMostComparedEdges = 2500;
constexpr int kMostComparedPairs = 40;

using ScanPairs = std::vector<std::array<int, 2>>;

/// Cosines between scans, less the mean of the first ones, over edges from all parts of the matrix. Weights are
/// compared by their square roots, so that a few large ones do not decide.
class Likeness {
public:
    Likeness(const Cohort& cohort, int count) : cohort_(cohort), sketches_(cohort.size()) {
        Matrix edges(edgesOf(0).size(), count);
        for (int scan = 0; scan < count; ++scan) {
            edges.col(scan) = edgesOf(scan);
        }
        mean_ = edges.rowwise().mean();
        for (int scan = 0; scan < count; ++scan) {
            edges.col(scan) = sketches_[scan] = (edges.col(scan) - mean_).normalized();
        }
        ofFirst_ = columnProducts(edges, edges);
        const std::vector<int> people = numbered(convertAll(cohort.subjects, &Subject::person));
        for (int scan = 0; scan < count; ++scan) {
            for (int other = 0; other < scan; ++other) {
                if (people[scan] != people[other]) {
                    strangers_.push_back(ofFirst_(scan, other));
                }
            }
        }
        std::ranges::sort(strangers_);
    }

    const Matrix& ofFirstScans() const { return ofFirst_; }

    /// The AUC by which these pairs are more alike than strangers; NaN if they are too few to say.
    double aucOf(const ScanPairs& pairs) {
        double beaten = 0;
        for (const auto& [one, other] : pairs) {
            const float cosine = sketchOf(one).dot(sketchOf(other));
            beaten += static_cast<double>(std::ranges::lower_bound(strangers_, cosine) - strangers_.begin());
        }
        return pairs.size() < kFewestJudgedRepeats ? NAN
                                                   : beaten / static_cast<double>(pairs.size() * strangers_.size());
    }

private:
    Eigen::VectorXf edgesOf(int scan) const {
        const int regions = cohort_.regionCount();
        const int count = regions * (regions - 1) / 2;
        const int step = 1 + count / kMostComparedEdges;
        const Matrix& matrix = cohort_.subjects[scan].connectivity();
        Eigen::VectorXf edges((count + step - 1) / step);
        for (int row = 1, first = 0; row < regions; first += row++) {
            for (int column = (step - first % step) % step; column < row; column += step) {
                const float value = std::isnan(matrix(row, column)) ? 0 : matrix(row, column);
                edges((first + column) / step) = cohort_.correlations ? value : signedRoot(value);
            }
        }
        return edges.array() - edges.mean();
    }

    const Eigen::VectorXf& sketchOf(int scan) {
        if (sketches_[scan].size() == 0) {
            sketches_[scan] = (edgesOf(scan) - mean_).normalized();
        }
        return sketches_[scan];
    }

    const Cohort& cohort_;
    std::vector<Eigen::VectorXf> sketches_;
    Eigen::VectorXf mean_;
    Matrix ofFirst_;
    std::vector<float> strangers_;
};

/// The first scan that has a key with each later one, as far as the pair is `wanted`. An empty key is nobody's.
ScanPairs pairsOfKeys(const Texts& keys, const std::function<bool(int, int)>& wanted) {
    std::map<std::string, int> firsts;
    ScanPairs pairs;
    for (int scan = 0; scan < std::ssize(keys) && pairs.size() < kMostComparedPairs; ++scan) {
        const int first = firsts.try_emplace(keys[scan], scan).first->second;
        if (first != scan && !keys[scan].empty() && wanted(first, scan)) {
            pairs.push_back({first, scan});
        }
    }
    return pairs;
}

/// A person's age or score is the same at each of their scans too, so of the columns that tell their owners the one
/// with most values is offered.
void requireNoHiddenRepeats(const Cohort& cohort, const Source& source, Likeness& likeness) {
    const auto strangers = [&](int one, int other) {
        const Identity& first = cohort.subjects[one].identity;
        const Identity& second = cohort.subjects[other].identity;
        return first.person != second.person && (first.family.empty() || first.family != second.family);
    };
    std::vector<Ambiguity::Choice> choices;
    std::ptrdiff_t most = kFewestNamedPeople - 1;
    const auto consider = [&](const std::string& answer, const Texts& keys, const std::string& sign) {
        const std::ptrdiff_t count = distinctCount(keys);
        if (count <= most || kMostScansOfOwner * count < cohort.size()) {
            return;
        }
        if (const ScanPairs pairs = pairsOfKeys(keys, strangers); likeness.aucOf(pairs) > kLeastOwnerAuc) {
            most = count;
            choices = {{answer, fmt::format("scans {}, such as {} and {}, are one person's", sign,
                                            cohort.subjects[pairs[0][0]].id, cohort.subjects[pairs[0][1]].id)}};
        }
    };
    consider(kIdStem,
             stemsOfLookalikes(convertAll(cohort.subjects, [](const Subject& one) { return one.person().name; })),
             "whose IDs look alike");
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const std::string& name = cohort.columns[column];
        if (!name.empty() && !findColumn({source.siteColumn, source.ageColumn, cohort.labelColumn}, name)) {
            consider(name, convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[column]; }),
                     fmt::format("with the same '{}'", name));
        }
    }
    if (!choices.empty()) {
        choices.push_back({kNoColumn, "they are different people"});
        throw Ambiguity("Some scans are listed as different people's, but are as alike as one person's.", "person",
                        choices, "If they are relatives, name their column with --family.");
    }
}

/// The scans whose nearest is of another unit and stands far out from their next, in both directions.
Texts pairsOfStrangers(const Cohort& cohort, Matrix likeness) {
    likeness.diagonal().setConstant(-1);
    Texts pairs;
    for (Eigen::Index scan = 0, nearest = 0, back = 0; scan < likeness.rows(); ++scan) {
        likeness.row(scan).maxCoeff(&nearest);
        likeness.row(nearest).maxCoeff(&back);
        if (back != scan || scan >= nearest) {
            continue;
        }
        std::vector<float> others(likeness.row(scan).begin(), likeness.row(scan).end());
        std::ranges::sort(others, std::greater());
        const bool apart = others[0] - others[1] > (others[1] - others[others.size() / 2]) / 2;
        if (apart && cohort.subjects[scan].unit != cohort.subjects[nearest].unit) {
            pairs.push_back(fmt::format("{} and {}", cohort.subjects[scan].id, cohort.subjects[nearest].id));
        }
    }
    return pairs;
}

}  // namespace

std::vector<Note> checkWhoIsWho(const Cohort& cohort, const Source& source) {
    const int count = std::min(cohort.size(), kMostComparedScans);
    if (count < 2 * kFewestJudgedRepeats ||
        cohort.regionCount() * (cohort.regionCount() - 1) < 2 * kFewestComparedEdges) {
        return {};
    }
    Likeness likeness(cohort, count);
    if (source.personColumn.empty()) {
        requireNoHiddenRepeats(cohort, source, likeness);
    }
    const Texts people = convertAll(cohort.subjects, [](const Subject& one) { return lowered(one.person().name); });
    std::vector<Note> warnings;
    if (const double auc = likeness.aucOf(pairsOfKeys(people, [](int, int) { return true; })); auc < kLeastRepeatAuc) {
        warnings.push_back({.text = fmt::format("The scans of one person are hardly more alike than those of strangers "
                                                "(AUC {:.2f}), so they may be of different people. Check who is who",
                                                auc),
                            .kind = NoteKind::Warning});
    }
    if (const Texts pairs = pairsOfStrangers(cohort, likeness.ofFirstScans());
        std::ssize(pairs) > kMostChancePairs * count && pairs.size() > kFewestJudgedRepeats / 2) {
        warnings.push_back({"Many scans of different people pair off, as one person's would. Check who is who",
                            {.people = pairs},
                            NoteKind::Warning});
    }
    return warnings;
}

}  // namespace cohortex
