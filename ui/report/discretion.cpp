#include "ui/report/discretion.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/import_options.h"

#include <QRegularExpression>
#include <algorithm>
#include <cctype>
#include <filesystem>

namespace cohortex {
namespace {

bool isWordEdge(const std::string& text, std::size_t position) {
    const auto inWord = [&](std::size_t index) { return std::isalnum(static_cast<unsigned char>(text[index])) != 0; };
    return position == 0 || position == text.size() || !inWord(position - 1) || !inWord(position);
}

bool looksLikePath(const std::string& text) {
    static const QRegularExpression kPath(R"((^|[\s'"(])(~|\.+|\w:)?[/\\]\S|\S[/\\]\S+[/\\]|\w\.(1D|[a-zA-Z]{2,5})\b)");
    return kPath.match(QString::fromStdString(text)).hasMatch();
}

}  // namespace

Discretion::Discretion(const Roster& roster, bool identify) : identify_(identify) {
    for (const std::string& id : roster.ids) {
        addName(id);
    }
    for (const Exclusion& exclusion : roster.excluded) {
        addName(exclusion.name);
    }
    for (const InputFile& input : roster.inputs) {
        addName(fileName(utf8Path(input.path)));
    }
}

void Discretion::addName(const std::string& name) {
    names_.insert(lowered(name));
    longestName_ = std::max(longestName_, name.size());
    // A table may spell sub-0050772 as 50772.
    static const QRegularExpression kSerial(R"(0*([1-9]\d{3,}))");
    for (const QRegularExpressionMatch& serial : kSerial.globalMatch(QString::fromStdString(name))) {
        names_.insert({serial.captured(0).toStdString(), serial.captured(1).toStdString()});
    }
}

bool Discretion::namesSomeone(const std::string& text) const {
    const std::string lower = lowered(text);
    for (std::size_t start = 0; start < lower.size(); ++start) {
        const std::size_t limit = isWordEdge(lower, start) ? std::min(lower.size(), start + longestName_) : start;
        for (std::size_t end = start + 1; end <= limit; ++end) {
            if (isWordEdge(lower, end) && names_.contains(lower.substr(start, end - start))) {
                return true;
            }
        }
    }
    return false;
}

std::string Discretion::note(const std::string& text) const {
    const auto harmless = [this](const std::string& part) { return !namesSomeone(part) && !looksLikePath(part); };
    if (identify_ || harmless(text)) {
        return text;
    }
    const std::string statement = text.substr(0, text.find(": "));
    return harmless(statement) ? statement + ": (names left out)" : "";
}

std::string Discretion::optionValue(const std::string& option, const std::string& value) const {
    if (option == "--exclude") {
        return "IDS";
    }
    if (option == "--glob" && (namesSomeone(value) || value.find('/') != std::string::npos)) {
        return "PATTERN";
    }
    if (const std::size_t values = value.find('=') + 1; option == "--where" && namesSomeone(value.substr(values))) {
        return value.substr(0, values) + "VALUES";
    }
    const auto& table = importOptionTable();
    const auto known = std::ranges::find(table, option.substr(2), &ImportOption::name);
    const bool file = known != table.end() && known->valueName.find("FILE") != std::string::npos;
    return file && std::ranges::count(builtInAtlasNames(), value) == 0 ? "FILE" : value;
}

std::vector<std::string> Discretion::command(const std::vector<std::string>& words) const {
    if (identify_) {
        return words;
    }
    std::vector<std::string> shown;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0 && words[index - 1] == "--exclude" && std::ranges::count(shown, "--exclude") > 1) {
            shown.pop_back();
        } else if (index > 0 && words[index - 1].starts_with("--")) {
            shown.push_back(optionValue(words[index - 1], words[index]));
        } else {
            shown.push_back(index == 0 || words[index].starts_with("--") ? words[index] : "COHORT");
        }
    }
    return shown;
}

}  // namespace cohortex
