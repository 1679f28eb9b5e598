#include "app/cluster_options.h"
#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/findings_options.h"
#include "app/robustness_output.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/findings/terms.h"
#include "engine/analysis/robustness/robustness_text.h"
#include "engine/cohort/several_measures.h"
#include "engine/core/text.h"
#include "engine/store/project/loading.h"

namespace cohortex {
namespace {

Texts commaList(const std::string& text) {
    return convertAll(splitText(text, ','), [](const std::string& item) { return std::string(trimmed(item)); });
}

/// All that needs no cohort.
RobustnessRequest readRobustnessRequest(const Arguments& arguments) {
    Arguments ofModels = arguments;
    ofModels.options.erase("permutations");  // Those are the findings'.
    const StudyPlan plan = AnalysisRequest::of(readPlan(ofModels)).plan;
    RobustnessRequest request{.filters = arguments.all("also-where"),
                              .covariates = arguments.all("also-adjust"),
                              .crosses = convertAll(arguments.all("cross"), commaList),
                              .only = arguments.has("choices") ? commaList(arguments.text("choices")) : Texts()};
    for (const std::string& name : commaList(arguments.text("of", "prediction,findings"))) {
        if (name == claimName(Claim::Prediction).key) {
            request.prediction = plan;
        } else if (name == claimName(Claim::Findings).key) {
            request.findings = readFindingsRequest(arguments);
        } else if (name == claimName(Claim::Communities).key) {
            request.communities = plan;
        } else {
            throw UsageError("--of takes any of prediction, findings and communities, not '{}'.", name);
        }
    }
    if (claimsOf(request).empty()) {
        throw UsageError("--of takes any of prediction, findings and communities.");
    }
    return request;
}

/// Those that the cohort suggests or the user adds, for any of the claims. Throws if no claim has a default analysis.
std::vector<Variant> everyChoice(const Cohort& cohort, RobustnessRequest request) {
    request.only.clear();
    request.crosses.clear();
    std::vector<Variant> variants;
    std::exception_ptr refusal;
    for (const Claim claim : claimsOf(request)) {
        try {
            std::ranges::copy_if(
                listVariants(cohort, request, claim), std::back_inserter(variants),
                [&](const Variant& one) { return std::ranges::count(variants, one.key(), &Variant::key) == 0; });
        } catch (const UsageError&) {
            throw;
        } catch (const Error&) {
            refusal = std::current_exception();
        }
    }
    if (variants.empty()) {
        std::rethrow_exception(refusal);
    }
    return variants;
}

void requireKnownChoices(const Cohort& cohort, const RobustnessRequest& request, const std::vector<Variant>& variants) {
    for (const std::string& filter : request.filters) {
        RowTest(Condition::parse(filter), cohort.columns)
            .requireKnownValues(convertAll(cohort.subjects, &Subject::attributes));
    }
    Texts known = convertAll(variants, &Variant::choice);
    append(known, convertAll(variants, &Variant::key));
    const auto require = [&](const std::string& name) {
        if (!contains(known, name)) {
            throw UsageError("This cohort has no choice '{}'. Did you mean '{}'? --list shows them all.", name,
                             nearestWord(name, known));
        }
    };
    std::ranges::for_each(request.only, require);
    for (const Texts& cross : request.crosses) {
        std::ranges::for_each(cross, require);
        if (distinctCount(convertAll(cross, [](const auto& name) { return name.substr(0, name.find('=')); })) < 2) {
            throw UsageError("--cross takes two different choices or more, such as sex,motion-limit.");
        }
    }
}

void runRobustness(const Arguments& arguments, const Job& job) {
    const bool lists = arguments.has("list");
    const std::filesystem::path out = lists ? std::filesystem::path() : arguments.requiredPath("out");
    RobustnessRequest request = readRobustnessRequest(arguments);
    const auto parts = arguments.integer("parts", 1, kMaxParts);
    const SlurmResources resources = readResources(arguments);
    const auto cohort = std::make_shared<const Cohort>(openMeasures(arguments, job));
    if (request.findings) {
        readFindingsNames(arguments, *cohort, *request.findings);
        if (measureNames(*cohort).size() > 1) {
            printNote(
                fmt::format("The default findings are those of {}. Put another first in --measure to change that.",
                            shownMeasure(*cohort)));
        }
    }
    const std::vector<Variant> variants = everyChoice(*cohort, request);
    requireKnownChoices(*cohort, request, variants);
    if (lists) {
        Table table = Table::titled({"Choice", "Meaning"});
        table.rows =
            convertAll(variants, [](const Variant& one) { return std::vector<TableCell>{one.key(), rowTitle(one)}; });
        printTable(table);
        return;
    }
    if (parts || arguments.has("submit")) {
        const ClusterJob written = ClusterJob::write(out, cohort, request, loadCohort,
                                                     static_cast<int>(parts.value_or(kDefaultParts)), resources, job);
        printLine(fmt::format("Wrote {} parts to {}.", written.partCount(), utf8(out)));
        submitIfAsked(arguments, written, job);
        return;
    }
    try {
        printRobustness(
            runRobustnessInto(out, arguments.has("overwrite"), cohort, request, loadCohort, Inputs::of(*cohort), job));
    } catch (const Cancelled&) {
        printNote("The finished choices are kept. Give the same command again to go on.");
        throw;
    }
}

}  // namespace

Command robustnessCommand() {
    const OptionGroup choices{
        "Choices",
        {{"of", "A,B",
          "What is repeated: any of prediction, findings and communities. Default: prediction,findings. A prediction "
          "is that of the first method."},
         {"list", "", "Print the choices that this cohort suggests, and compute nothing."},
         {"choices", "A,B", "Make only these of them, each named as CHOICE or CHOICE=VALUE."},
         {"also-where", "COLUMN=VALUES", "One more choice: only the subjects that this --where keeps.", true},
         {"also-adjust", "COLUMN", "One more choice: adjusted for this column too.", true},
         {"cross", "A,B", "Make these choices together as well, in every combination of their values.", true}}};
    OptionGroup tests = findingsOptions();
    tests.title = "The default findings";
    std::erase_if(tests.options,
                  [](const Option& one) { return one.name == "seed" || one.name == "no-graph-measures"; });
    const OptionGroup cluster{
        "On a cluster",
        {{"parts", "N", "Compute nothing, and write a Slurm job of so many parts to --out, for cluster-submit."},
         {"submit", "", "Write such a job, and submit it at once."}}};
    return {
        .name = "robustness",
        .usage = "COHORT RUN --out DIR",
        .summary =
            "Repeat a prediction and its findings under each reasonable other choice, and say what they hang on.",
        .groups = {cohortOptions(), runOptions(), searchOptions(), choices, tests, cluster, slurmOptions(),
                   outputOptions("DIR", "The folder for the results. An interrupted run goes on where it stopped.")},
        .run = runRobustness,
        .qt = QtUse::Events,
        .examples = {"--demo --repeats 5 --out held",
                     "--demo --of findings --also-where age=20:40 --cross sex,motion-limit --out crossed"}};
}

}  // namespace cohortex
