#include "app/help/manual.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kHelpWidth = 100;
constexpr std::size_t kWidestTerm = 30;

std::string termOf(const ManualEntry& entry) {
    return fmt::format("  {}{}{}", entry.name, entry.value.empty() ? "" : " ", entry.value);
}

/// The text in lines that start at column `indent`, with the term before the first.
std::string hanging(std::string line, const std::string& text, std::size_t indent) {
    std::string result;
    if (!line.empty() && line.size() + 2 > indent) {
        result = line + '\n';
        line.clear();
    }
    line.resize(indent, ' ');
    for (const std::string& word : splitText(text, ' ')) {
        if (line.size() > indent && line.size() + word.size() >= kHelpWidth) {
            result += line + '\n';
            line.assign(indent, ' ');
        }
        line += line.size() > indent ? " " + word : word;
    }
    return result + line + '\n';
}

std::string replaced(const std::string& text, const QString& pattern, const QString& replacement) {
    return QString::fromStdString(text).replace(QRegularExpression(pattern), replacement).toStdString();
}

std::string forMarkdown(const std::string& text) {
    return replaced(text, R"(([\\|*<]))", R"(\\1)");
}

/// \& keeps a leading dot or quote from being read as a request.
std::string forRoff(const std::string& text) {
    return "\\&" + replaced(replaced(text, R"(\\)", R"(\e)"), "-", R"(\-)");
}

}  // namespace

std::string terminalText(const Manual& manual) {
    std::string text;
    for (const ManualSection& section : manual) {
        text += section.heading.empty() ? "" : fmt::format("\n{}:\n", section.heading);
        text += section.code.empty() ? "" : fmt::format("  {}\n", fmt::join(section.code, "\n  "));
        if (!section.text.empty()) {
            text += section.code.empty() ? "" : "\n";
            text += hanging("", section.text, 2);
        }
        std::size_t indent = 0;
        for (const ManualEntry& entry : section.entries) {
            indent = std::max(indent, std::min(termOf(entry).size() + 2, kWidestTerm));
        }
        for (const ManualEntry& entry : section.entries) {
            text += hanging(termOf(entry), entry.text, indent);
        }
    }
    return std::string(trimmed(text));
}

std::string markdownText(const Manual& manual) {
    std::string text = "# Command and parameter reference\n\nGenerated from the code by "
                       "`packaging/run.sh help --format markdown > docs/reference.md`.\n";
    for (const ManualSection& section : manual) {
        text += section.heading.empty() ? "" : fmt::format("\n{} {}\n", section.nested ? "###" : "##", section.heading);
        text += section.code.empty() ? "" : fmt::format("\n```\n{}\n```\n", fmt::join(section.code, "\n"));
        text += section.text.empty() ? "" : fmt::format("\n{}\n", forMarkdown(section.text));
        text += section.entries.empty() ? "" : fmt::format("\n| {} | Meaning |\n|---|---|\n", section.entryKind);
        for (const ManualEntry& entry : section.entries) {
            text += fmt::format("| `{}` {}{}| {} |\n", entry.name, forMarkdown(entry.value),
                                entry.value.empty() ? "" : " ", forMarkdown(entry.text));
        }
    }
    return std::string(trimmed(text));
}

std::string manPageText(const Manual& manual) {
    std::string text = ".TH COHORTEX 1 \"\" \"Cohortex " COHORTEX_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                       ".SH NAME\ncohortex \\- similarity learning on brain networks\n";
    for (const ManualSection& section : manual) {
        if (!section.heading.empty()) {
            const QString heading = QString::fromStdString(section.heading);
            text += fmt::format(".{} {}\n", section.nested ? "SS" : "SH",
                                forRoff((section.nested ? heading : heading.toUpper()).toStdString()));
        }
        for (const std::string& line : section.code) {
            text += fmt::format(".PP\n\\fB{}\\fR\n", forRoff(line));
        }
        text += section.text.empty() ? "" : fmt::format(".PP\n{}\n", forRoff(section.text));
        for (const ManualEntry& entry : section.entries) {
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", forRoff(entry.name), forRoff(entry.value),
                                forRoff(entry.text));
        }
    }
    return text + ".SH SEE ALSO\nThe manual is in the window's Help menu, and in /usr/share/doc/cohortex.";
}

}  // namespace cohortex
