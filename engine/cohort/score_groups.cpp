#include "engine/cohort/score_groups.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/subject_filter.h"
#include "engine/core/error.h"
#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// An entry that is not itself a column may list several, separated by commas.
std::vector<int> scoreColumns(const Cohort& cohort, const std::vector<std::string>& entries) {
    std::vector<int> columns;
    for (const std::string& entry : entries) {
        const bool whole = std::ranges::count(cohort.columns, entry) > 0;
        for (const std::string& name : whole ? std::vector{entry} : splitText(entry, ',')) {
            if (const int column = requireColumn(cohort.columns, name); std::ranges::count(columns, column) == 0) {
                columns.push_back(column);
            }
        }
    }
    return columns;
}

Matrix readScores(const Cohort& cohort, const std::vector<int>& columns) {
    Matrix scores(cohort.size(), columns.size());
    for (int row = 0; row < cohort.size(); ++row) {
        for (int place = 0; place < scores.cols(); ++place) {
            const std::string& text = cohort.subjects[row].attributes[columns[place]];
            const auto number = parseNumber(text);
            if (!number && !text.empty()) {
                throw Error("K-means needs numbers, but '{}' holds '{}' for {}.", cohort.columns[columns[place]], text,
                            cohort.subjects[row].id);
            }
            scores(row, place) = number.value_or(NAN);
        }
    }
    return scores;
}

std::vector<int> subjectsWithScores(const Cohort& cohort, const Matrix& scores, const Selection& selection) {
    const SubjectFilter filter(selection, cohort);
    std::vector<int> subjects;
    for (int row = 0; row < cohort.size(); ++row) {
        if (scores.row(row).allFinite() && !filter.objection(cohort.subjects[row])) {
            subjects.push_back(row);
        }
    }
    return subjects;
}

Matrix sortedByFirstColumn(const Matrix& centres) {
    std::vector<int> order = indicesBelow(centres.rows());
    std::ranges::stable_sort(order, {}, [&](int row) { return centres(row, 0); });
    return centres(order, Eigen::all);
}

}  // namespace

std::string clusterName(int cluster) {
    return fmt::format("Cluster {}", cluster + 1);
}

std::vector<int> numericColumns(const Cohort& cohort) {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        std::optional<double> first;
        bool varies = false;
        const bool numeric = std::ranges::all_of(cohort.subjects, [&](const Subject& subject) {
            const auto number = parseNumber(subject.attributes[column]);
            first = first ? first : number;
            varies |= number && number != first;
            return number || subject.attributes[column].empty();
        });
        if (numeric && varies) {
            columns.push_back(column);
        }
    }
    return columns;
}

ScoreClusters clusterScores(const Cohort& cohort, const ScoreGrouping& grouping, const Selection& selection) {
    if (grouping.count < 2 || grouping.count > kMaxScoreGroups) {
        throw UsageError("K-means makes from 2 to {} groups, not {}.", kMaxScoreGroups, grouping.count);
    }
    const std::vector<int> columns = scoreColumns(cohort, grouping.columns);
    ScoreClusters clusters{.grouping = {.count = grouping.count}, .scores = readScores(cohort, columns)};
    std::ranges::transform(columns, std::back_inserter(clusters.grouping.columns),
                           [&](int column) { return cohort.columns[column]; });
    clusters.fitted = subjectsWithScores(cohort, clusters.scores, selection);
    if (std::ssize(clusters.fitted) < grouping.count) {
        throw Error("{} subjects have all of {}, which is too few for {} groups.", clusters.fitted.size(),
                    fmt::join(clusters.grouping.columns, ", "), grouping.count);
    }

    const Matrix fitted = clusters.scores(clusters.fitted, Eigen::all);
    const RowVector mean = fitted.colwise().mean();
    const RowVector deviation =
        (fitted.rowwise() - mean).colwise().norm() / std::sqrt(static_cast<float>(fitted.rows()));
    for (int place = 0; place < fitted.cols(); ++place) {
        if (fitted.col(place).minCoeff() == fitted.col(place).maxCoeff()) {
            throw Error("'{}' is the same for all of these subjects, so it cannot tell groups apart.",
                        clusters.grouping.columns[place]);
        }
    }
    const Matrix standard = (clusters.scores.rowwise() - mean).array().rowwise() / deviation.array();
    const Matrix points = standard(clusters.fitted, Eigen::all);
    const Matrix centres =
        sortedByFirstColumn(clusterCentres(points, kMeans(points, grouping.count, Random(1)), grouping.count));
    clusters.centres = (centres.array().rowwise() * deviation.array()).rowwise() + mean.array();
    clusters.labels.assign(cohort.size(), -1);
    for (int row = 0; row < cohort.size(); ++row) {
        if (standard.row(row).allFinite()) {
            (centres.rowwise() - standard.row(row)).rowwise().squaredNorm().minCoeff(&clusters.labels[row]);
        }
    }
    return clusters;
}

std::string scoreGroupingName(const ScoreGrouping& grouping) {
    return fmt::format("K-means on {}", fmt::join(grouping.columns, ", "));
}

}  // namespace cohortex
