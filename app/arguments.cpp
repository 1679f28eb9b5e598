#include "app/command.h"
#include "engine/core/text.h"

#include <QCommandLineParser>
#include <algorithm>
#include <charconv>

namespace cohortex {
namespace {

std::vector<Option> acceptedOptions(const Command& command) {
    std::vector<Option> options{{"help"}, {"h"}, {"version"}};
    for (const OptionGroup& group : command.groups) {
        options.insert(options.end(), group.options.begin(), group.options.end());
    }
    return options;
}

[[noreturn]] void refuseUnknownOption(const std::string& name, const std::vector<Option>& options) {
    std::vector<std::string> names;
    for (const Option& option : options) {
        if (option.name.size() > 1) {
            names.push_back(option.name);
        }
    }
    throw UsageError("There is no option --{}. Did you mean --{}?", name, nearestWord(name, names));
}

std::vector<std::string> valuesOf(const Option& option, const QCommandLineParser& parser) {
    std::vector<std::string> values;
    if (option.valueName.empty()) {
        return values;
    }
    for (const QString& value : parser.values(QString::fromStdString(option.name))) {
        // Qt takes whatever follows as the value, so `--out --seed 2` would write to a folder named "--seed".
        if (value.startsWith("--")) {
            throw UsageError("--{} needs a value ({}), but {} follows it.", option.name, option.valueName,
                             value.toStdString());
        }
        values.push_back(value.toStdString());
    }
    if (!option.repeatable && std::ranges::count(values, values.front()) != std::ssize(values)) {
        throw UsageError("--{} is given more than once, with different values. Keep one.", option.name);
    }
    return values;
}

}  // namespace

const std::string& Arguments::positional(std::size_t index, const std::string& what) const {
    if (index >= positionals.size()) {
        throw UsageError("{} is missing.", what);
    }
    return positionals[index];
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
    const auto values = all(name);
    return values.empty() ? fallback : values.back();
}

std::string Arguments::required(const std::string& name) const {
    std::string value = text(name);
    if (value.empty()) {
        throw UsageError("--{} is required.", name);
    }
    return value;
}

std::optional<double> Arguments::real(const std::string& name, double minimum, double maximum) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto value = parseNumber(text(name));
    if (!value || *value < minimum || *value > maximum) {
        throw UsageError("--{} takes a number from {} to {}, not '{}'.", name, minimum, maximum, text(name));
    }
    return value;
}

std::optional<long long> Arguments::integer(const std::string& name, long long minimum, long long maximum) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const std::string digits = text(name);
    long long value = 0;
    const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (status != std::errc() || end != digits.data() + digits.size() || value < minimum || value > maximum) {
        throw UsageError("--{} takes a whole number from {} to {}, not '{}'.", name, minimum, maximum, digits);
    }
    return value;
}

Arguments parseArguments(const Command& command, const std::vector<std::string>& words) {
    const std::vector<Option> options = acceptedOptions(command);
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    for (const Option& option : options) {
        parser.addOption({QString::fromStdString(option.name), QString(), QString::fromStdString(option.valueName)});
    }
    QStringList line{"cohortex"};
    for (const std::string& word : words) {
        line.append(QString::fromStdString(word));
    }
    const bool parsed = parser.parse(line);
    if (parser.isSet("help") || parser.isSet("h")) {
        return {{}, {{"help", {}}}};
    }
    if (const QStringList unknown = parser.unknownOptionNames(); !unknown.isEmpty()) {
        refuseUnknownOption(unknown.front().toStdString(), options);
    }
    if (!parsed) {
        throw UsageError("{}", parser.errorText().toStdString());
    }

    Arguments arguments;
    for (const Option& option : options) {
        if (parser.isSet(QString::fromStdString(option.name))) {
            arguments.options[option.name] = valuesOf(option, parser);
        }
    }
    for (const QString& word : parser.positionalArguments()) {
        if (std::ssize(arguments.positionals) == command.maxPositionals) {
            throw UsageError("'{}' is one argument too many. Put quotes around a pattern, or a name with spaces.",
                             word.toStdString());
        }
        arguments.positionals.push_back(word.toStdString());
    }
    return arguments;
}

}  // namespace cohortex
