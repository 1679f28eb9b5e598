#include "engine/analysis/findings/findings.h"

#include "engine/analysis/findings/baseline.h"
#include "engine/analysis/findings/coupling.h"
#include "engine/analysis/study/roster.h"
#include "engine/cohort/visits.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <cmath>

namespace cohortex {
namespace {

constexpr std::array kStoredTestParts{&EffectTest::t,   &EffectTest::freedom, &EffectTest::effect,
                                      &EffectTest::low, &EffectTest::high,    &EffectTest::p,
                                      &EffectTest::q,   &EffectTest::familyP, &EffectTest::residualFreedom};
constexpr std::array kConnectivityLevels{FindingLevel::Connections,   FindingLevel::MeanConnectivity,
                                         FindingLevel::NetworkPairs,  FindingLevel::Regions,
                                         FindingLevel::WholeCoupling, FindingLevel::RegionalCoupling};

Record familyRecord(const TestFamily& family) {
    std::vector<double> numbers;
    for (const EffectTest& test : family.tests) {
        for (const auto part : kStoredTestParts) {
            numbers.push_back(test.*part);
        }
    }
    return {{{"tests", numbers}, {"replication", Records{toRecord(family.replication)}}}};
}

void takeFamilies(Findings& findings, std::span<const FindingLevel> levels, const Record& record) {
    const auto& records = record.get<Records>("families");
    requireMatch(records.size() == levels.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const auto& numbers = records[index].get<std::vector<double>>("tests");
        TestFamily family{std::vector<EffectTest>(findings.measures.count(levels[index])),
                          fromRecord<HalfReplication>(records[index].child("replication"))};
        requireMatch(numbers.size() == family.tests.size() * kStoredTestParts.size());
        for (auto number = numbers.begin(); EffectTest & test : family.tests) {
            for (const auto part : kStoredTestParts) {
                test.*part = *number++;
            }
        }
        findings.families[levels[index]] = std::move(family);
    }
}

/// Replaces each column's known values by the normal quantiles of their ranks, so that a few large counts do not
/// decide.
void takeNormalScores(Matrix& values) {
    parallelFor(static_cast<int>(values.cols()), [&](int measure) {
        const std::vector<int> rows =
            indicesWhere(values.rows(), [&](int row) { return std::isfinite(values(row, measure)); });
        const Eigen::VectorXd ranks = centredRanks(listOf(values.col(measure)(rows)));
        const boost::math::normal_distribution<
            float, boost::math::policies::policy<boost::math::policies::promote_float<false>>>
            normal;
        for (int index = 0; index < rows.size(); ++index) {
            values(rows[index], measure) = quantile(normal, 0.5 + ranks[index] / (rows.size() + 1.0));
        }
    });
}

void addReplication(TestFamily& family, const Findings& findings, FindingLevel level, const Job& job) {
    const int survivors = static_cast<int>(
        std::ranges::count_if(family.tests, [](const EffectTest& test) { return test.familyP <= kSignificanceLevel; }));
    family.replication =
        replicateInHalves(findings.design, rowValues(findings, level), std::max(1, survivors), findings.request, job);
}

Record levelRecord(const Findings& findings, FindingLevel level, const Job& job) {
    TestFamily family = testFamily(findings.design, rowValues(findings, level), findings.request, job);
    if (level == FindingLevel::RegionalGraph) {
        addReplication(family, findings, level, job);
    }
    return familyRecord(family);
}

}  // namespace

Findings::Findings(CohortPtr cohort, FindingsRequest request)
    : cohort(std::move(cohort)), request(std::move(request)), design(makeLinearDesign(*this->cohort, this->request)),
      measures(this->cohort, this->request.values, this->request.focus) {
    if (design.kind == EffectKind::SeveralGroups && this->request.tail != Tail::Both) {
        throw UsageError("A test of {} groups has no direction. Test both tails, or select two groups.",
                         design.effect.classes.size());
    }
    if (!this->cohort->measures.empty()) {
        measures.setCoupling(std::make_shared<const Coupling>(*this->cohort));
    }
}

bool Findings::testsRanks() const {
    const bool correlations = cohort->visitSummary ? cohort->visitSummary->correlations : cohort->correlations;
    // Ranks among people say nothing of whether their mean is 0.
    return !request.classical && !correlations && design.kind != EffectKind::MeanChange;
}

double Findings::correctedP(FindingId id, Correction correction) const {
    if (correction == Correction::DiscoveryRate) {
        return test(id).q;
    }
    if (id.level != FindingLevel::Connections || correction == Correction::FamilyWise) {
        return test(id).familyP;
    }
    if (correction == Correction::ThresholdFree) {
        return network.thresholdFreeP[id.index];
    }
    return componentOf[id.index] < 0 ? kUnknown : components[componentOf[id.index]].extentP;
}

std::vector<int> Findings::ranked(FindingLevel level) const {
    const std::vector<EffectTest>& tests = families.at(level).tests;
    std::vector<int> order = indicesBelow(static_cast<int>(tests.size()));
    std::erase_if(order, [&](int index) { return std::isnan(tests[index].t); });
    std::ranges::stable_sort(order, std::greater(),
                             [&](int index) { return strengthInTail(tests[index].t, request.tail); });
    return order;
}

int Findings::testedCount(FindingLevel level) const {
    return static_cast<int>(
        std::ranges::count_if(families.at(level).tests, [](const EffectTest& test) { return !std::isnan(test.t); }));
}

int Findings::survivorCount(FindingLevel level, Correction correction) const {
    int count = 0;
    for (int index = 0; index < measures.count(level); ++index) {
        count += survives({level, index}, correction) ? 1 : 0;
    }
    return count;
}

void Findings::setThreshold(double threshold) {
    request.threshold = threshold;
    components = testComponents(design, families.at(FindingLevel::Connections), network, measures.connections(),
                                cohort->regionCount(), request);
    componentOf.assign(measures.connections().size(), -1);
    for (int component = 0; component < components.size(); ++component) {
        for (const int connection : components[component].connections) {
            componentOf[connection] = component;
        }
    }
}

Matrix rowValues(const Findings& findings, FindingLevel level) {
    const LinearDesign& design = findings.design;
    if (level == FindingLevel::MeanConnectivity &&
        (contains(design.adjusted, kMeanConnectivity) || design.effect.name() == kMeanConnectivity)) {
        return Matrix::Constant(design.size(), 1, kUnknown);
    }
    Matrix values = design.rowMeans(findings.measures.values(level));
    if (design.baseline && !isCouplingLevel(level)) {
        adjustForBaseline(
            design, design.rowMeans(atFirstVisit(*findings.cohort, findings.measures.byVisit().values(level))), values);
    }
    if (level == FindingLevel::Connections && findings.testsRanks()) {
        takeNormalScores(values);
    }
    return values;
}

Record testConnectivity(const Findings& findings, const Job& job) {
    job.report("Resampling", 0, 1);
    auto [connections, network] =
        testConnections(findings.design, rowValues(findings, FindingLevel::Connections),
                        findings.measures.connections(), findings.cohort->regionCount(), findings.request, job);
    addReplication(connections, findings, FindingLevel::Connections, job);
    Records families{familyRecord(connections)};
    for (const FindingLevel level : std::span(kConnectivityLevels).subspan(1)) {
        families.push_back(levelRecord(findings, level, job.quiet()));
    }
    return {{{"families", families},
             {"thresholdFreeP", network.thresholdFreeP},
             {"thresholds", network.thresholds},
             {"extents", network.extents},
             {"intensities", network.intensities}}};
}

void takeConnectivityTests(Findings& findings, const Record& record) {
    takeFamilies(findings, kConnectivityLevels, record);
    NetworkTests& network = findings.network;
    network = {record.get<std::vector<double>>("thresholdFreeP"), record.get<std::vector<double>>("thresholds"),
               record.get<Matrix>("extents"), record.get<Matrix>("intensities")};
    requireMatch(network.thresholdFreeP.size() == findings.measures.connections().size() &&
                 !network.thresholds.empty() && network.extents.rows() == network.thresholds.size() &&
                 network.intensities.rows() == network.thresholds.size());
    findings.setThreshold(findings.request.threshold);
}

Record graphValuesRecord(const Cohort& cohort, const Job& job) {
    const GraphValues graphs = measureGraphs(cohort, job);
    return {{{"values", analysesChange(cohort) ? graphs.byVisit : graphs.values}}};
}

void takeGraphValues(Findings& findings, const Record& record) {
    const int regions = findings.cohort->regionCount();
    const auto& values = record.get<Matrix>("values");
    const Cohort& cohort = *findings.cohort;
    const bool change = analysesChange(cohort);
    requireMatch(values.rows() == (change ? everyVisit(cohort).size() : cohort.size()) &&
                 values.cols() == kGraphDensities.size() * GraphValues::widthFor(regions));
    findings.measures.setGraphs(std::make_shared<const GraphValues>(
        change ? GraphValues{regions, changeOverVisits(cohort, values), values} : GraphValues{regions, values}));
}

Record testGraphMeasures(const Findings& findings, const Job& job) {
    Records families;
    for (const FindingLevel level : kGraphLevels) {
        job.report("Testing the graph measures", std::ssize(families), kGraphLevels.size());
        families.push_back(levelRecord(findings, level, job.quiet()));
    }
    return {{{"families", families}}};
}

void takeGraphTests(Findings& findings, const Record& record) {
    takeFamilies(findings, kGraphLevels, record);
}

}  // namespace cohortex
