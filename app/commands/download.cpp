#include "app/commands/commands.h"
#include "app/terminal.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/recipe_options.h"
#include "engine/core/error.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"
#include "engine/import/download/abide.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

AbideRequest abideRequestFrom(const Arguments& arguments) {
    if (arguments.positionals.empty() || lowered(arguments.positionals.front()) != "abide") {
        throw UsageError("Name the cohort to download: abide.");
    }
    AbideRequest request{.folder = arguments.requiredPath("out"), .everyScan = arguments.has("every-scan")};
    for (const std::string& list : arguments.all("sites")) {
        for (const std::string& site : splitText(list, ',')) {
            request.sites.emplace_back(trimmed(site));
        }
    }
    request.atlas = arguments.text("atlas", request.atlas);
    request.strategy = arguments.text("strategy", request.strategy);
    request.source = arguments.text("source", request.source);
    return request;
}

void runDownload(const Arguments& arguments, const Job& job) {
    const AbideRequest request = abideRequestFrom(arguments);
    printNote(kAbideTerms);
    if (!arguments.has("accept-terms")) {
        throw UsageError("Nothing was downloaded. If you accept these terms, add --accept-terms.");
    }
    const AbideDownload download = downloadAbide(request, job);
    if (!download.unavailable.empty()) {
        printNote(fmt::format("The server lacks {}.", shortList(download.unavailable)));
    }
    printLine(fmt::format("Downloaded {} scans; {} were already there. To open them:", download.fetched,
                          download.alreadyThere));
    printLine("cohortex " + shellLine(recipeArguments(download.recipe)));
}

std::string offeredText(const std::vector<AbideChoice>& choices) {
    return fmt::format("{}; the first is the default", fmt::join(abideNames(choices), ", "));
}

}  // namespace

Command downloadCommand() {
    return {.name = "download",
            .usage = "abide --out DIR --accept-terms",
            .summary = "Download ABIDE's region time series; run it again to resume.",
            .groups = {{"Download",
                        {{"out", "DIR", "The folder to fill"},
                         {"accept-terms", "", "Accept the non-commercial terms, which are shown without this option"},
                         {"sites", "A,B", fmt::format("Only some of {}", fmt::join(abideSites(), ", ")), true},
                         {"atlas", "NAME", offeredText(abideAtlases())},
                         {"strategy", "NAME", offeredText(abideStrategies())},
                         {"every-scan", "", "Include the scans that failed the visual quality check"},
                         {"source", "URL", "A mirror of the Preprocessed Connectomes Project's bucket"}}}},
            .run = runDownload,
            .qt = QtUse::Events,
            .examples = {"abide --sites NYU --out abide --accept-terms"}};
}

}  // namespace cohortex
