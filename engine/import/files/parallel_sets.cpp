#include "engine/import/files/parallel_sets.h"

#include "engine/cohort/columns.h"
#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// Where one file lies.
struct FilePlace {
    std::filesystem::path file;
    Texts folders;
    std::string word;    ///< What its name begins with, if that may be a measure's name and not part of an ID.
    std::string person;  ///< The first word with a number after that, in one spelling.
    std::string number;  ///< That word without its first letters.
};

FilePlace placeOfFile(const std::filesystem::path& file, const std::filesystem::path& root) {
    static const QRegularExpression parts(
        R"(^(?:(?!sub[_-])([a-z]+(?:\d{2,4}(?=[_.-]\D*\d))?[_.-]))?(?:sub[_-]?(?=\d))?(\D*?)0*(\d[^_.]*))",
        QRegularExpression::CaseInsensitiveOption);
    FilePlace place{file};
    for (const auto& folder : file.parent_path().lexically_relative(root)) {
        if (folder != ".") {
            place.folders.push_back(utf8(folder));
        }
    }
    const auto match = parts.match(QString::fromStdString(fileStem(file)));
    place.word = match.captured(1).toStdString();
    place.person = match.hasMatch() ? (match.captured(2) + match.captured(3)).toStdString() : fileStem(file);
    const bool partOfId = match.capturedLength(2) == 0 || place.word.find_first_of("0123456789") != std::string::npos;
    if (partOfId && !namesMeasure(place.word)) {
        place.person = std::exchange(place.word, {}) + place.person;
    }
    place.number = match.hasMatch() ? match.captured(3).toStdString() : place.person;
    place.person =
        namesMeasure(match.captured(2).toStdString()) && !place.folders.empty() ? place.number : place.person;
    return place;
}

bool namesNumberedVisitOrPerson(const std::string& name) {
    static const QRegularExpression person(R"(^(?:sub-|(?:sub|subj|subject)[_ -]?\d))",
                                           QRegularExpression::CaseInsensitiveOption);
    return countsVisit(name) || QString::fromStdString(name).contains(person);
}

Texts namesOfParts(const std::map<std::string, FileSet>& parts) {
    Texts names;
    names.reserve(parts.size());
    for (const auto& [name, part] : parts) {
        names.push_back(name);
    }
    return names;
}

/// The files by their folder at a depth, or by their first word at depth -1; nothing unless most people recur in these.
std::map<std::string, FileSet> recurringParts(const std::vector<FilePlace>& places, int depth) {
    std::map<std::string, FileSet> parts;
    std::map<std::string, std::set<std::string>> partsOfPerson;
    const auto partOf = [&](const FilePlace& place) {
        return depth < 0 ? place.word : depth < std::ssize(place.folders) ? place.folders[depth] : "";
    };
    for (const FilePlace& place : places) {
        parts[partOf(place)].files.push_back(place.file);
    }
    const Texts names = namesOfParts(parts);
    if (parts.size() < 2 || parts.contains("") || std::ranges::any_of(names, namesNumberedVisitOrPerson) ||
        areGroupNames(names)) {
        return {};
    }
    const bool ofMeasures = std::ranges::any_of(names, namesMeasure);
    for (const FilePlace& place : places) {
        // Each measure's files may be named in its own way.
        std::string person = ofMeasures ? place.number : place.person;
        for (int level = 0; level < std::ssize(place.folders); ++level) {
            person += level == depth ? "" : '/' + place.folders[level];
        }
        partsOfPerson[person].insert(partOf(place));
    }
    const auto recurring = std::ranges::count_if(partsOfPerson, [](const auto& one) { return one.second.size() > 1; });
    const bool measures =
        recurring >= 3 && 4 * recurring >= std::ssize(partsOfPerson) && partsOfPerson.size() > parts.size();
    return measures ? parts : std::map<std::string, FileSet>();
}

}  // namespace

std::string sharedFolders(const FileSet& set, const std::filesystem::path& root) {
    Texts shared = placeOfFile(set.files.front(), root).folders;
    for (const auto& file : set.files) {
        const Texts folders = placeOfFile(file, root).folders;
        shared.resize(std::min(shared.size(), folders.size()));
        for (std::size_t depth = 0; depth < shared.size(); ++depth) {
            shared[depth] = shared[depth] == folders[depth] ? shared[depth] : "*";
        }
    }
    std::string pattern;
    for (const std::string& folder : shared) {
        pattern += folder + '/';
    }
    return pattern;
}

std::vector<FileSet> parallelSets(const FileSet& set, const std::filesystem::path& root) {
    const auto places = convertAll(set.files, [&](const auto& file) { return placeOfFile(file, root); });
    const auto deepest = std::ssize(
        std::ranges::max_element(places, {}, [](const FilePlace& place) { return place.folders.size(); })->folders);
    for (int depth = -1; depth < deepest; ++depth) {
        std::vector<FileSet> sets;
        auto parts = recurringParts(places, depth);
        if (depth >= 0 && !parts.empty() && std::ranges::all_of(namesOfParts(parts), namesVisit)) {
            sets.emplace_back(set).joinsVisits = true;
            sets.back().glob = sharedFolders(set, root) + sortIntoSets(set.files, true).front().glob;
        }
        for (auto& [name, part] : parts) {
            const std::string names = sortIntoSets(part.files, true).front().glob;
            part.glob = sharedFolders(part, root) + (depth < 0 && names.starts_with('*') ? name : "") + names;
            part.measure = name + '/' + set.measure;
            part.preference = set.preference;
            std::ranges::move(parallelSets(part, root), std::back_inserter(sets));
        }
        if (!sets.empty()) {
            return sets;
        }
    }
    return {set};
}

}  // namespace cohortex
