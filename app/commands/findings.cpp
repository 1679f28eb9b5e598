#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/columns.h"
#include "engine/core/text.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/tables/findings_tables.h"

#include <QJsonArray>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kPrintedFindings = 5;

template <typename Choice>
Choice findingsChoice(const Arguments& arguments, const std::string& option, const Texts& names) {
    const std::string word = arguments.text(option, names.front());
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
        throw UsageError("--{} takes one of {}, not '{}'.", option, fmt::join(names, ", "), word);
    }
    return static_cast<Choice>(found - names.begin());
}

FindingsRequest readFindingsRequest(const Arguments& arguments) {
    using Request = FindingsRequest;
    Request request{.effect = arguments.text("effect"),
                    .values = findingsChoice<TestedValues>(arguments, "values", kTestedValuesNames),
                    .tail = findingsChoice<Tail>(arguments, "tail", kTailNames)};
    request.threshold =
        arguments.real("threshold", Request::kLeastThreshold, Request::kMostThreshold).value_or(request.threshold);
    request.permutations = arguments.integer("permutations", Request::kLeastPermutations, Request::kMostPermutations)
                               .value_or(request.permutations);
    request.seed = readSeed(arguments).value_or(request.seed);
    return request;
}

/// A column's own name may hold a comma.
Texts readAdjustment(const Texts& lists, const Cohort& cohort) {
    Texts names;
    for (const std::string& list : lists) {
        for (const std::string& name :
             std::ranges::count(cohort.columns, list) > 0 ? Texts{list} : splitText(list, ',')) {
            if (!trimmed(name).empty() && name != kNoColumn) {
                names.emplace_back(trimmed(name));
            }
        }
    }
    return names;
}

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
                                    {"independent", findings.design.size()},
                                    {"design", QString::fromStdString(findings.design.fingerprint())}};
    return run;
}

void printFindings(const Findings& findings) {
    printLine((findings.cohort->simulated ? "Simulated data. " : "") + findingsSentence(findings));
    printLine(modelSentences(findings));
    for (const std::string& caution : findingsCautions(findings)) {
        printLine("Caution: " + caution);
    }
    const auto print = [](Table table) {
        table.rows.resize(std::min(table.rows.size(), kPrintedFindings));
        if (!table.rows.empty()) {
            printLine();
            printTable(table);
        }
    };
    for (const FindingLevel level : {FindingLevel::NetworkPairs, FindingLevel::Connections}) {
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
    if (arguments.has("adjust")) {
        request.adjust = readAdjustment(arguments.all("adjust"), *cohort);
    }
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
    addFindingsFile(files, *roster, request, *store);
    folder.finish(files);
    printFindings(*findings);
}

}  // namespace

Command findingsCommand() {
    const FindingsRequest usual;
    const OptionGroup model{
        "Findings",
        {{"effect", "COLUMN", "What is tested: a score, or a column of classes. Default: the groups, or the --target."},
         {"adjust", "COLUMNS|none",
          "What to adjust for: columns, or age, sex, motion, site, volumes and group. Default: every known covariate.",
          true},
         {"values", "fisher-z|r", "How correlations are tested. Default: fisher-z."},
         {"tail", "both|greater|less",
          "greater asks for t above 0: higher in the positive group, or rising with the score. Default: both."},
         {"threshold", "T", fmt::format("Of t, for the network-based statistic. Default: {}.", usual.threshold)},
         {"permutations", "N",
          fmt::format("How many shuffles give the corrected p-values. Default: {}.", usual.permutations)},
         {"no-graph-measures", "", "Leave out the graph measures, which take most of the time."},
         {"seed", "N", fmt::format("Fixes the shuffles. Default: {}.", usual.seed)}}};
    return {.name = "findings",
            .usage = "COHORT [--effect COLUMN] [--adjust COLUMNS|none] --out DIR",
            .summary = "Test which connections, networks and graph measures differ between groups or go with a score.",
            .groups = {cohortOptions(), model, threadOptions(), outputOptions("DIR", "The folder for the tables.")},
            .run = runFindings,
            .examples = {"--demo --out found", "--demo --effect memory --adjust age,site --out memory"}};
}

}  // namespace cohortex
