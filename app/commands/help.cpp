#include "app/commands/commands.h"
#include "app/help/manual.h"
#include "app/terminal.h"

namespace cohortex {
namespace {

Manual manualOn(const std::string& topic) {
    if (topic == "methods") {
        return methodManual();
    }
    if (topic == "parameters") {
        return parameterManual();
    }
    return commandManual(topic == "window" ? windowCommand() : findCommand(topic));
}

void runHelp(const Arguments& arguments, const Job& /*job*/) {
    const std::string format = arguments.text("format");
    if (format.empty()) {
        printLine(terminalText(arguments.positionals.empty() ? programManual() : manualOn(arguments.positionals[0])));
    } else if (format == "markdown") {
        printLine(markdownText(referenceManual()));
    } else if (format == "man") {
        printLine(manPageText(referenceManual()));
    } else {
        throw UsageError("--format takes markdown or man, not '{}'.", format);
    }
}

}  // namespace

Command helpCommand() {
    return {.name = "help",
            .usage = "[COMMAND | window | methods | parameters]",
            .summary = "Describe a command, the window's options, the methods or the parameters.",
            .groups = {{"Options", {{"format", "markdown|man", "Print the whole reference in that format."}}}},
            .run = runHelp,
            .examples = {"parameters"}};
}

}  // namespace cohortex
