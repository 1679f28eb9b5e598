#include "app/cohort_options.h"
#include "app/command.h"
#include "app/terminal.h"
#include "ui/shell/run_window.h"

#include <QGuiApplication>
#include <cstdlib>
#include <filesystem>

namespace cohortex {
namespace {

QtMessageHandler usualHandler = nullptr;

/// Qt aborts if it cannot reach a display, after several lines about plugins. This says it in one message.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    static std::string firstWarning;
    if (QGuiApplication::primaryScreen() != nullptr) {
        usualHandler(type, context, message);
    } else if (type == QtFatalMsg) {
        printFailure(fmt::format("The window cannot open, because there is no display (Qt: {}). Use a desktop or "
                                 "`ssh -X`, or else a command, which needs none: see cohortex --help.",
                                 firstWarning.empty() ? message.simplified().toStdString() : firstWarning));
        std::_Exit(EXIT_FAILURE);
    } else if (type == QtWarningMsg && firstWarning.empty()) {
        firstWarning = message.simplified().toStdString();
    }
}

void openWindow(const Arguments& arguments, const Job& /*job*/) {
    Recipe recipe = recipeFrom(arguments);
    if (!arguments.positionals.empty()) {
        recipe.source.path = utf8Path(arguments.positionals.front());
        if (!std::filesystem::exists(recipe.source.path)) {
            throw Error("There is no file or folder {}.", arguments.positionals.front());
        }
    }
    usualHandler = qInstallMessageHandler(explainMissingDisplay);
    if (const int status = runWindow(recipe == Recipe() ? std::nullopt : std::optional(recipe)); status != 0) {
        throw Error("The window closed with status {}.", status);
    }
}

}  // namespace

Command windowCommand() {
    return {.usage = "[PROJECT | COHORT]",
            .summary = "Open the window, with a project, a result folder or a cohort if one is named.",
            .groups = {cohortOptions()},
            .run = openWindow,
            .examples = {"--demo", "study.cohortex"}};
}

}  // namespace cohortex
