#include "app/commands/commands.h"
#include "app/help_text.h"
#include "app/terminal.h"
#include "engine/core/text.h"

namespace cohortex {
namespace {

void runHelp(const Arguments& arguments, const Job& /*job*/) {
    const auto& topics = arguments.positionals;
    printLine(trimmed(topics.empty() ? programHelp() : commandHelp(findCommand(topics.front()))));
}

}  // namespace

Command helpCommand() {
    return {.name = "help", .usage = "[COMMAND]", .summary = "Describe a command.", .run = runHelp};
}

}  // namespace cohortex
