#pragma once

#include "engine/cohort/choices.h"
#include "engine/cohort/connectivity.h"
#include "engine/cohort/demo.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"

namespace cohortex::test {

/// How the patients of a simulated cohort differ from its controls.
struct Differences {
    int people = 160;
    int sites = 1;
    double siteBias = 0;  ///< By how much more than half of the patients are scanned at the second site.
    double ageGap = 0;    ///< In deviations.
    int patientVolumes = 120;
    double effect = 0;  ///< In the brain itself, in deviations of what it adds to.
    std::uint64_t seed = 1;
};

/// Site, age and the effect each couple a few regions of their own. The column "severity" is the effect's trait.
inline Cohort confoundedCohort(const Differences& differences) {
    constexpr int kRegions = 16;
    constexpr int kControlVolumes = 120;
    Cohort cohort = demoCohort({.subjects = 2, .regions = kRegions});
    cohort.columns = {"group", "site", "age", "severity"};
    cohort.subjects.resize(differences.people);
    const Random streams(differences.seed);
    parallelFor(differences.people, [&](int index) {
        Random random = streams.derive("person", index);
        const int group = index % 2;
        const int site = differences.siteBias > 0
                             ? static_cast<int>(random.uniform() < 0.5 + (2 * group - 1) * differences.siteBias)
                             : random.below(differences.sites);
        const double age = random.normal() + differences.ageGap * (group - 0.5);
        const double trait = random.normal() + differences.effect * (group - 0.5);
        const auto noise = [&](int columns) {
            return Eigen::MatrixXd::NullaryExpr(group == 1 ? differences.patientVolumes : kControlVolumes, columns,
                                                [&] { return random.normal(); })
                .eval();
        };
        Eigen::MatrixXd series = noise(kRegions);
        Random scanner = streams.derive("scanner", site);
        const Eigen::RowVectorXd signature =
            Eigen::RowVectorXd::NullaryExpr(kRegions, [&] { return 0.4 * scanner.normal(); });
        series += noise(1).lazyProduct(signature);
        series.leftCols(5).colwise() += (std::exp(0.4 * age) * noise(1)).col(0).eval();
        series.rightCols(5).colwise() += (std::exp(0.4 * trait) * noise(1)).col(0).eval();
        const std::string id = fmt::format("p{}-{}", differences.seed, index);
        cohort.subjects[index] = {id,
                                  {.person = {id}},
                                  id,
                                  group,
                                  {std::make_shared<Scan>(scanFromTimeSeries(series))},
                                  {cohort.groups[group], fmt::format("S{}", site), fmt::format("{:.2f}", 40 + 8 * age),
                                   fmt::format("{:.2f}", 20 + 5 * trait)}};
    });
    return applyChoices(cohort, {});
}

}  // namespace cohortex::test
