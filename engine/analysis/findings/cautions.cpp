#include "engine/analysis/findings/cautions.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/analysis/findings/least_squares.h"
#include "engine/analysis/findings/shuffler.h"
#include "engine/analysis/findings/statistic.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/confounding.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/core/text.h"

#include <cmath>

namespace cohortex {
namespace {

using Cautions = std::vector<FindingsCaution>;

constexpr std::size_t kMostNamedColumns = 3;
/// A column that goes with the effect more closely than this is the effect under another name.
constexpr double kSynonymCorrelation = 0.9;

void addUnknownCovariates(Cautions& cautions, const Findings& findings) {
    const Cohort& cohort = *findings.cohort;
    Texts unknown;
    for (const auto& usual :
         {std::pair(kMotion, ColumnRole::Motion), std::pair(kAge, ColumnRole::Age), std::pair(kSex, ColumnRole::Sex)}) {
        const VariableKey& key = usual.first;
        const auto known = [&](const Subject& one) { return one.observation.covariates.values().contains(key); };
        // A column that the target comes from is no covariate, and is known all the same.
        if (std::ranges::none_of(cohort.subjects, known) &&
            !usualColumn(cohort.recipe.target.columns(), usual.second) &&
            !contains(findings.design.adjusted, key.name())) {
            unknown.push_back(key == kMotion ? "head motion" : key.name());
        }
    }
    if (!unknown.empty()) {
        cautions.push_back({fmt::format("Nothing is known of {}, so a result may be due to {}.", spokenList(unknown),
                                        unknown.size() > 1 ? "them" : "it")});
    }
}

void addConfounds(Cautions& cautions, const Findings& findings) {
    if (findings.design.effect.name() != targetVariable(*findings.cohort).name()) {
        return;
    }
    for (const Confound& confound : findConfounds(*findings.cohort)) {
        // By default scan length is left out only where the other covariates account for it.
        const bool settled = confound.kind == Confound::Kind::ScanLength && !findings.request.adjust;
        if (!settled && !contains(findings.design.adjusted, confound.variable)) {
            cautions.push_back({confound.warning + " It was not adjusted for.", {confound.variable}});
        }
    }
}

/// The p-value of a column's link with the effect, given the covariates. 1 if it is no use to adjust for.
double associationP(const LinearDesign& design, const Variable& column) {
    const Eigen::MatrixXd coded = column.coded();
    const Eigen::Index terms = coded.cols() == 2 ? 1 : coded.cols();
    const Eigen::MatrixXd byRow = design.rowMeans(coded.cast<float>()).cast<double>();
    if (byRow.allFinite() &&
        effectBasis(Projection(sideBySide(design.nuisance, byRow)), design.effects).cols() < design.effects.cols()) {
        return 1;
    }
    double least = 1;
    for (const MeasureFit& fit :
         LinearStatistic(design, design.rowMeans(coded.leftCols(terms).cast<float>())).observed()) {
        const double explained = static_cast<double>(design.effects.cols()) * fit.t * fit.t;
        if (std::sqrt(explained / (explained + fit.freedom)) > kSynonymCorrelation) {
            return 1;
        }
        least = std::fmin(least, static_cast<double>(terms) * testEffects(design, {fit}, Tail::Both).front().p);
    }
    return least;
}

/// Whole numbers that never repeat and leave few gaps. Tables are often sorted by group, so these go with it.
bool numbersTheRows(const Variable& column) {
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    const auto [least, most] = std::ranges::minmax(values);
    return distinctCount(values) == values.size() && most - least < 2.0 * values.size() &&
           std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

void addAssociatedColumns(Cautions& cautions, const Findings& findings) {
    const Cohort& cohort = *findings.cohort;
    const LinearDesign& design = findings.design;
    if (design.kind == EffectKind::MeanChange) {
        return;
    }
    Texts passed = design.adjusted;
    append(passed, remediesOf(cautions));
    append(passed, cohort.recipe.target.columns());
    append(passed, {design.effect.name(), kMeanConnectivity, kMeanChange, kVolumes.name()});
    std::vector<std::pair<double, std::string>> tested;
    for (const std::string& name : testableNames(cohort)) {
        // What was measured at another visit may be an outcome, and adjusting for that would hide the effect.
        if (!contains(passed, name) && !isVisitColumn(cohort, name)) {
            if (const Variable column = findTerm(cohort, name); !column.isScarce() && !numbersTheRows(column)) {
                tested.emplace_back(associationP(design, column), name);
            }
        }
    }
    std::ranges::sort(tested);
    Texts names;
    Texts phrases;
    for (const auto& [p, name] : std::span(tested).first(std::min(tested.size(), kMostNamedColumns))) {
        if (p * static_cast<double>(tested.size()) <= kSignificanceLevel) {
            names.push_back(name);
            phrases.push_back(fmt::format("'{}' ({})", name, pPhrase(p)));
        }
    }
    if (!names.empty()) {
        const bool one = names.size() == 1;
        cautions.push_back(
            {fmt::format("{} {} with {}, and {} not adjusted for. Adjusting for a symptom hides the effect itself.",
                         spokenList(phrases), one ? "goes" : "go", columnTitle(design.effect.name()),
                         one ? "was" : "were"),
             names});
    }
}

}  // namespace

std::vector<FindingsCaution> findingsCautions(const Findings& findings) {
    const LinearDesign& design = findings.design;
    Cautions cautions = convertAll(design.notes, [](const std::string& note) { return FindingsCaution{note}; });
    if (const double ways = distinctShuffles(design); ways * kSignificanceLevel < 2) {
        cautions.push_back(
            {fmt::format("These people can be resampled in only {}, so the corrected p-values can hardly reach 0.05.",
                         countOf(static_cast<std::size_t>(ways), "way", "ways"))});
    }
    if (const int alike = design.familyCount() - distinctCount(convertAll(design.rows, &DesignRow::unit)); alike > 0) {
        cautions.push_back({fmt::format("{} like another in ID or scan, but counted as independent. If that is wrong, "
                                        "say who is who in the subject table.",
                                        countOf(alike, "person is", "people are"))});
    }
    if (findings.meanDiffers()) {
        cautions.push_back(
            {"Adjust for mean connectivity to see what stands out from the overall shift.", {kMeanConnectivity}});
    }
    addUnknownCovariates(cautions, findings);
    addConfounds(cautions, findings);
    addAssociatedColumns(cautions, findings);
    return cautions;
}

Texts remediesOf(const std::vector<FindingsCaution>& cautions) {
    Texts names;
    for (const FindingsCaution& caution : cautions) {
        append(names, caution.remedies);
    }
    return names;
}

FindingsRequest alsoAdjustedFor(const Findings& findings, const std::string& name) {
    FindingsRequest request = findings.request;
    request.adjust = findings.design.adjusted;
    request.adjust->push_back(name);
    return request;
}

}  // namespace cohortex
