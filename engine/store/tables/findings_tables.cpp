#include "engine/store/tables/findings_tables.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/io/csv_writer.h"

#include <algorithm>

namespace cohortex {
namespace {

using FindingCells = std::vector<TableCell>;

constexpr const char* kAreaKey = "auc";

std::vector<TableColumn> identifyingColumns(FindingLevel level) {
    switch (level) {
    case FindingLevel::NetworkPairs:
        return {{"", "Networks"}, {"network_a"}, {"network_b"}};
    case FindingLevel::Connections:
        return {{"", "Connection"}, {"region_a"}, {"region_b"}};
    case FindingLevel::MeanConnectivity:
        return {{"measure", "Measure"}};
    case FindingLevel::Regions:
        return {{"region", "Region (mean of its connections)"}};
    case FindingLevel::WholeCoupling:
    case FindingLevel::RegionalCoupling:
        return {{"measure", "Measure"}, {"region"}};
    default:
        return {{"", "Measure"}, {"measure"}, {"region"}};
    }
}

FindingCells identifyingCells(const Findings& findings, FindingId id) {
    const BrainMeasures& measures = findings.measures;
    const auto region = [&](int index) { return index < 0 ? "" : findings.cohort->atlas->regions[index].name; };
    const Label name = measures.label(id);
    switch (id.level) {
    case FindingLevel::NetworkPairs:
        return {name, networkTitle(measures.networkPairs()[id.index][0]),
                networkTitle(measures.networkPairs()[id.index][1])};
    case FindingLevel::Connections:
        return {name, region(measures.connections()[id.index][0]), region(measures.connections()[id.index][1])};
    case FindingLevel::MeanConnectivity:
    case FindingLevel::Regions:
        return {name};
    case FindingLevel::WholeCoupling:
    case FindingLevel::RegionalCoupling:
        return {name, region(measures.regionOf(id))};
    default:
        return {name, graphMeasureLabel(measures.graphItem(id).measure), region(measures.regionOf(id))};
    }
}

std::string densityKey(int density) {
    return density == kAreaUnderCurve ? kAreaKey : fmt::to_string(kGraphDensities.at(density));
}

std::vector<TableColumn> furtherColumns(FindingLevel level) {
    if (level == FindingLevel::Connections) {
        return {{"p_tfnbs"}, {"component"}, {"number_a"}, {"number_b"}};
    }
    if (isGraphLevel(level)) {
        return {{"density"}, {"region_number"}};
    }
    return level == FindingLevel::Regions ? std::vector<TableColumn>{{"region_number"}} : std::vector<TableColumn>();
}

FindingCells furtherCells(const Findings& findings, FindingId id) {
    const auto number = [](int index) { return index < 0 ? kUnknown : index + 1.0; };
    if (id.level == FindingLevel::Connections) {
        const auto [first, second] = findings.measures.connections()[id.index];
        return {findings.network.thresholdFreeP[id.index], number(findings.componentOf[id.index]), number(first),
                number(second)};
    }
    if (isGraphLevel(id.level)) {
        return {densityKey(findings.measures.graphItem(id).density), number(findings.measures.regionOf(id))};
    }
    return id.level == FindingLevel::Regions ? FindingCells{number(id.index)} : FindingCells();
}

TableColumn correctedColumn(FindingLevel level, Correction correction) {
    if (correction == Correction::DiscoveryRate) {
        return {"", "q (FDR)", 3, "The share of false discoveries to expect among this result and the stronger ones."};
    }
    if (level != FindingLevel::Connections || correction == Correction::FamilyWise) {
        return {"", "p (FWE)", 3,
                "Family-wise: how often chance alone gives any result of this list that is as strong."};
    }
    if (correction == Correction::ThresholdFree) {
        return {"", "p (TFNBS)", 3, "Family-wise, by the threshold-free network-based statistic."};
    }
    return {"", "p (NBS)", 3, "Of the subnetwork that holds it, by extent. It says nothing of the single connection."};
}

Table resultsTable(const Findings& findings, FindingLevel level, const std::vector<FindingId>& results) {
    const LinearDesign& design = findings.design;
    const Correction correction = findings.request.correction;
    const bool several = design.kind == EffectKind::SeveralGroups;
    Table table{.columns = identifyingColumns(level), .simulated = findings.cohort->simulated};
    append(table.columns, {{"t", statisticTitle(design), 2,
                            several ? "The root of F." : "Above 0: " + directionTitle(design, true) + '.'},
                           {"effect"},
                           {"", effectSizeTitle(design) + " (95% CI)", 2,
                            "Adjusted for the covariates. The strongest of many results overstate their effects."},
                           {"p"},
                           {"q"},
                           {"p_fwe"},
                           correctedColumn(level, correction)});
    append(table.columns, furtherColumns(level));
    append(table.columns,
           {{"effect_low"}, {"effect_high"}, {"df"}, {several ? "F" : ""}, {"effect_note"}, {"df_effective"}});
    for (const FindingId id : results) {
        const EffectTest& test = findings.test(id);
        FindingCells& row = table.rows.emplace_back(identifyingCells(findings, id));
        append(row, {test.t, test.effect, Estimate{test.effect, kUnknown, test.low, test.high}, test.p, test.q,
                     test.familyP, pLabel(findings.correctedP(id, correction))});
        append(row, furtherCells(findings, id));
        append(row,
               {test.low, test.high, test.residualFreedom, test.t * test.t,
                findings.measures.count(level) > 1 && findings.survives(id, correction) ? "inflated by selection" : "",
                test.freedom});
    }
    return table;
}

std::string levelsCsv(const Findings& findings, const std::vector<FindingLevel>& levels) {
    std::vector<FindingId> results;
    for (const FindingLevel level : levels) {
        for (int index = 0; index < findings.measures.count(level); ++index) {
            results.push_back({level, index});
        }
    }
    return csvText(resultsTable(findings, levels.front(), results));
}

/// A row for each scan and density, or for each scan, region and density.
std::string graphValuesCsv(const Findings& findings, bool regional) {
    const Cohort& cohort = *findings.cohort;
    const int measures = regional ? kRegionalMeasures : kWholeBrainMeasures;
    Table table{.columns = {{"id"}, {"label"}, {regional ? "region" : ""}, {"density"}}, .simulated = cohort.simulated};
    for (int measure = 0; measure < measures; ++measure) {
        table.columns.push_back({graphMeasureLabel(static_cast<GraphMeasure>(measure)).key});
    }
    CsvStream csv(table);
    const auto addRow = [&](int scan, int region, int density) {
        FindingCells row{cohort.subjects[scan].id, cohort.groups[cohort.subjects[scan].group],
                         regional ? cohort.atlas->regions[region].name : "", densityKey(density)};
        for (int measure = 0; measure < measures; ++measure) {
            row.emplace_back(
                double{findings.measures.graphs()->at(scan, {static_cast<GraphMeasure>(measure), region, density})});
        }
        csv.add(row);
    };
    for (int scan = 0; scan < cohort.size(); ++scan) {
        for (int place = 0; place < (regional ? cohort.regionCount() : 1); ++place) {
            for (int density = kAreaUnderCurve; density < std::ssize(kGraphDensities); ++density) {
                addRow(scan, regional ? place : kWholeBrain, density);
            }
        }
    }
    return std::move(csv).finish();
}

Table headlineTable(const Findings& findings) {
    Table table{.columns = {{"level"}, {"correction"}, {"surviving"}}, .simulated = findings.cohort->simulated};
    for (const auto& [level, correction, surviving] : headlineClaims(findings)) {
        const char* counted = correction == Correction::Components ? "components" : "connections";
        table.rows.push_back({level == FindingLevel::MeanConnectivity ? "mean_connectivity" : counted,
                              kCorrectionNames[static_cast<int>(correction)], static_cast<double>(surviving)});
    }
    return table;
}

}  // namespace

Table findingsTable(const Findings& findings, const std::vector<FindingId>& results) {
    return resultsTable(findings, results.empty() ? FindingLevel::Connections : results.front().level, results);
}

std::vector<FindingId> strongestResults(const Findings& findings, FindingLevel level, std::size_t most) {
    std::vector<int> ranked = findings.ranked(level);
    ranked.resize(std::min(ranked.size(), most));
    return convertAll(ranked, [level](int index) { return FindingId{level, index}; });
}

Table componentsTable(const Findings& findings) {
    Table table{.columns = {{"component", "Subnetwork", 0},
                            {"connections", "Connections", 0},
                            {"regions", "Regions", 0},
                            {"p_extent", "p (extent)", 3, "Family-wise, by its number of connections."},
                            {"p_intensity", "p (intensity)", 3,
                             "Family-wise, by the sum of what its connections exceed the threshold by."},
                            {"direction", "Direction"},
                            {"intensity"},
                            {"threshold"}},
                .simulated = findings.cohort->simulated};
    const bool directed = findings.design.kind != EffectKind::SeveralGroups;
    for (const NetworkComponent& one : findings.components) {
        const char* sign = !directed ? "" : one.positive ? "greater" : "less";
        table.rows.push_back({table.rows.size() + 1.0, static_cast<double>(one.connections.size()),
                              static_cast<double>(one.regions), pLabel(one.extentP), pLabel(one.intensityP),
                              Label{sign, directionTitle(findings.design, one.positive)}, one.intensity,
                              findings.request.threshold});
    }
    return table;
}

std::map<std::string, std::function<std::string()>> findingsFiles(const FindingsPtr& findings) {
    const auto of = [&](const std::vector<FindingLevel>& levels) {
        return [findings, levels] { return levelsCsv(*findings, levels); };
    };
    std::map<std::string, std::function<std::string()>> files{
        {"headline.csv", [findings] { return csvText(headlineTable(*findings)); }},
        {"mean_connectivity.csv", of({FindingLevel::MeanConnectivity})},
        {"connections.csv", of({FindingLevel::Connections})},
        {"components.csv", [findings] { return csvText(componentsTable(*findings)); }},
        {"network_pairs.csv", of({FindingLevel::NetworkPairs})},
        {"regions.csv", of({FindingLevel::Regions})}};
    if (findings->measures.count(FindingLevel::WholeCoupling) > 0) {
        files["coupling.csv"] = of({FindingLevel::WholeCoupling, FindingLevel::RegionalCoupling});
    }
    if (findings->hasGraphMeasures()) {
        files["graph_measures.csv"] = of({FindingLevel::WholeGraph, FindingLevel::RegionalGraph});
        files["graph_by_density.csv"] = of({FindingLevel::WholeGraphByDensity, FindingLevel::RegionalGraphByDensity});
        files["graph_values.csv"] = [findings] { return graphValuesCsv(*findings, false); };
        files["graph_region_values.csv"] = [findings] { return graphValuesCsv(*findings, true); };
    }
    return files;
}

}  // namespace cohortex
