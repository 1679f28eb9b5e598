#include "engine/analysis/findings/design.h"

#include "engine/analysis/findings/inference.h"
#include "engine/analysis/findings/statistic.h"
#include "engine/cohort/variables.h"
#include "engine/core/estimate.h"
#include "engine/core/lists.h"
#include "engine/core/projection.h"
#include "engine/io/files.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

constexpr int kLeastDesignFreedom = 3;
constexpr std::size_t kMostDesignClasses = 100;
/// A mean of more scans is less noisy, so only rows of a like number are exchanged.
constexpr int kScanCountClasses = 3;

using ScanLists = std::vector<std::vector<int>>;

/// Lists x columns: the mean quantity, or the share of each class but the first.
Eigen::MatrixXd codedMeans(const Variable& variable, const ScanLists& lists) {
    Eigen::MatrixXd means;
    for (int row = 0; row < lists.size(); ++row) {
        const Eigen::MatrixXd coded =
            Variable{.classes = variable.classes, .values = itemsAt(variable.values, lists[row])}.coded();
        means.conservativeResize(std::ssize(lists), variable.isQuantity() ? 1 : coded.cols() - 1);
        means.row(row) = coded.rightCols(means.cols()).colwise().mean();
    }
    return means;
}

ScanLists byValue(const std::vector<int>& scans, const Variable& effect) {
    return groupedBy(scans, [&](int scan) { return effect.values[scan]; });
}

double spreadOf(const Eigen::MatrixXd& coded) {
    return coded.size() == 0 ? 0 : (coded.rowwise() - coded.colwise().mean()).squaredNorm();
}

bool variesMostlyWithin(const ScanLists& units, const Variable& effect) {
    double within = 0;
    for (const std::vector<int>& unit : units) {
        within += spreadOf(codedMeans(effect, byValue(unit, effect)));
    }
    // Halved, since a unit has two rows or more here and one in the other sum.
    return within / 2 > spreadOf(codedMeans(effect, units));
}

Variable withoutAbsentClasses(Variable variable, const std::vector<int>& scans) {
    if (variable.isQuantity()) {
        return variable;
    }
    std::map<int, int> numbers;
    for (const int scan : scans) {
        numbers[static_cast<int>(variable.values[scan])] = 0;
    }
    Variable present{variable.key, {}, {}, std::vector(variable.values.size(), kUnknown)};
    for (auto& [old, number] : numbers) {
        number = static_cast<int>(present.classes.size());
        present.classes.push_back(variable.classes[old]);
        present.classTitles.push_back(variable.classTitles[old]);
    }
    for (const int scan : scans) {
        present.values[scan] = numbers[static_cast<int>(variable.values[scan])];
    }
    return present;
}

std::vector<DesignRow> designRows(const ScanLists& units, const LinearDesign& design, const Variable& site) {
    std::vector<DesignRow> rows;
    for (int unit = 0; unit < units.size(); ++unit) {
        const double known = site.values[units[unit].front()];
        const int at = std::isnan(known) ? static_cast<int>(site.classes.size()) : static_cast<int>(known);
        if (!design.withinUnits) {
            const int count = std::min<int>(units[unit].size(), kScanCountClasses);
            rows.push_back(
                {units[unit], unit, at, (design.effect.key.role == Role::Site ? 0 : at) * kScanCountClasses + count});
        } else if (const ScanLists cells = byValue(units[unit], design.effect); cells.size() > 1) {
            for (const std::vector<int>& cell : cells) {
                rows.push_back({cell, unit, at, unit});
            }
        }
    }
    return rows;
}

/// The constant, or one for each unit.
Eigen::MatrixXd designIntercepts(const LinearDesign& design) {
    std::map<int, int> columns;
    const auto columnOf = [&](const DesignRow& row) {
        return columns.try_emplace(design.withinUnits ? row.unit : 0, columns.size()).first->second;
    };
    const std::vector<int> positions = convertAll(design.rows, columnOf);
    Eigen::MatrixXd intercepts = Eigen::MatrixXd::Zero(design.size(), std::ssize(columns));
    for (int row = 0; row < design.size(); ++row) {
        intercepts(row, positions[row]) = 1;
    }
    return intercepts;
}

/// Scan length mostly follows the site, and then adds nothing to the model.
bool goesWithEffect(const LinearDesign& design, const Variable& volumes) {
    if (volumes.knownCount() < volumes.values.size()) {
        return false;
    }
    const Matrix byScan = Eigen::VectorXd::Map(volumes.values.data(), std::ssize(volumes.values)).cast<float>();
    return testEffects(design, design.rowMeans(byScan)).front().p < kSignificanceLevel;
}

std::vector<Variable> usualAdjustment(const Cohort& cohort, const Variable& effect, Texts& notes) {
    std::vector<Variable> covariates = covariateVariables(cohort);
    const Variable target = targetVariable(cohort);
    if (!target.isQuantity() && target.varies() &&
        std::ranges::count(cohort.recipe.target.columns(), effect.name()) == 0) {
        covariates.insert(covariates.begin(), target);
    }
    std::erase_if(covariates, [&](const Variable& covariate) {
        if (covariate.name() == effect.name()) {
            return true;
        }
        const bool scarce = covariate.isScarce();
        if (scarce) {
            notes.push_back(
                fmt::format("Most scans have no value for {}, so it was not adjusted for.", covariate.name()));
        }
        return scarce;
    });
    return covariates;
}

std::vector<Variable> namedAdjustment(const Cohort& cohort, const Variable& effect, const Texts& names) {
    std::vector<Variable> covariates;
    for (const std::string& name : names) {
        Variable covariate = findTerm(cohort, name);
        if (covariate.name() == effect.name()) {
            throw UsageError("'{}' is the effect that is tested, so it cannot also be adjusted for.", name);
        }
        if (std::ranges::none_of(covariates, [&](const auto& other) { return other.name() == covariate.name(); })) {
            covariates.push_back(std::move(covariate));
        }
    }
    return covariates;
}

void requireUsable(const Variable& variable) {
    if (variable.knownCount() == 0) {
        throw Error("No subject has a value for '{}'.", variable.name());
    }
    if (variable.classes.size() > kMostDesignClasses) {
        throw Error("'{}' holds text with {} different values, and the limit is {}. Choose a column of numbers or of "
                    "classes.",
                    variable.name(), variable.classes.size(), kMostDesignClasses);
    }
}

void requireTestable(const LinearDesign& design) {
    if (design.size() > 0 && spreadOf(design.effects) == 0) {
        throw Error("Everybody who can be tested has the same '{}'. Choose another effect, or adjust for less.",
                    design.effect.name());
    }
    const ModelBasis basis(design);
    if (basis.freedom() < kLeastDesignFreedom) {
        throw Error("Too few people have '{}' and every covariate: {}, where this model needs {}. Adjust for less.",
                    design.effect.name(), design.size(), design.size() - basis.freedom() + kLeastDesignFreedom);
    }
    if (!basis.separatesEffect()) {
        throw Error("'{}' cannot be told apart from what is adjusted for ({}), as when each site has one group only, "
                    "or each group one scan length. Crop the scans, or name fewer of these to adjust for, and bear in "
                    "mind that a difference may then be due to either.",
                    design.effect.name(), fmt::join(design.adjusted, ", "));
    }
}

}  // namespace

int LinearDesign::scanCount() const {
    return std::accumulate(rows.begin(), rows.end(), 0,
                           [](int sum, const DesignRow& row) { return sum + static_cast<int>(row.scans.size()); });
}

bool LinearDesign::shufflesWithinSite() const {
    return !withinUnits && effect.key.role != Role::Site &&
           std::ranges::any_of(rows, [&](const DesignRow& row) { return row.site != rows.front().site; });
}

int LinearDesign::classOf(int row) const {
    const std::vector<int>& scans = rows[row].scans;
    return effect.isQuantity() || byValue(scans, effect).size() > 1 ? -1
                                                                    : static_cast<int>(effect.values[scans.front()]);
}

LinearDesign LinearDesign::part(const std::vector<int>& chosen) const {
    LinearDesign some = *this;
    some.rows = convertAll(chosen, [&](int row) { return rows[row]; });
    some.effects = effects(chosen, Eigen::all);
    some.nuisance = nuisance(chosen, Eigen::all);
    return some;
}

Matrix LinearDesign::rowMeans(const Matrix& byScan) const {
    Matrix means = Matrix::Zero(size(), byScan.cols());
    for (int row = 0; row < size(); ++row) {
        if (rows[row].scans.size() == 1) {
            means.row(row) = byScan.row(rows[row].scans.front());
            continue;
        }
        RowVector counts = RowVector::Zero(byScan.cols());
        for (const int scan : rows[row].scans) {
            const auto values = byScan.row(scan).array();
            means.row(row).array() += values.isNaN().select(0, values);
            counts.array() += (!values.isNaN()).cast<float>();
        }
        means.row(row).array() /= counts.array();
    }
    return means;
}

std::string LinearDesign::fingerprint() const {
    std::string text = fmt::format("{} {} {}", static_cast<int>(kind), fmt::join(effects.reshaped(), " "),
                                   fmt::join(nuisance.reshaped(), " "));
    for (const DesignRow& row : rows) {
        text += fmt::format("{} {} {} {};", row.scans, row.unit, row.site, row.block);
    }
    return sha256(text);
}

LinearDesign designOf(const Cohort& cohort, const std::vector<int>& scans, const Variable& effect,
                      const std::vector<Variable>& covariates) {
    std::vector<int> complete;
    std::ranges::copy_if(scans, std::back_inserter(complete), [&](int scan) {
        const auto lacking = [&](const Variable& variable) { return std::isnan(variable.values[scan]); };
        return !lacking(effect) && std::ranges::none_of(covariates, lacking);
    });
    const Variable site = siteVariable(cohort);
    const ScanLists units = groupedBy(complete, [&](int scan) { return cohort.subjects[scan].unit; });
    LinearDesign design{.effect = withoutAbsentClasses(effect, complete),
                        .adjusted = convertAll(covariates, &Variable::name),
                        .siteNames = site.classTitles,
                        .incomplete = static_cast<int>(scans.size() - complete.size())};
    design.kind = effect.isQuantity()                ? EffectKind::Score
                  : design.effect.classes.size() > 2 ? EffectKind::SeveralGroups
                                                     : EffectKind::TwoGroups;
    design.siteNames.emplace_back("Unknown site");
    design.withinUnits = variesMostlyWithin(units, design.effect);
    design.rows = designRows(units, design, site);
    const ScanLists lists = convertAll(design.rows, &DesignRow::scans);
    design.effects = codedMeans(design.effect, lists);
    design.nuisance = designIntercepts(design);
    for (const Variable& covariate : covariates) {
        Eigen::MatrixXd coded = codedMeans(covariate, lists);
        if (design.size() > 0 && covariate.isQuantity()) {
            coded.array() -= coded(0, 0);  // A date's digits would otherwise be lost beside the constant.
        }
        design.nuisance = sideBySide(std::move(design.nuisance), coded);
    }
    return design;
}

LinearDesign makeLinearDesign(const Cohort& cohort, const std::string& effect, const std::optional<Texts>& adjust) {
    const Variable tested = effect.empty() ? targetVariable(cohort) : effectTerm(cohort, effect);
    requireUsable(tested);
    Texts notes;
    auto covariates = adjust ? namedAdjustment(cohort, tested, *adjust) : usualAdjustment(cohort, tested, notes);
    std::ranges::for_each(covariates, requireUsable);
    std::vector<int> everyone = indicesBelow(cohort.size());
    std::optional<Variable> volumes;
    if (const auto found = std::ranges::find(covariates, kVolumes, &Variable::key);
        !adjust && found != covariates.end()) {
        volumes = std::move(*found);
        covariates.erase(found);
    }
    LinearDesign design = designOf(cohort, everyone, tested, covariates);
    requireTestable(design);
    if (volumes && goesWithEffect(design, *volumes)) {
        covariates.push_back(*volumes);
        design = designOf(cohort, everyone, tested, covariates);
        requireTestable(design);
    }
    design.notes = notes;
    return design;
}

}  // namespace cohortex
