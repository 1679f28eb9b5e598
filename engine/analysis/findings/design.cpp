#include "engine/analysis/findings/design.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/disjoint_sets.h"
#include "engine/core/lists.h"
#include "engine/core/projection.h"
#include "engine/core/text.h"
#include "engine/io/files.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

/// Curves are left out of a model that they would leave fewer degrees of freedom than this.
constexpr int kLeastFreedomBesideCurves = 30;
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

bool variesMostlyWithin(const ScanLists& people, const Variable& effect) {
    double within = 0;
    for (const std::vector<int>& scans : people) {
        within += spreadOf(codedMeans(effect, byValue(scans, effect)));
    }
    // Halved, since a person has two rows or more here and one in the other sum.
    return within / 2 > spreadOf(codedMeans(effect, people));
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

/// A number for each person, which relatives share.
std::vector<int> familyNumbers(const Cohort& cohort, const ScanLists& people) {
    DisjointSets families(static_cast<int>(people.size()));
    std::map<FamilyId, int> firstMembers;
    for (int person = 0; person < people.size(); ++person) {
        for (const int scan : people[person]) {
            if (const FamilyId& family = cohort.subjects[scan].identity.family; !family.empty()) {
                families.join(firstMembers.try_emplace(family, person).first->second, person);
            }
        }
    }
    return numbered(convertAll(indicesBelow(std::ssize(people)), [&](int person) { return families.root(person); }));
}

void addDesignRows(LinearDesign& design, const Cohort& cohort, const ScanLists& people, bool classical) {
    const Variable sites = siteVariable(cohort);
    design.siteNames = sites.classTitles;
    design.siteNames.emplace_back("Unknown site");
    const std::vector<int> families = familyNumbers(cohort, people);
    const std::vector<int> units = numbered(
        convertAll(people, [&](const std::vector<int>& scans) { return cohort.subjects[scans.front()].unit; }));
    for (int person = 0; person < people.size(); ++person) {
        const std::vector<int>& scans = people[person];
        const ScanLists cells =
            classical && !design.personIntercepts ? ScanLists{scans} : byValue(scans, design.effect);
        if (design.personIntercepts && cells.size() == 1) {
            design.unpaired += static_cast<int>(scans.size());
            continue;
        }
        const int site = sites.isKnown(scans.front()) ? static_cast<int>(sites.values[scans.front()])
                                                      : static_cast<int>(sites.classes.size());
        const int stratum = design.effect.key.role == Role::Site ? 0 : site;
        const int block = design.personIntercepts
                              ? person
                              : stratum * kScanCountClasses + std::min<int>(scans.size(), kScanCountClasses);
        for (const std::vector<int>& cell : cells) {
            design.rows.push_back({cell, person, families[person], units[person], site, block});
        }
    }
}

/// `quantities` holds each one's value in every row.
void addCurves(LinearDesign& design, const std::vector<Variable>& quantities) {
    Eigen::MatrixXd nuisance = design.nuisance;
    Texts names;
    for (const Variable& quantity : quantities) {
        if (distinctCount(quantity.values) > 2) {
            nuisance = sideBySide(std::move(nuisance), curveTerms(quantity.values));
            names.push_back(quantity.name());
        }
    }
    if (design.size() - Projection(nuisance).rank() - design.effects.cols() >= kLeastFreedomBesideCurves) {
        design.nuisance = std::move(nuisance);
        design.curved = names;
    } else if (!names.empty()) {
        design.notes.push_back(
            fmt::format("There are too few people to fit curves, so only a straight-line effect of {} was removed.",
                        spokenColumns(names)));
    }
}

/// The constant, or one for each person.
Eigen::MatrixXd designIntercepts(const LinearDesign& design) {
    std::map<int, int> columns;
    const auto columnOf = [&](const DesignRow& row) {
        return columns.try_emplace(design.personIntercepts ? row.person : 0, columns.size()).first->second;
    };
    const std::vector<int> positions = convertAll(design.rows, columnOf);
    Eigen::MatrixXd intercepts = Eigen::MatrixXd::Zero(design.size(), std::ssize(columns));
    for (int row = 0; row < design.size(); ++row) {
        intercepts(row, positions[row]) = 1;
    }
    return intercepts;
}

/// A column whose values are all but equal becomes 0.
void centreColumn(Eigen::MatrixXd& columns, Eigen::Index column) {
    constexpr double kRounding = 1e-9;
    const double length = columns.col(column).norm();
    columns.col(column).array() -= columns.col(column).mean();
    if (columns.col(column).norm() <= kRounding * length) {
        columns.col(column).setZero();
    }
}

/// A column for each course such as "Trio to Prisma". Those who stayed as they were have 0 in all.
Eigen::MatrixXd changesOfClass(const Variable& course, const ScanLists& rows) {
    const auto changes =
        indicesWhere(std::ssize(course.classes), [&](int one) { return isChangeOfClass(course.classes[one]); });
    return Eigen::MatrixXd::NullaryExpr(std::ssize(rows), std::ssize(changes),
                                        [&](Eigen::Index row, Eigen::Index change) {
                                            return course.values[rows[row].front()] == changes[change] ? 1.0 : 0.0;
                                        });
}

/// The mean change of the average person, had motion and the like stayed as they were. So a covariate is centred
/// unless it is a change itself.
void makeMeanChangeDesign(LinearDesign& design, const std::vector<Variable>& covariates, bool classical) {
    design.kind = EffectKind::MeanChange;
    design.resampling = Resampling::WildBootstrap;
    design.pooledVariance = classical && design.familyCount() == design.size();
    design.nuisance.resize(design.size(), 0);
    const ScanLists rows = convertAll(design.rows, &DesignRow::scans);
    for (const Variable& covariate : covariates) {
        if (covariate.name().ends_with(kCourseEnding)) {
            design.nuisance = sideBySide(std::move(design.nuisance), changesOfClass(covariate, rows));
            continue;
        }
        Eigen::MatrixXd coded = codedMeans(covariate, rows);
        for (Eigen::Index column = 0; column < coded.cols() && !covariate.name().ends_with(kChangeEnding); ++column) {
            centreColumn(coded, column);
        }
        design.nuisance = sideBySide(std::move(design.nuisance), coded);
    }
}

/// Everybody ages between their visits, so their ages would take up the effect of time.
Variable withMeanOfEachPerson(Variable age, const ScanLists& people) {
    for (const std::vector<int>& scans : people) {
        const double mean = meanAndDeviation(itemsAt(age.values, scans)).mean;
        std::ranges::for_each(scans, [&](int scan) { age.values[scan] = mean; });
    }
    return age;
}

}  // namespace

int LinearDesign::scanCount() const {
    return std::accumulate(rows.begin(), rows.end(), 0,
                           [](int sum, const DesignRow& row) { return sum + static_cast<int>(row.scans.size()); });
}

bool LinearDesign::shufflesWithinSite() const {
    return resampling == Resampling::Permutation && !personIntercepts && effect.key.role != Role::Site &&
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
    for (Eigen::Index column = 0; kind == EffectKind::MeanChange && column < nuisance.cols(); ++column) {
        // What is centred among everybody is centred among these.
        if (std::abs(nuisance.col(column).sum()) <= 1e-9 * nuisance.col(column).lpNorm<1>()) {
            centreColumn(some.nuisance, column);
        }
    }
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
    std::string text =
        fmt::format("{} {} {} {} {} {}", static_cast<int>(kind), static_cast<int>(resampling), baseline, comparisons,
                    fmt::join(effects.reshaped(), " "), fmt::join(nuisance.reshaped(), " "));
    for (const DesignRow& row : rows) {
        text += fmt::format("{} {} {} {} {};", row.scans, row.family, row.unit, row.site, row.block);
    }
    return sha256(text);
}

LinearDesign designOf(const Cohort& cohort, const std::vector<int>& scans, const Variable& effect,
                      const std::vector<Variable>& covariates, bool classical) {
    std::vector<int> complete;
    std::ranges::copy_if(scans, std::back_inserter(complete), [&](int scan) {
        const auto known = [&](const Variable& variable) { return variable.isKnown(scan); };
        return known(effect) && std::ranges::all_of(covariates, known);
    });
    const ScanLists people = groupedBy(complete, [&](int scan) { return cohort.subjects[scan].person(); });
    LinearDesign design{.effect = withoutAbsentClasses(effect, complete),
                        .adjusted = convertAll(covariates, &Variable::name),
                        .incomplete = static_cast<int>(scans.size() - complete.size())};
    design.kind = effect.isQuantity()                ? EffectKind::Score
                  : design.effect.classes.size() > 2 ? EffectKind::SeveralGroups
                                                     : EffectKind::TwoGroups;
    design.ofChange = analysesChange(cohort);
    design.personIntercepts = classical && variesMostlyWithin(people, design.effect);
    addDesignRows(design, cohort, people, classical);
    // Relatives cannot be exchanged with strangers, so the classical model needs the bootstrap for them too.
    if (!classical || (!design.personIntercepts && design.familyCount() < design.size())) {
        design.resampling = Resampling::WildBootstrap;
    }
    const ScanLists lists = convertAll(design.rows, &DesignRow::scans);
    design.effects = codedMeans(design.effect, lists);
    if (effect.name() == kMeanChange && design.ofChange) {
        makeMeanChangeDesign(design, covariates, classical);
        return design;
    }
    design.nuisance = designIntercepts(design);
    const bool overTime = design.size() > design.personCount();
    std::vector<Variable> quantities;
    for (const Variable& covariate : covariates) {
        Eigen::MatrixXd coded =
            codedMeans(overTime && covariate.key == kAge ? withMeanOfEachPerson(covariate, people) : covariate, lists);
        if (design.size() > 0 && covariate.isQuantity()) {
            coded =
                (coded.array() - coded(0, 0)).eval();  // A date's digits would otherwise be lost beside the constant.
            quantities.push_back({.key = covariate.key, .values = listOf(coded.col(0))});
        }
        design.nuisance = sideBySide(std::move(design.nuisance), coded);
    }
    if (!classical) {
        addCurves(design, quantities);
    }
    return design;
}

}  // namespace cohortex
