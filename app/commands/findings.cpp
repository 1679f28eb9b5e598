#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/findings_options.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/findings/cautions.h"
#include "engine/analysis/findings/findings_text.h"
#include "engine/core/shell.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/tables/findings_tables.h"

#include <QJsonArray>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kPrintedFindings = 5;

QJsonObject describeFindingsRun(const Roster& roster, const Findings& findings, bool graphs) {
    Texts own = findings.request.arguments();
    if (!graphs) {
        own.emplace_back("--no-graph-measures");
    }
    Texts words = recipeArguments(roster.recipe);
    words.insert(words.end(), own.begin(), own.end());
    QJsonObject run = describeRun("findings", roster, {.methods = {}, .seed = findings.request.seed});
    run["arguments"] = jsonTexts(words);
    run["plan"] = jsonTexts(own);
    run["parameters"] = QJsonObject{{"effect", QString::fromStdString(findings.design.effect.name())},
                                    {"adjusted", jsonTexts(findings.design.adjusted)},
                                    {"independent", findings.design.familyCount()},
                                    {"design", QString::fromStdString(findings.design.fingerprint())}};
    return run;
}

void printFindings(const Findings& findings) {
    printLine((findings.cohort->simulated ? "Simulated data. " : "") + findingsSentence(findings));
    printLine(furtherTestsSentence(findings));
    printLine(modelSentences(findings));
    if (const std::string inflation = inflationSentence(findings); !inflation.empty()) {
        printLine(inflation);
    }
    for (const auto& [text, remedies] : findingsCautions(findings)) {
        printLine("Caution: " + text);
        for (const std::string& remedy : remedies) {
            const Texts names = *alsoAdjustedFor(findings, remedy).adjust;
            printLine(fmt::format("  To adjust for {}: {}", remedy,
                                  shellLine({"--adjust", fmt::to_string(fmt::join(names, ","))})));
        }
    }
    const auto print = [](Table table) {
        table.rows.resize(std::min(table.rows.size(), kPrintedFindings));
        if (!table.rows.empty()) {
            printLine();
            printTable(table);
        }
    };
    for (const FindingLevel level :
         {FindingLevel::WholeCoupling, FindingLevel::NetworkPairs, FindingLevel::Connections}) {
        print(findingsTable(findings, strongestResults(findings, level, kPrintedFindings)));
    }
    print(componentsTable(findings));
    if (findings.hasGraphMeasures()) {
        printLine();
        printLine(graphSentence(findings));
    }
}

void runFindings(const Arguments& arguments, const Job& job) {
    const std::filesystem::path out = arguments.requiredPath("out");
    FindingsRequest request = readFindingsRequest(arguments);
    const auto cohort = std::make_shared<const Cohort>(openCohort(arguments, job));
    readFindingsNames(arguments, *cohort, request);
    const bool graphs = !arguments.has("no-graph-measures");
    const auto roster = std::make_shared<const Roster>(makeRoster(*cohort));
    const OutputFolder folder(out, describeFindingsRun(*roster, Findings(cohort, request), graphs),
                              arguments.has("overwrite"), Inputs::of(*cohort));

    const auto store = std::make_shared<MemoryStore>();
    Analyst analyst(cohort, roster, store);
    const FindingsPtr findings = graphs ? analyst.graphFindings(request, job) : analyst.findings(request, job);
    NamedFiles files;
    for (const auto& [name, contents] : findingsFiles(findings)) {
        files[name] = contents();
    }
    addAnalysisFile(files, *roster, request, *store);
    folder.finish(files);
    printFindings(*findings);
}

}  // namespace

Command findingsCommand() {
    return {.name = "findings",
            .usage = "COHORT [--effect COLUMN] [--adjust COLUMNS|none] --out DIR",
            .summary = "Test which connections, networks and graph measures differ between groups or go with a score.",
            .groups = {cohortOptions(), findingsOptions(), threadOptions(),
                       outputOptions("DIR", "The folder for the tables.")},
            .run = runFindings,
            .examples = {"--demo --out found", "--demo --effect memory --adjust age,site --out memory",
                         "--demo --effect group:sex --focus Default --out planned",
                         "--demo-trial --change pre,post --randomised --out trial"}};
}

}  // namespace cohortex
