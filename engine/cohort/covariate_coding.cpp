#include "engine/cohort/covariate_coding.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/estimate.h"
#include "engine/core/text.h"

#include <algorithm>
#include <set>

namespace cohortex {
namespace {

Matrix zeroWhereUnknown(const Matrix& values) {
    return values.array().isNaN().select(0, values);
}

}  // namespace

std::string CovariateCoding::Term::cell(const Covariates& covariates) const {
    if (role == Role::Column) {
        const auto found = covariates.others.find(column);
        return found == covariates.others.end() ? std::string() : found->second;
    }
    return role == Role::Sex ? covariates.sex : covariates.site;
}

int CovariateCoding::Term::width() const {
    return classes.empty() && role != Role::Sex && role != Role::Site ? 1 : static_cast<int>(classes.size());
}

void CovariateCoding::Term::append(const Observation& observation, std::vector<float>& values) const {
    const Covariates& covariates = observation.covariates;
    if (classes.empty()) {
        const auto measure = role == Role::Age       ? covariates.age
                             : role == Role::Motion  ? covariates.motion
                             : role == Role::Volumes ? observation.volumes()
                                                     : parseNumber(cell(covariates));
        values.insert(values.end(), width(), static_cast<float>(measure.value_or(kUnknown)));
        return;
    }
    const std::string own = cell(covariates);
    const bool known = std::ranges::binary_search(classes, own);
    for (const std::string& candidate : classes) {
        values.push_back(static_cast<float>(known ? static_cast<double>(candidate == own) : kUnknown));
    }
}

CovariateCoding::CovariateCoding(std::span<const Observation> training, Sites sites) {
    using enum Term::Role;
    terms_ = {{Age}, {Motion}, {Volumes}, {Sex}};
    if (sites == Sites::Coded) {
        terms_.push_back({Site});
    }
    std::set<std::string> columns;
    for (const Observation& observation : training) {
        for (const auto& [column, cell] : observation.covariates.others) {
            if (columns.insert(column).second) {
                terms_.push_back({Column, column});
            }
        }
    }
    for (Term& term : std::span(terms_).subspan(3)) {
        std::set<std::string> cells;
        for (const Observation& observation : training) {
            cells.insert(term.cell(observation.covariates));
        }
        cells.erase("");
        if (term.role != Column ||
            !std::ranges::all_of(cells, [](const auto& cell) { return parseNumber(cell).has_value(); })) {
            term.classes.assign(cells.begin(), cells.end());
        }
    }
    const Matrix values = rawValues(training);
    const RowVector counts = (!values.array().isNaN()).cast<float>().colwise().sum().max(1);
    means_ = zeroWhereUnknown(values).colwise().sum().cwiseQuotient(counts);
    const Matrix centred = zeroWhereUnknown(values.rowwise() - means_.row(0));
    const Matrix deviations = centred.colwise().squaredNorm().cwiseQuotient(counts).cwiseSqrt();
    scales_ = (deviations.array() > 1e-5F * means_.array().abs()).select(deviations.cwiseInverse(), 0);
}

CovariateCoding::CovariateCoding(const Record& record)
    : means_(record.get<Matrix>("means")), scales_(record.get<Matrix>("scales")) {
    int width = 0;
    for (const Record& term : record.get<Records>("terms")) {
        terms_.push_back({static_cast<Term::Role>(term.integer("role")), term.get<std::string>("column"),
                          term.get<Texts>("classes")});
        width += terms_.back().width();
    }
    if (means_.size() != width || scales_.size() != width) {
        throw Error("The stored data is damaged: its covariates do not fit together.");
    }
}

Matrix CovariateCoding::rawValues(std::span<const Observation> observations) const {
    std::vector<float> values;
    for (const Observation& observation : observations) {
        for (const Term& term : terms_) {
            term.append(observation, values);
        }
    }
    const auto rows = std::ssize(observations);
    return Matrix::Map(values.data(), rows, rows == 0 ? means_.size() : std::ssize(values) / rows);
}

Matrix CovariateCoding::encode(std::span<const Observation> observations) const {
    return zeroWhereUnknown(rawValues(observations).rowwise() - means_.row(0)) * scales_.row(0).asDiagonal();
}

Matrix CovariateCoding::encodeKnown(std::span<const Observation> observations) const {
    const RowVector scales = (scales_.array() == 0).select(NAN, scales_);
    return (rawValues(observations).rowwise() - means_.row(0)) * scales.asDiagonal();
}

Texts CovariateCoding::lacks(const Observation& observation) const {
    Texts lacking;
    std::vector<float> values;
    for (const Term& term : terms_) {
        const auto first = std::ssize(values);
        term.append(observation, values);
        if (scales_.middleCols(first, term.width()).any() && std::isnan(values.back())) {
            const std::array<std::string, 6> names{"an age",
                                                   "head motion",
                                                   "sex",
                                                   "site",
                                                   fmt::format("'{}'", term.column),
                                                   "a time series, for its length"};
            const std::string& name = names.at(static_cast<std::size_t>(term.role));
            lacking.push_back(term.classes.empty() ? name : oneOf(name, term.classes));
        }
    }
    return lacking;
}

Record CovariateCoding::record() const {
    const auto termRecord = [](const Term& term) {
        return Record{{{"role", static_cast<double>(term.role)}, {"column", term.column}, {"classes", term.classes}}};
    };
    return {{{"terms", convertAll(terms_, termRecord)}, {"means", means_}, {"scales", scales_}}};
}

std::string oneOf(const std::string& what, const Texts& classes) {
    return fmt::format("a {} that it knows ({})", what, shortList(convertAll(classes, plainValue), 20));
}

}  // namespace cohortex
