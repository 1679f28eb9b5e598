#include "app/command.h"
#include "app/help_text.h"
#include "app/interrupts.h"
#include "app/terminal.h"
#include "engine/core/text.h"

#include <QApplication>
#include <clocale>
#include <cstdio>
#include <memory>
#include <new>

namespace cohortex {
namespace {

constexpr int kFailedStatus = 1;
constexpr int kUsageStatus = 2;

/// Qt is shown the program's name alone, since it would take options such as --title for its own.
std::unique_ptr<QCoreApplication> startQt(bool draws, char** argv) {
    static int count = 1;
    std::unique_ptr<QCoreApplication> application;
    if (draws) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        application = std::make_unique<QApplication>(count, argv);
    } else {
        application = std::make_unique<QCoreApplication>(count, argv);
    }
    // Qt has just adopted the user's locale, in which C libraries might read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

void runSubcommand(const Command& command, const Arguments& arguments, char** argv) {
    const Interrupts interrupts;
    const auto application = startQt(command.draws, argv);
    command.run(arguments, {interrupts.token(), showProgress});
    clearProgress();
}

void dispatch(std::vector<std::string> words, char** argv) {
    if (words.empty() || words.front().starts_with('-')) {
        printLine(words == std::vector<std::string>{"--version"} ? "cohortex " COHORTEX_VERSION : programHelp());
        return;
    }
    const Command& command = findCommand(words.front());
    words.erase(words.begin());
    const Arguments arguments = parseArguments(command, words);
    if (arguments.has("help")) {
        printLine(trimmed(commandHelp(command)));
    } else if (arguments.has("version")) {
        printLine("cohortex " COHORTEX_VERSION);
    } else {
        runSubcommand(command, arguments, argv);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw Error("Cannot write to standard output.");
    }
}

int failWith(int status, std::string_view message) {
    printFailure(message);
    return status;
}

}  // namespace
}  // namespace cohortex

int main(int argc, char** argv) {
    using namespace cohortex;
    try {
        dispatch({argv + 1, argv + argc}, argv);
        return 0;
    } catch (const Cancelled&) {
        return failWith(kInterruptedStatus, "Interrupted.");
    } catch (const UsageError& error) {
        return failWith(kUsageStatus, error.what());
    } catch (const std::bad_alloc&) {
        return failWith(kFailedStatus, "There is not enough memory for this job.");
    } catch (const std::exception& error) {
        return failWith(kFailedStatus, error.what());
    }
}
