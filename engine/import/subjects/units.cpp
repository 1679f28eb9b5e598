#include "engine/import/subjects/units.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <numeric>
#include <set>

namespace cohortex {
namespace {

class UnitForest {
public:
    explicit UnitForest(int size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    int root(int subject) {
        while (parents_[subject] != subject) {
            subject = parents_[subject] = parents_[parents_[subject]];
        }
        return subject;
    }

    /// True if they were apart.
    bool join(int first, int second) {
        const std::array roots = {root(first), root(second)};
        parents_[std::ranges::max(roots)] = std::ranges::min(roots);
        return roots[0] != roots[1];
    }

    /// Joins the subjects that have the same key, unless it is empty. True if any were apart.
    bool joinEqual(const Texts& keys) {
        std::map<std::string, int> firsts;
        bool joined = false;
        for (int index = 0; index < std::ssize(keys); ++index) {
            joined =
                (!keys[index].empty() && join(index, firsts.try_emplace(keys[index], index).first->second)) || joined;
        }
        return joined;
    }

private:
    std::vector<int> parents_;
};

Texts keysInColumn(const Cohort& cohort, int column) {
    return convertAll(cohort.subjects, [&](const Subject& subject) { return valueKey(subject.attributes[column]); });
}

/// A column with the role's usual name, unless it has too few values to name anyone, as a family history has.
std::optional<int> columnOfUnits(const Cohort& cohort, ColumnRole role) {
    const auto column = usualColumn(cohort.columns, role);
    const Texts keys = column ? keysInColumn(cohort, *column) : Texts();
    const std::size_t distinct = std::set(keys.begin(), keys.end()).size();
    return distinct > 3 && 50 * distinct > keys.size() ? column : std::nullopt;
}

/// "P01" for "P01_1" and "P01_b", if those endings are too few to number people.
Texts stemsOfNumberedScans(const Cohort& cohort) {
    static const QRegularExpression ending(R"(^(.*\d)(?:[_.-]0?[0-9]|[_.-]?[a-d])$)");
    const Texts stems = convertAll(cohort.subjects, [](const Subject& subject) {
        return ending.match(QString::fromStdString(subject.person)).captured(1).toStdString();
    });
    const auto distinct = std::ssize(std::set(stems.begin(), stems.end()));
    return distinct > 3 && distinct * distinct > std::ssize(stems) - std::ranges::count(stems, "") ? stems : Texts();
}

/// Pairs of scans that differ by no more than rounding to two decimals.
std::vector<std::array<int, 2>> copiesOfScans(const Cohort& cohort) {
    constexpr float kRounding = 0.0051F;
    std::vector<std::pair<float, int>> order;
    for (int index = 0; index < cohort.size(); ++index) {
        const auto row = cohort.subjects[index].connectivity().row(0).array();
        order.emplace_back(row.isNaN().select(0, row).mean(), index);
    }
    std::ranges::sort(order);
    std::vector<std::array<int, 2>> copies;
    for (auto one = order.begin(); one != order.end(); ++one) {
        const Matrix& matrix = cohort.subjects[one->second].connectivity();
        // Small weights are not rounded so coarsely.
        const auto row = matrix.row(0).tail(matrix.cols() - 1).array();
        const float tolerance =
            cohort.correlations ? kRounding : std::min(kRounding, 0.02F * row.isNaN().select(0, row).abs().maxCoeff());
        const auto alike = [&](float a, float b) {
            return std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b));
        };
        for (auto other = one + 1; other != order.end() && other->first - one->first <= tolerance; ++other) {
            if (std::equal(matrix.data(), matrix.data() + matrix.size(),
                           cohort.subjects[other->second].connectivity().data(), alike)) {
                copies.push_back({std::min(one->second, other->second), std::max(one->second, other->second)});
                break;
            }
        }
    }
    std::ranges::sort(copies);
    return copies;
}

}  // namespace

std::string withoutVisit(const std::string& id) {
    static const QRegularExpression visit(
        R"((?<=\w)(?:_(?:ses|run|dir|acq|task)-[a-z0-9]+|[_ .-](?:ses|session|run|visit)[_ -]?\d+))"
        R"(|(?<=\d)(?:[_ .-]?(?:scan|rest|tp|timepoint|wave|ses|run|visit)[_-]?\d+|[_ .-](?:[vt]\d|pre|post|baseline|follow-?up|test|retest|lr|rl)(?![a-z0-9]))+)",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromStdString(id).remove(visit).toStdString();
}

void assignUnits(Cohort& cohort, Source& source) {
    UnitForest forest(cohort.size());
    const Texts people = convertAll(cohort.subjects, [](const Subject& subject) { return lowered(subject.person); });
    if (forest.joinEqual(people)) {
        cohort.notes.push_back(
            {fmt::format("The {} scans are of {} people. A person's scans stay on one side of every split",
                         cohort.size(), std::set(people.begin(), people.end()).size())});
    }
    if (forest.joinEqual(stemsOfNumberedScans(cohort))) {
        cohort.notes.push_back({"IDs that differ only in a last digit or letter may be one person's, and stay on one "
                                "side of every split"});
    }
    const auto family = source.familyColumn == kNoColumn ? std::nullopt
                        : source.familyColumn.empty()    ? columnOfUnits(cohort, ColumnRole::Family)
                                                         : requireColumn(cohort.columns, source.familyColumn);
    source.familyColumn = family ? cohort.columns[*family] : source.familyColumn;
    for (const auto column : {columnOfUnits(cohort, ColumnRole::Person), family}) {
        if (column && forest.joinEqual(keysInColumn(cohort, *column))) {
            cohort.notes.push_back(
                {fmt::format("Scans with the same '{}' stay on one side of every split", cohort.columns[*column])});
        }
    }
    Texts identical;
    for (const auto& [first, second] : copiesOfScans(cohort)) {
        forest.join(first, second);
        identical.push_back(fmt::format("{} = {}", cohort.subjects[first].id, cohort.subjects[second].id));
    }
    if (!identical.empty()) {
        cohort.notes.push_back(
            {"Some scans are duplicates, identical or but for rounding, and stay on one side of every split",
             {.people = identical}});
    }
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].unit = cohort.subjects[forest.root(index)].person;
    }
}

}  // namespace cohortex
