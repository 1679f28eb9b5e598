#include "app/command.h"
#include "app/help/manual.h"
#include "app/interrupts.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/platform.h"
#include "engine/core/platform_io.h"
#include "engine/core/workers.h"
#include "ui/figures/shipped_fonts.h"

#include <QApplication>
#include <algorithm>
#include <clocale>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <new>

namespace cohortex {
namespace {

constexpr int kFailedStatus = 1;
constexpr int kUsageStatus = 2;

/// Qt is shown the program's name alone, since it would take options such as --title for its own.
std::unique_ptr<QCoreApplication> startQt(QtUse use, char** argv) {
    static int count = 1;
    std::unique_ptr<QCoreApplication> application;
    if (use == QtUse::Painting) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        // Qt warns of what a desktop would have, such as a runtime folder, which drawing to files does not need.
        const QtMessageHandler usual =
            qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
                if (type != QtWarningMsg) {
                    printFailure(text.toStdString());
                }
            });
        application = std::make_unique<QApplication>(count, argv);
        useShippedFonts();
        qInstallMessageHandler(usual);
    } else if (use == QtUse::Events) {
        application = std::make_unique<QCoreApplication>(count, argv);
    }
    // Qt's application adopts the user's locale, in which C libraries might read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

void runSubcommand(const Command& command, const Arguments& arguments, char** argv) {
    limitThreads(arguments);
    const Interrupts interrupts;
    const auto application = startQt(command.qt, argv);
    const Workers workers;
    command.run(arguments, {interrupts.token(), showProgress});
    clearProgress();
}

/// A first word that names no command, option or file, and looks like no path, is a misspelt command.
bool startsWithCommand(const std::vector<std::string>& words) {
    if (words.empty() || words.front().starts_with('-')) {
        return false;
    }
    const std::string& word = words.front();
    const std::filesystem::path path = utf8Path(word);
    return std::ranges::count(commandTable(), word, &Command::name) > 0 ||
           (word.find('.') == std::string::npos && !path.has_parent_path() && !std::filesystem::exists(path));
}

void dispatch(const std::vector<std::string>& words, char** argv) {
    const bool named = startsWithCommand(words);
    const Command command = named ? findCommand(words.front()) : windowCommand();
    const Arguments arguments = parseArguments(command, {words.begin() + (named ? 1 : 0), words.end()});
    if (arguments.has("help")) {
        printLine(terminalText(named ? commandManual(command) : programManual()));
    } else if (arguments.has("version")) {
        printLine("cohortex " COHORTEX_VERSION);
    } else if (named) {
        runSubcommand(command, arguments, argv);
    } else {
        command.run(arguments, {});
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw Error("Cannot write to standard output.");
    }
}

int failWith(int status, std::string_view message) {
    printFailure(message);
    alertWithoutConsole(message);
    return status;
}

}  // namespace
}  // namespace cohortex

int main(int argc, char** argv) {
    using namespace cohortex;
    keepFreedMemory();
    prepareConsole();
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
