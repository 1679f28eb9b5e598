#include "engine/import/files/path_fields.h"

#include "engine/cohort/columns.h"
#include "engine/core/parallel_lists.h"
#include "engine/core/platform.h"
#include "engine/import/files/discovery.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"

#include <QRegularExpression>

#include <set>

namespace cohortex {
namespace {

/// Stands for the ID, so that IDs of any shape line up.
constexpr const char* kIdMark = "\x01";

std::vector<Texts> tokensOfEach(const Texts& texts, const QRegularExpression& token) {
    return convertInParallel(texts, [&](const std::string& text) {
        Texts tokens;
        for (const auto& match : token.globalMatch(QString::fromStdString(text))) {
            tokens.push_back(match.captured().toStdString());
        }
        return tokens;
    });
}

/// Equal for tokens that can stand in one field: words with a digit, words without one, or one separator.
std::string shapeOfToken(const std::string& token) {
    if (token.size() == 1 && !isWordLetter(token.front())) {
        return token;
    }
    return token.find_first_of("0123456789") == std::string::npos ? "a" : "0";
}

bool varies(const Texts& values) {
    return std::ranges::count(values, values.front()) < std::ssize(values);
}

/// A field for each place in the rows. Rows of different lengths are lined up from both ends, and what is left in the
/// middle is one field that some lack.
PathFields linedUp(std::vector<Texts> rows) {
    PathFields head;
    PathFields tail;
    const auto takeWhile = [&](bool front, const auto& keyOf) {
        const auto end = [front](const Texts& row) { return front ? row.front() : row.back(); };
        const auto agrees = [&](const Texts& row) { return !row.empty() && keyOf(end(row)) == keyOf(end(rows[0])); };
        while (!rows.front().empty() && std::ranges::all_of(rows, agrees)) {
            (front ? head : tail).push_back({convertAll(rows, end)});
            std::ranges::for_each(rows, [front](Texts& row) { row.erase(front ? row.begin() : row.end() - 1); });
        }
    };
    takeWhile(false, std::identity());
    if (std::ranges::count(rows, rows.front().size(), &Texts::size) == std::ssize(rows)) {
        takeWhile(true, [](const std::string& token) { return isWordLetter(token.front()) ? "" : token; });
    }
    takeWhile(true, shapeOfToken);
    takeWhile(false, shapeOfToken);
    PathField rest{
        convertAll(rows, [](const Texts& row) { return std::accumulate(row.begin(), row.end(), std::string()); })};
    if (const std::string first = std::ranges::max(rest.values).substr(0, 1); !first.empty()) {
        const auto led = [&](const std::string& value) {
            return value.empty() || (value.size() > 1 && value.starts_with(first));
        };
        if (!isWordLetter(first.front()) && first != kIdMark && std::ranges::all_of(rest.values, led)) {
            rest.before = first;
            std::ranges::for_each(rest.values, [](std::string& value) { value.erase(0, 1); });
        }
        head.push_back(std::move(rest));
    }
    head.insert(head.end(), tail.rbegin(), tail.rend());
    return head;
}

/// A word is cut into its letters and its numbers only if that shows a field of few values, as in "CON02T1".
PathFields cutWords(const Texts& names) {
    static const QRegularExpression word(
        QString::fromStdString(labelledWordPattern() + '|' + datePattern() + R"(|(?:sub-)?[\p{L}\p{M}\d]+|.)"),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression run(R"([\p{L}\p{M}]+|\d+|.)");
    PathFields fields;
    for (PathField& field : linedUp(tokensOfEach(names, word))) {
        const bool whole = !varies(field.values) || formFewSets(field.values) || contains(field.values, "") ||
                           withoutLabelledWords(field.values.front()).empty() || isDate(field.values.front());
        const PathFields runs = whole ? PathFields() : linedUp(tokensOfEach(field.values, run));
        if (std::ranges::any_of(runs, formFewSets, &PathField::values)) {
            append(fields, runs);
        } else {
            fields.push_back(std::move(field));
        }
    }
    return fields;
}

/// Of a file or a folder. A folder whose words all vary together is one field, as "Group_1_XLS" is.
PathFields cutName(Texts names, bool folder) {
    const bool files =
        std::ranges::all_of(names, [](const std::string& name) { return isReadableFile(utf8Path(name)); });
    Texts endings(names.size());
    for (std::size_t scan = 0; scan < names.size() && files; ++scan) {
        const std::size_t dot = names[scan].size() - fileEnding(utf8Path(names[scan])).size();
        endings[scan] = names[scan].substr(dot + 1);
        names[scan].resize(dot);
    }
    PathFields fields = cutWords(names);
    const auto inStep = [order = numbered(names)](const PathField& field) {
        return field.values.front() != kIdMark && (!varies(field.values) || numbered(field.values) == order);
    };
    if (folder && varies(names) && 2 * distinctCount(names) <= std::ssize(names) &&
        std::ranges::all_of(fields, inStep)) {
        fields = {{.values = names, .wholeFolder = true}};
    }
    if (files) {
        append(fields, {{Texts(names.size(), ".")}, {endings}});
    }
    return fields;
}

}  // namespace

PathFields cutPaths(const Texts& paths, const std::vector<IdPlace>& ids) {
    static const QRegularExpression component("[^/]+|/");
    Texts folders;
    Texts names;
    Texts people;
    for (std::size_t scan = 0; scan < paths.size(); ++scan) {
        std::string path = paths[scan];
        if (!ids.empty()) {
            people.push_back(path.substr(ids[scan].begin, ids[scan].length));
            path.replace(ids[scan].begin, ids[scan].length, kIdMark);
        }
        folders.push_back(path.substr(0, path.rfind('/') + 1));
        names.push_back(path.substr(folders.back().size()));
    }
    PathFields parts;
    for (PathField& folder : linedUp(tokensOfEach(folders, component))) {
        folder.wholeFolder = true;
        append(parts, contains(folder.values, "") ? PathFields{folder} : cutName(folder.values, true));
    }
    append(parts, cutName(names, false));
    PathFields fields;
    for (const PathField& part : parts) {
        const bool id = !varies(part.values) && part.values.front() == kIdMark;
        for (PathField& field : id ? cutWords(people) : PathFields{part}) {
            field.role = id ? FieldRole::Person : FieldRole::Unexplained;
            field.role = varies(field.values) ? field.role : FieldRole::Fixed;
            for (std::size_t scan = 0; scan < people.size(); ++scan) {
                // IDs that lie at different places in the paths did not line up.
                if (const std::size_t at = field.values[scan].find(kIdMark); at != std::string::npos) {
                    field.values[scan].replace(at, 1, people[scan]);
                }
            }
            fields.push_back(std::move(field));
        }
    }
    return fields;
}

Texts distinctValues(const Texts& values) {
    const std::set all(values.begin(), values.end());
    Texts distinct(all.begin(), all.end());
    std::ranges::sort(distinct, naturalLess);
    return distinct;
}

bool formFewSets(const Texts& values) {
    const std::size_t sets = std::set(values.begin(), values.end()).size();
    return sets > 1 && 2 * sets <= values.size() && sets * sets <= 2 * values.size();
}

bool followsFrom(const Texts& values, const Texts& keys) {
    std::map<std::string, std::string> known;
    return std::ranges::all_of(indicesBelow(std::ssize(values)), [&](int scan) {
        return known.try_emplace(keys[scan], values[scan]).first->second == values[scan];
    });
}

Texts joinedValues(const PathFields& fields, std::size_t count, const std::function<bool(const PathField&)>& chosen) {
    Texts names(count);
    for (std::size_t scan = 0; scan < count; ++scan) {
        std::string& name = names[scan];
        std::string gap;
        for (const PathField& field : fields) {
            const std::string& value = field.values[scan];
            if (value.empty()) {
                continue;
            }
            if (field.role == FieldRole::Fixed) {
                gap += value;
            } else if (!chosen(field)) {
                gap += '/';
            } else {
                // A folder and the file in it may both have the name.
                if (gap.find('/') == std::string::npos) {
                    name.append(name.empty() ? "" : gap + field.before).append(value);
                } else if (name != value) {
                    name.append(name.empty() ? "" : "_").append(value);
                }
                gap.clear();
            }
        }
    }
    return names;
}

}  // namespace cohortex
