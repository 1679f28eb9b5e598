#include "engine/cohort/scores.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cohortex {

std::set<std::string> blankCodes(std::vector<double>& values) {
    const auto isCode = [](double value) {
        constexpr std::array kCodes{99.0,  555.0, 666.0,  777.0,  888.0,  996.0,  997.0,
                                    998.0, 999.0, 9997.0, 9998.0, 9999.0, 99999.0};
        return value == -9 || std::ranges::count(kCodes, std::abs(value)) > 0;
    };
    std::vector<double> usual;
    std::ranges::copy_if(values, std::back_inserter(usual),
                         [&](double value) { return !std::isnan(value) && !isCode(value); });
    if (usual.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(usual);
    // Small negative numbers are codes only far below a scale that has many values, all of them positive.
    constexpr int kFewestValuesOfScale = 5;
    constexpr double kLeastGapToCode = 8;
    std::set<double> scale(usual.begin(), usual.end());
    std::erase_if(scale, [](double value) { return value < 0 && value > -9 && value == std::floor(value); });
    const bool positive = scale.size() >= kFewestValuesOfScale && *scale.begin() >= kLeastGapToCode &&
                          *scale.begin() > (most - *scale.begin()) / 4;
    std::set<std::string> codes;
    for (double& value : values) {
        if ((positive && value < 0) || (isCode(value) && (std::max(value - most, least - value) > (most - least) / 2 ||
                                                          (value < 0 && least >= 0)))) {
            codes.insert(fmt::format("{}", std::exchange(value, NAN)));
        }
    }
    return codes;
}

std::set<std::string> blankCodesOfGroups(Texts& labels, const std::string& positive) {
    std::vector<double> numbers =
        convertAll(labels, [](const auto& label) { return parseNumber(label).value_or(NAN); });
    blankCodes(numbers);
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    const std::set<double> groups(numbers.begin(), numbers.end());
    std::set<std::string> codes;
    for (std::string& label : labels) {
        const auto number = parseNumber(label);
        if (label != positive &&
            (number ? groups.size() > 1 && !groups.contains(*number) : lowered(label) == "missing")) {
            codes.insert(std::exchange(label, {}));
        }
    }
    return codes;
}

void noteBlanked(const std::set<std::string>& cells, const std::string& column, std::vector<Note>& notes) {
    if (!cells.empty()) {
        notes.push_back(
            {fmt::format("Some cells of '{}' hold codes or words in place of a value, and count as missing", column),
             {.cells = {cells.begin(), cells.end()}},
             NoteKind::Choice});
    }
}

bool looksContinuous(const Texts& cells) {
    constexpr int kMostCodes = 7;
    constexpr int kMostClasses = 50;
    std::map<double, int> counts;
    int filled = 0;
    for (const std::string& cell : cells) {
        if (const auto number = parseNumber(cell)) {
            ++counts[*number];
            ++filled;
        } else if (!cell.empty()) {
            return false;
        }
    }
    const auto values = std::ssize(counts);
    const auto unlikeACode = [](const auto& count) {
        return count.first != std::floor(count.first) || count.second < 3;
    };
    return values > kMostCodes &&
           (4 * values > filled || values > kMostClasses || std::ranges::any_of(counts, unlikeACode));
}

std::vector<double> readScoreColumn(const Cohort& cohort, int column, std::vector<Note>& notes) {
    std::vector<double> scores = convertAll(cohort.subjects, [&](const Subject& subject) {
        const auto number = cellNumber(subject.attributes[column]);
        if (!number || std::isinf(*number)) {
            throw Error("A score is a number, but '{}' holds '{}' for {}. Correct the cell, or take the column as "
                        "groups with --label.",
                        cohort.columns[column], subject.attributes[column], subject.id);
        }
        return *number;
    });
    if (!cohort.columns[column].ends_with(kChangeEnding)) {
        noteBlanked(blankCodes(scores), cohort.columns[column], notes);
    }
    return scores;
}

double halfwayScore(std::vector<double> scores) {
    std::ranges::sort(scores);
    const auto aboveLeast = std::ranges::upper_bound(scores, scores.front()) - scores.begin();
    return scores[std::min(std::max(std::ssize(scores) / 2, aboveLeast), std::ssize(scores) - 1)];
}

void partByScore(Cohort& cohort, const std::vector<double>& scores, double threshold) {
    const auto [least, most] = std::ranges::minmax(scores);
    if (least == most) {
        throw Error("'{}' is {} for all {} subjects, so there is nothing to predict.", cohort.labelColumn, least,
                    scores.size());
    }
    if (threshold <= least || threshold > most) {
        throw Error("A cut at {} leaves one group empty: '{}' runs from {} to {}.", threshold, cohort.labelColumn,
                    least, most);
    }
    cohort.groups = {fmt::format("below {:.6g}", threshold), fmt::format("{:.6g} or more", threshold)};
    cohort.positiveGroup = 1;
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].group = scores[index] < threshold ? 0 : 1;
    }
}

std::vector<double> targetScores(const Cohort& cohort) {
    if (!cohort.hasContinuousTarget()) {
        return {};
    }
    const int column = requireColumn(cohort.columns, cohort.labelColumn);
    return convertAll(cohort.subjects,
                      [&](const Subject& subject) { return cellNumber(subject.attributes[column]).value_or(NAN); });
}

}  // namespace cohortex
