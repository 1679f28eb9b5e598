#include "engine/store/tables/result_tables.h"

#include "engine/io/csv_writer.h"
#include "engine/store/tables/study_tables.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <ranges>

namespace cohortex {
namespace {

/// In a sweep, its first columns are the varied parameters.
CsvWriter methodCsv(const StudyResult& result, const std::vector<std::string>& columns) {
    std::vector<std::string> header;
    std::ranges::transform(result.plan.axes, std::back_inserter(header), &SweepAxis::parameter);
    header.emplace_back("method");
    header.insert(header.end(), columns.begin(), columns.end());
    return CsvWriter(header, result.roster->simulated);
}

CsvWriter& startRow(CsvWriter& table, const MethodResult& entry) {
    for (const std::string& value : entry.cell) {
        table.text(value);
    }
    return table.text(entry.method);
}

auto askedFor(const StudyResult& result) {
    return result.methods | std::views::filter([](const MethodResult& entry) { return !entry.rival; });
}

std::string metricsTable(const StudyResult& result) {
    std::vector<std::string> columns{"repeat"};
    for (const Metric metric : result.roster->target.metrics()) {
        columns.emplace_back(metricRow(metric).column);
    }
    columns.insert(columns.end(), {validationKey(result.roster->target), "added_edges", "split", "tuned"});
    CsvWriter table = methodCsv(result, columns);
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            startRow(table, entry).number(split + 1);
            for (const Metric metric : result.roster->target.metrics()) {
                table.number(outcome.metrics[metric]);
            }
            std::vector<std::string> tuned;
            for (const auto& [name, value] : outcome.tuned.values()) {
                tuned.push_back(fmt::format("{}={}", name, value));
            }
            table.number(outcome.fit.validationAuc).number(outcome.fit.addedEdges).text(result.splits[split].name);
            table.text(fmt::format("{}", fmt::join(tuned, " ")));
            table.endRow();
        }
    }
    return table.contents();
}

/// Calls `write` with each subject of the split and its row among the test subjects, which is -1 for training.
template <typename Write>
void forEachSubject(const Split& split, const Write& write) {
    for (const int subject : split.train) {
        write(subject, -1);
    }
    for (int row = 0; row < std::ssize(split.test); ++row) {
        write(split.test[row], row);
    }
}

void writeRole(CsvWriter& table, const Roster& roster, std::size_t split, int subject, bool tested) {
    table.number(split + 1).text(roster.ids[subject]).text(tested ? "test" : "train");
    if (roster.target.isScore()) {
        table.number(roster.target.scores[subject]);
    } else {
        table.text(roster.target.valueText(subject));
    }
}

std::string subjectsTable(const StudyResult& result) {
    const Roster& roster = *result.roster;
    const int extraScores = roster.target.groupCount() > 2 ? roster.target.groupCount() : 0;
    std::vector<std::string> columns{"repeat", "id", "role", "label", "score", "predicted", "site"};
    for (int group = 0; group < extraScores; ++group) {
        columns.push_back("score_" + roster.target.groupNames[group]);
    }
    CsvWriter table = methodCsv(result, columns);
    for (const MethodResult& entry : askedFor(result)) {
        for (std::size_t split = 0; split < result.splits.size(); ++split) {
            const Outcome& outcome = *entry.outcomes[split];
            forEachSubject(result.splits[split], [&](int subject, int testRow) {
                const auto score = [&](int group) {
                    return testRow < 0 ? kUnknown : outcome.groupScores(testRow, group);
                };
                writeRole(startRow(table, entry), roster, split, subject, testRow >= 0);
                table.number(score(roster.target.positiveGroup));
                if (roster.target.isScore()) {
                    table.number(score(roster.target.positiveGroup));
                } else {
                    table.text(testRow < 0 ? "" : roster.target.groupNames[outcome.predicted[testRow]]);
                }
                table.text(roster.siteNames[roster.sites[subject]]);
                for (int group = 0; group < extraScores; ++group) {
                    table.number(score(group));
                }
                table.endRow();
            });
        }
    }
    return table.contents();
}

std::string splitsTable(const StudyResult& result) {
    CsvWriter table({"repeat", "id", "role", "label"}, result.roster->simulated);
    for (std::size_t split = 0; split < result.splits.size(); ++split) {
        forEachSubject(result.splits[split], [&](int subject, int testRow) {
            writeRole(table, *result.roster, split, subject, testRow >= 0);
            table.endRow();
        });
    }
    return table.contents();
}

std::string permutationsTable(const StudyResult& result) {
    CsvWriter table = methodCsv(result, {"permutation", metricRow(result.roster->target.mainMetric()).column});
    for (const MethodResult& entry : result.methods) {
        for (std::size_t index = 0; index < entry.permutedAucs.size(); ++index) {
            startRow(table, entry).number(index + 1).number(entry.permutedAucs[index]);
            table.endRow();
        }
    }
    return table.contents();
}

struct ResultFile {
    const char* name;
    bool applies;
    std::string (*write)(const StudyResult&);
};

std::vector<ResultFile> resultFiles(const StudyResult& study) {
    const bool sweep = study.plan.isSweep();
    std::vector<ResultFile> files{
        {"summary.csv", true, [](const StudyResult& result) { return summaryCsv(summaryTable(result)); }},
        {sweep ? "sweep.csv" : "metrics.csv", true, metricsTable},
        {"verdict.csv", !sweep, [](const StudyResult& result) { return csvText(verdictTable(result)); }},
        {"splits.csv", sweep, splitsTable},
        {"subjects.csv", !sweep, subjectsTable},
        {"differences.csv", !sweep && study.methods.size() > 1,
         [](const StudyResult& result) { return csvText(differencesTable(result).stacked("difference")); }},
        {"sites.csv", !sweep && study.roster->siteCount() > 1,
         [](const StudyResult& result) { return csvText(sitesTable(result)); }},
        {"permutations.csv", study.plan.permutations > 0, permutationsTable}};
    std::erase_if(files, [](const ResultFile& file) { return !file.applies; });
    return files;
}

}  // namespace

std::map<std::string, std::string> resultTables(const StudyResult& result) {
    std::map<std::string, std::string> tables;
    for (const ResultFile& file : resultFiles(result)) {
        tables[file.name] = file.write(result);
    }
    return tables;
}

Texts resultTableNames(const StudyResult& result) {
    return convertAll(resultFiles(result), [](const ResultFile& file) { return std::string(file.name); });
}

}  // namespace cohortex
