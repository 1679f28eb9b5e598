#include "engine/cohort/covariate_coding.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/estimate.h"
#include "engine/core/projection.h"

#include <set>

namespace cohortex {
namespace {

Matrix zeroWhereUnknown(const Matrix& values) {
    return values.array().isNaN().select(0, values);
}

/// How many units have each value.
std::vector<int> unitCounts(const Variable& variable, const std::vector<int>& units) {
    std::map<double, std::set<int>> holders;
    for (int row = 0; row < std::ssize(units); ++row) {
        if (variable.isKnown(row)) {
            holders[variable.values[row]].insert(units[row]);
        }
    }
    std::vector<int> counts;
    std::ranges::transform(holders, std::back_inserter(counts), [](const auto& one) { return one.second.size(); });
    return counts;
}

}  // namespace

Variable CovariateCoding::Term::of(std::span<const Observation> observations) const {
    Variable variable{key, classes};
    for (const Observation& observation : observations) {
        const auto found = std::ranges::find(classes, observation.covariates.className(key));
        variable.values.push_back(classes.empty()          ? observation.number(key)
                                  : found == classes.end() ? kUnknown
                                                           : static_cast<double>(found - classes.begin()));
    }
    return variable;
}

CovariateCoding::CovariateCoding(std::span<const Observation> training, const std::vector<int>& units, Sites sites,
                                 int fewest) {
    for (const Variable& variable : variablesOf(training)) {
        if (!variable.varies() || (variable.key == kSite && sites == Sites::Left)) {
            continue;
        }
        const std::vector<int> counts = unitCounts(variable, units);
        Term term{variable.key};
        for (std::size_t index = 0; index < variable.classes.size(); ++index) {
            if (counts[index] >= fewest) {
                term.classes.push_back(variable.classes[index]);
            }
        }
        term.hasOthers = term.classes.size() < variable.classes.size();
        const int apart = std::reduce(counts.begin(), counts.end()) - std::ranges::max(counts);
        if (variable.isQuantity() ? apart >= fewest : term.classes.size() > 1) {
            terms_.push_back(std::move(term));
        }
    }
    if (terms_.empty()) {
        terms_.push_back({{Role::Group}});  // Nobody's covariate: a column of zeros, so that no product is empty.
    }
    const Matrix values = rawValues(training);
    const RowVector counts = (!values.array().isNaN()).cast<float>().colwise().sum().max(1);
    means_ = zeroWhereUnknown(values).colwise().sum().cwiseQuotient(counts);
    const Matrix centred = zeroWhereUnknown(values.rowwise() - means_.row(0));
    const Matrix deviations = centred.colwise().squaredNorm().cwiseQuotient(counts).cwiseSqrt();
    scales_ = (deviations.array() > 1e-5F * means_.array().abs()).select(deviations.cwiseInverse(), 0);
}

void CovariateCoding::checkStored() const {
    const Eigen::Index width = rawValues({}).cols();
    requireMatch(means_.rows() == 1 && means_.cols() == width && scales_.rows() == 1 && scales_.cols() == width);
}

Matrix CovariateCoding::rawValues(std::span<const Observation> observations) const {
    Eigen::MatrixXd values;
    for (const Term& term : terms_) {
        values = sideBySide(std::move(values), term.of(observations).coded());
    }
    return values.cast<float>();
}

Matrix CovariateCoding::encode(std::span<const Observation> observations) const {
    return zeroWhereUnknown(encodeKnown(observations));
}

Matrix CovariateCoding::encodeKnown(std::span<const Observation> observations) const {
    const RowVector scales = (scales_.array() == 0).select(NAN, scales_);
    return (rawValues(observations).rowwise() - means_.row(0)) * scales.asDiagonal();
}

std::vector<CovariateCoding::Term> CovariateCoding::varyingTerms() const {
    std::vector<Term> varying;
    for (Eigen::Index first = 0; const Term& term : terms_) {
        const Eigen::Index width = term.of({}).coded().cols();
        if (scales_.middleCols(first, width).any()) {
            varying.push_back(term);
        }
        first += width;
    }
    return varying;
}

std::vector<VariableKey> CovariateCoding::known(const Observation& observation) const {
    std::vector<Term> terms = varyingTerms();
    std::erase_if(terms, [&](const Term& term) { return !term.of({&observation, 1}).isKnown(0); });
    return convertAll(terms, &Term::key);
}

Texts CovariateCoding::lacks(const Observation& observation) const {
    const std::map<Role, std::string> phrases{
        {Role::Age, "an age"}, {Role::Motion, "head motion"}, {Role::Volumes, "a time series, for its length"}};
    Texts lacking;
    for (const Term& term : varyingTerms()) {
        if (!term.of({&observation, 1}).isKnown(0) &&
            (!term.hasOthers || observation.covariates.className(term.key).empty())) {
            const std::string name = phrases.contains(term.key.role) ? phrases.at(term.key.role) : term.key.title();
            lacking.push_back(term.classes.empty() ? name : oneOf(name, term.classes));
        }
    }
    return lacking;
}

std::string oneOf(const std::string& what, const Texts& classes) {
    return fmt::format("a {} that it knows ({})", what, shortList(convertAll(classes, plainValue), 20));
}

}  // namespace cohortex
