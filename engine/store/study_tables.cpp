#include "engine/store/study_tables.h"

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
    for (const Metric metric : target.metrics()) {
        table.columns.push_back(metricColumn(target, metric));
    }
}

void addMetricCells(std::vector<TableCell>& row, const Target& target, const PerMetric<Estimate>& estimates) {
    for (const Metric metric : target.metrics()) {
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
                         {{"validation_auc", "Validation AUC"}, {"added_edges", "Added edges", 0}, {"remark", " "}});
    if (permuted) {
        table.columns.push_back({"permutation_p", "Permutation p"});
    }
    for (const MethodResult& entry : result.methods) {
        const bool best = std::ssize(table.rows) == result.best;
        auto& row = table.rows.emplace_back(entry.cell.begin(), entry.cell.end());
        row.emplace_back(methodLabel(entry.method));
        addMetricCells(row, target, entry.summary.metrics);
        row.insert(row.end(), {entry.summary.validationAuc, entry.summary.addedEdges,
                               best          ? "best"
                               : entry.rival ? "for comparison"
                                             : ""});
        if (permuted) {
            row.emplace_back(entry.summary.metrics[target.mainMetric()].permutationP);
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
    Table table{.columns = {{"method", entry == nullptr ? "Method" : ""},
                            {"site", "Site"},
                            {"subjects", "Tested", 0},
                            metricColumn(target, Metric::SubjectAuc),
                            metricColumn(target, Metric::Accuracy)},
                .simulated = result.roster->simulated};
    for (const MethodResult& one : result.methods) {
        if (entry == nullptr ? !one.rival : entry == &one) {
            for (const SiteResult& site : one.summary.sites) {
                table.rows.push_back({methodLabel(one.method), site.site, static_cast<double>(site.subjects),
                                      site.subjectAuc, site.accuracy});
            }
        }
    }
    return table;
}

Texts withSettingKeys(const StudyResult& result, const Texts& keys) {
    Texts all = convertAll(result.plan.axes, &SweepAxis::parameter);
    all.emplace_back("method");
    all.insert(all.end(), keys.begin(), keys.end());
    return all;
}

Texts metricKeys(const Target& target) {
    std::vector<Metric> metrics = target.metrics();
    std::ranges::stable_partition(metrics, [&](Metric metric) { return metric == target.mainMetric(); });
    return convertAll(metrics, [](Metric metric) { return std::string(metricRow(metric).column); });
}

std::string summaryCsv(const Table& summary) {
    return csvText(summary.stacked("mean"));
}

}  // namespace cohortex
