#include "engine/import/files/path_pattern.h"

#include "engine/core/error.h"

#include <array>
#include <fmt/format.h>

namespace cohortex {
namespace {

/// By FieldRole. Any other name is a column's.
constexpr std::array<std::string_view, 10> kRoleNames = {"",        "?",     "person", "visit", "run",
                                                         "measure", "group", "site",   "",      "ignore"};
constexpr std::string_view kPartOfPerson = "+person";

PathField namedField(std::string name) {
    PathField field{.partOfPerson = name.ends_with(kPartOfPerson)};
    name.resize(name.size() - (field.partOfPerson ? kPartOfPerson.size() : 0));
    const auto* const known = std::ranges::find(kRoleNames, name);
    field.role = name.empty() || known == kRoleNames.end() ? FieldRole::Column
                                                           : static_cast<FieldRole>(known - kRoleNames.begin());
    field.column = field.givesColumn() ? name : "";
    return field;
}

}  // namespace

PathPattern::PathPattern(const std::string& text) {
    static const QRegularExpression piece(R"(\[([^\[\]{}]*)\{([^{}]+)\}\]|\{([^{}]+)\}|\*|[^{}*\[]+|.)");
    const QString value = R"(([^/]+?(?!(?<=\d)\d|(?<=\p{L})\p{L})))";
    QString expression;
    for (const auto& match : piece.globalMatch(QString::fromStdString(text))) {
        if (match.hasCaptured(2)) {
            fields_.push_back(namedField(match.captured(2).toStdString()));
            fields_.back().before = match.captured(1).toStdString();
            expression += QString("(?:%1%2)?").arg(QRegularExpression::escape(match.captured(1)), value);
        } else if (match.hasCaptured(3)) {
            fields_.push_back(namedField(match.captured(3).toStdString()));
            expression += value;
        } else if (match.captured() == "{" || match.captured() == "}") {
            throw UsageError("--pattern takes named fields, as in '{{person}}_{{visit}}.csv', not '{}'.", text);
        } else {
            const bool any = match.captured() == "*";
            fields_.push_back({.role = any ? FieldRole::Ignored : FieldRole::Fixed});
            expression += QString("(%1)").arg(any ? "[^/]*?" : QRegularExpression::escape(match.captured()));
        }
    }
    if (!contains(convertAll(fields_, &PathField::role), FieldRole::Person)) {
        std::ranges::for_each(fields_, [](PathField& field) { field.partOfPerson = field.givesColumn(); });
    }
    if (std::ranges::none_of(fields_, [](const PathField& field) {
            return field.namesPerson() || field.role == FieldRole::Unexplained;
        })) {
        throw UsageError("--pattern needs a field that is the person, and '{}' has none.", text);
    }
    expression_.setPattern(QRegularExpression::anchoredPattern(expression));
}

bool PathPattern::matches(const std::string& path) const {
    return expression_.match(QString::fromStdString(path)).hasMatch();
}

bool PathPattern::mayMatchWithin(const std::string& file) const {
    return expression_.match(QString::fromStdString(file + '/'), 0, QRegularExpression::PartialPreferFirstMatch)
        .hasPartialMatch();
}

PathFields PathPattern::fieldsOf(const Texts& paths) const {
    PathFields fields = fields_;
    for (const std::string& path : paths) {
        const auto match = expression_.match(QString::fromStdString(path));
        for (int field = 0; field < std::ssize(fields); ++field) {
            fields[field].values.push_back(match.captured(field + 1).toStdString());
        }
    }
    return fields;
}

PathFields fieldsOfPatterns(Texts paths, const Texts& texts) {
    PathFields fields;
    for (const std::string& text : texts) {
        const PathPattern pattern(text);
        append(fields, pattern.fieldsOf(paths));
        std::ranges::replace_if(paths, [&](const std::string& path) { return pattern.matches(path); }, std::string());
    }
    return fields;
}

std::string patternText(const PathFields& fields) {
    std::string text;
    static const QRegularExpression piece(R"(\d+|\p{L}+)");
    for (const PathField* previous = nullptr; const PathField& field : fields) {
        // A field takes one word or number when another follows at once, so "P01" in "P01b" needs two.
        if (previous && previous->role == FieldRole::Person && field.role != FieldRole::Fixed && field.before.empty()) {
            for (auto pieces = QString::fromStdString(previous->values.front()).split(piece).size() - 1; pieces > 1;
                 --pieces) {
                text += "{person}";
            }
        }
        previous = &field;
        const std::string name = fmt::format(
            "{{{}{}}}", field.role == FieldRole::Column ? field.column : kRoleNames.at(static_cast<int>(field.role)),
            field.partOfPerson ? kPartOfPerson : "");
        if (field.role == FieldRole::Fixed) {
            text += field.values.front();
        } else {
            text += contains(field.values, "") ? fmt::format("[{}{}]", field.before, name) : field.before + name;
        }
    }
    // The parts of one name need no fields of their own, unless another field follows at once.
    static const QRegularExpression parts(R"((?:\{person\}|\[\{person\}\]){2,}+(?![\[{]))");
    return QString::fromStdString(text).replace(parts, "{person}").toStdString();
}

}  // namespace cohortex
