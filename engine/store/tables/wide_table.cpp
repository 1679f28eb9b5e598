#include "engine/store/tables/wide_table.h"

#include "engine/analysis/findings/design.h"
#include "engine/cohort/visit_columns.h"
#include "engine/core/text.h"

#include <QRegularExpression>

namespace cohortex {
namespace {

/// In letters, digits and underscores, which SPSS and R both take.
std::string variableName(const std::string& title) {
    static const QRegularExpression others(R"([^\p{L}\d]+)");
    return QString::fromStdString(title).toLower().split(others, Qt::SkipEmptyParts).join('_').toStdString();
}

/// A name that is taken gets a number.
void addWideColumn(Table& table, const std::string& name) {
    std::string unique = name;
    for (int number = 2; std::ranges::count(table.columns, unique, &TableColumn::key) > 0; ++number) {
        unique = fmt::format("{}_{}", name, number);
    }
    table.columns.push_back({unique});
}

}  // namespace

Table wideTable(const CohortPtr& cohort, TestedValues values, const ConnectionFocus& focus,
                const std::shared_ptr<const GraphValues>& graphs) {
    const BrainMeasures focused(cohort, values, focus);
    BrainMeasures whole(cohort, values);
    whole.setGraphs(graphs);
    const std::vector<std::vector<int>> runs = groupedBy(indicesBelow(cohort->size()), [&](int scan) {
        const Subject& subject = cohort->subjects[scan];
        return std::tuple(subject.person(), subject.identity.visit, subject.identity.measure, subject.group);
    });
    Table table{
        .columns = {{"person"}, {"family"}, {"visit"}, {"scans"}, {cohort->hasContinuousTarget() ? "" : "label"}},
        .simulated = cohort->simulated};
    for (const std::string& column : cohort->columns) {
        addWideColumn(table, column.empty() ? "column" : column);
    }
    LinearDesign layout;
    for (const std::vector<int>& scans : runs) {
        const Subject& first = cohort->subjects[scans.front()];
        std::vector<TableCell> row{first.person().name, first.identity.family.name, first.identity.visit.name,
                                   static_cast<double>(scans.size()), cohort->groups[first.group]};
        for (int column = 0; column < std::ssize(cohort->columns); ++column) {
            row.emplace_back(
                cellOfRuns(convertAll(scans, [&](int scan) { return cohort->subjects[scan].attributes[column]; })));
        }
        table.rows.push_back(std::move(row));
        layout.rows.push_back({scans});
    }
    const auto addLevel = [&](const BrainMeasures& measures, FindingLevel level, const char* prefix) {
        const Matrix means = layout.rowMeans(measures.values(level));
        for (int index = 0; index < means.cols(); ++index) {
            addWideColumn(table, prefix + variableName(measures.label({level, index}).key));
            for (int row = 0; row < means.rows(); ++row) {
                table.rows[row].emplace_back(double{means(row, index)});
            }
        }
    };
    addLevel(whole, FindingLevel::MeanConnectivity, "");
    addLevel(whole, FindingLevel::NetworkPairs, "net_");
    if (graphs) {
        addLevel(whole, FindingLevel::WholeGraph, "graph_");
    }
    if (!focus.empty()) {
        addLevel(focused, FindingLevel::Connections, "edge_");
    }
    return table;
}

}  // namespace cohortex
