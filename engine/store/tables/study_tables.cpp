#include "engine/store/tables/study_tables.h"

#include "engine/core/text.h"
#include "engine/io/csv_writer.h"
#include "engine/model/method.h"

#include <algorithm>

namespace cohortex {
namespace {

Label methodLabel(const std::string& method) {
    return {method, findMethod(method).title};
}

TableColumn metricColumn(const Target& target, Metric metric) {
    return {metricRow(metric).column, metricRow(metric).title, 3, target.meaning(metric)};
}

void addMetricColumns(Table& table, const Target& target) {
    for (const Metric metric : target.kind().metrics) {
        table.columns.push_back(metricColumn(target, metric));
    }
}

void addMetricCells(std::vector<TableCell>& row, const Target& target, const PerMetric<Estimate>& estimates) {
    for (const Metric metric : target.kind().metrics) {
        row.emplace_back(estimates[metric]);
    }
}

}  // namespace

Table summaryTable(const StudyResult& result) {
    const Target& target = result.roster->target;
    const bool permuted = result.plan.permutations > 0;
    Table table{.simulated = result.roster->simulated};
    for (const SweepAxis& axis : result.plan.axes) {
        table.columns.push_back({axis.parameter, findParameter(axis.parameter).label});
    }
    table.columns.push_back({"method", "Method"});
    addMetricColumns(table, target);
    table.columns.insert(table.columns.end(),
                         {{validationKey(target), fmt::format("Validation {}", target.kind().shortName)},
                          {"added_edges", "Added edges", 0},
                          {"remark", " "}});
    if (permuted) {
        table.columns.push_back({"permutation_p", "Permutation p"});
    }
    for (const MethodResult& entry : result.methods) {
        const bool best = std::ssize(table.rows) == result.best;
        auto& row = table.rows.emplace_back(entry.cell.begin(), entry.cell.end());
        row.emplace_back(methodLabel(entry.method));
        addMetricCells(row, target, entry.summary.metrics);
        row.insert(row.end(), {entry.summary.validationMetric, entry.summary.addedEdges,
                               best          ? "best"
                               : entry.rival ? "for comparison"
                                             : ""});
        if (permuted) {
            row.emplace_back(entry.summary.metrics[target.kind().main].permutationP);
        }
    }
    return table;
}

Table differencesTable(const StudyResult& result) {
    Table table{.columns = {{"method", "Method"}, {"less", "Less"}}, .simulated = result.roster->simulated};
    addMetricColumns(table, result.roster->target);
    for (const MethodDifference& pair : result.comparisons) {
        table.rows.push_back({methodLabel(pair.first), methodLabel(pair.second)});
        addMetricCells(table.rows.back(), result.roster->target, pair.difference);
    }
    return table;
}

Table sitesTable(const StudyResult& result, const MethodResult* entry) {
    const Target& target = result.roster->target;
    Table table{.columns = {{"method", entry == nullptr ? "Method" : ""}, {"site", "Site"}, {"subjects", "Tested", 0}},
                .simulated = result.roster->simulated};
    for (const Metric metric : target.kind().ofSites) {
        table.columns.push_back(metricColumn(target, metric));
    }
    for (const MethodResult& one : result.methods) {
        if (entry == nullptr ? !one.rival : entry == &one) {
            for (const SiteResult& site : one.summary.sites) {
                table.rows.push_back({methodLabel(one.method), site.site, static_cast<double>(site.subjects)});
                for (const Metric metric : target.kind().ofSites) {
                    table.rows.back().emplace_back(site.metrics[metric]);
                }
            }
        }
    }
    return table;
}

Table measuresTable(const StudyResult& result, const MethodResult* entry) {
    const Target& target = result.roster->target;
    const TableColumn main = metricColumn(target, target.kind().main);
    Table table{.columns = {{"measure", "Measure"},
                            {"method", entry == nullptr ? "Method" : ""},
                            {main.key},
                            {"low"},
                            {"high"},
                            {"", main.title, main.decimals, main.meaning},
                            {"gain", "Together, less this", 3, "What the other measures add, on the same people."},
                            {"weight", "Weight", 2, "Its share of the combined score, chosen among training people."}},
                .simulated = result.roster->simulated};
    for (const MethodResult& one : result.methods) {
        if (one.summary.measures.empty() || (entry == nullptr ? one.rival : entry != &one)) {
            continue;
        }
        const auto addRow = [&](TableCell name, const Estimate& value, const Estimate& gain, double share) {
            table.rows.push_back(
                {std::move(name), methodLabel(one.method), value.mean, value.low, value.high, value, gain, share});
        };
        for (const MeasureResult& measure : one.summary.measures) {
            addRow(measure.measure, measure.alone, measure.gain, measure.share);
        }
        addRow(Label{"together", "Together"}, one.summary.metrics[target.kind().main], {}, kUnknown);
    }
    return table;
}

Table verdictTable(const StudyResult& result) {
    constexpr std::array kWords{"unknown", "no", "yes"};
    Table table{.columns = {{"question", "Question"}, {"answer", "Answer"}}, .simulated = result.roster->simulated};
    for (const auto& [question, answer] :
         {std::pair("chance", result.answers.chance), std::pair("covariates", result.answers.covariates),
          std::pair("linear", result.answers.linear)}) {
        table.rows.push_back({question, kWords.at(static_cast<std::size_t>(answer))});
    }
    if (result.roster->measures) {
        table.rows.push_back({"measures", kWords.at(static_cast<std::size_t>(result.answers.measures))});
    }
    return table;
}

std::string validationKey(const Target& target) {
    return "validation_" + lowered(target.kind().shortName);
}

Texts headlineKeys(const Roster& roster, const std::vector<Metric>& more) {
    return convertAll(headlineMetrics(roster, more),
                      [](Metric metric) { return std::string(metricRow(metric).column); });
}

Texts withSettingKeys(const StudyResult& result, const Texts& keys) {
    Texts all = convertAll(result.plan.axes, &SweepAxis::parameter);
    all.emplace_back("method");
    all.insert(all.end(), keys.begin(), keys.end());
    return all;
}

std::string summaryCsv(const Table& summary) {
    return csvText(summary.stacked("mean"));
}

}  // namespace cohortex
