#include "engine/import/files/discovery.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/path_pattern.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/thresholds.h"
#include "engine/io/array_file.h"
#include "engine/io/files.h"
#include "engine/io/run_file.h"
#include "engine/io/text/delimited_text.h"
#include "engine/io/text/edge_list.h"
#include "engine/io/volume_file.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListedFiles = 40 * kMaxSubjects;

bool isHidden(const fs::path& path) {
    const std::string name = fileName(path);
    return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX";
}

std::vector<fs::path> listFiles(const fs::path& folder, bool recursive, const Job& job) {
    std::vector<fs::path> files;
    std::set<fs::path> linked;
    std::error_code failure;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink, failure);
    for (fs::path last = folder; entry != fs::end(entry) || failure; entry.increment(failure)) {
        job.throwIfCancelled();
        if (failure && recursive) {
            throw Error("Cannot list the folder {}: {}.", utf8(last), failure.message());
        }
        if (failure) {
            break;
        }
        last = entry->path();
        std::error_code broken;  // A link to nothing is listed, so that reading it names the cause.
        if (const bool regular = entry->is_regular_file(broken); regular || !entry->is_directory(broken)) {
            if (!isHidden(last) && (regular || !entry->is_other(broken))) {
                files.push_back(last);
            }
            entry.disable_recursion_pending();  // Or Windows is asked for its type again.
        } else if (!recursive || isHidden(last) || fs::exists(last / kRunFile, broken) ||
                   (entry->is_symlink() && (utf8(fs::canonical(folder)).starts_with(utf8(fs::canonical(last))) ||
                                            !linked.insert(fs::canonical(last)).second))) {
            entry.disable_recursion_pending();
        }
        if (files.size() > kMostListedFiles) {
            throw Error("{} holds over {} files. Choose the folder of one cohort.", utf8(folder), kMostListedFiles);
        }
    }
    for (const fs::path& written : filesOfRun(folder)) {
        std::erase_if(files, [&](const fs::path& file) { return file == written || file == folder / kRunFile; });
    }
    // The paths are not made anew from their text, since on Windows //server is another root than \\server.
    const Texts names = convertAll(files, [](const fs::path& file) { return utf8(file); });
    std::vector<int> order = indicesBelow(std::ssize(files));
    std::ranges::sort(order, naturalLess, [&](int file) -> std::string_view { return names[file]; });
    return itemsAt(files, order);
}

/// Parts files into those named like several others but for their numbers, and the odd ones.
std::pair<std::vector<fs::path>, std::vector<fs::path>> seriesAndOddFiles(const std::vector<fs::path>& files) {
    const auto pattern = [](const fs::path& file) {
        std::string name = fileName(file);
        std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
        return name;
    };
    std::map<std::string, int> counts;
    for (const auto& file : files) {
        ++counts[pattern(file)];
    }
    std::pair<std::vector<fs::path>, std::vector<fs::path>> parts;
    for (const auto& file : files) {
        (counts[pattern(file)] > 2 || pipelineSet(file, false) ? parts.first : parts.second).push_back(file);
    }
    return parts;
}

bool hasSideFileName(const fs::path& file) {
    static const QRegularExpression name(
        "participant|phenotyp|demograph|design|label|names|coord|xyz|^cog|centroid|"
        R"(readme|subject_?ids|^(?:sub|subj|subject|id)s?_?(?:ids|list|order)|(?:^|_)ids\.|^(?:atlas|regions|nodes|subjects|table)|dseg|\.node$)",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromStdString(fileName(file)).contains(name);
}

/// Whether a row from the middle of a text file is nearly all numbers.
bool holdsNumbers(const fs::path& file, bool amongScans) {
    const int fewest = amongScans ? 5 : 3;
    try {
        const DelimitedText text(file, readFile(file));
        if (readEdgeList(text, false)) {
            return true;
        }
        const std::vector<std::string> cells = text.cells(text.rows()[text.rows().size() / 2]);
        const auto numbers =
            std::ranges::count_if(cells, [](const auto& cell) { return cellNumber(cell).has_value(); });
        // A row of a scan begins with at most one name; one of a subject table has words after its ID.
        const auto isWord = [](const std::string& cell) { return !cellNumber(cell); };
        return numbers >= fewest && std::ssize(cells) - numbers <= 1 + numbers / 3 &&
               !(amongScans && std::any_of(cells.begin() + 1, cells.end(), isWord));
    } catch (const Error&) {
        return true;  // If it is a damaged scan, reading it names the cause.
    }
}

/// Sorts the odd files into scans and side files, by their likeness to the series and then by their contents.
void sortOddFiles(const std::vector<fs::path>& odd, std::vector<fs::path>& scans, std::vector<fs::path>& sideFiles) {
    std::vector<std::string> names;
    std::set<std::string> endings;
    std::set<fs::path> folders;
    for (const auto& file : scans) {
        names.push_back(fileName(file));
        endings.insert(fileEnding(file));
        folders.insert(file.parent_path());
    }
    const std::string suffix = names.empty() ? "" : names[0].substr(names[0].size() - sharedSuffixLength(names));
    const bool hasSeries = scans.size() > odd.size();
    const auto hasDigit = [](const std::string& name) { return name.find_first_of("0123456789") != std::string::npos; };
    for (const auto& file : odd) {
        const bool alike = suffix.size() > fileEnding(file).size() + 2 && utf8(file).ends_with(suffix);
        const bool apart = hasSeries && !endings.contains(fileEnding(file)) && !folders.contains(file.parent_path());
        // Among numbered scans, a file with no number may be a mean or an atlas, or a pilot's text beside the others.
        const bool unnumbered = hasSeries && hasDigit(names.front()) && !hasDigit(fileName(file));
        const bool mean = unnumbered && mentions(fileStem(file), "(?<![a-z])(mean|average|avg)(?![a-z])");
        const bool possible = !apart && !hasSideFileName(file) &&
                              (!unnumbered || (isTextFile(file) && folders.contains(file.parent_path())));
        const bool scan =
            alike || (possible && (!isTextFile(file) || odd.size() > kMostOddFiles || holdsNumbers(file, hasSeries)));
        (scan && !mean ? scans : sideFiles).push_back(file);
    }
}

std::vector<fs::path> nearbySideFiles(const fs::path& path, const Recipe& recipe, const Job& job) {
    std::set<fs::path> folders = {path.parent_path()};
    if (!recipe.source.table.empty()) {
        folders.insert(fs::absolute(recipe.source.table).lexically_normal().parent_path());
    }
    folders.erase(path);
    std::vector<fs::path> nearby;
    if (const auto list = hcpSubjectList(path); list && !folders.contains(list->parent_path())) {
        nearby.push_back(*list);
    }
    for (const fs::path& folder : folders) {
        for (const fs::path& file : seriesAndOddFiles(listFiles(folder, false, job)).second) {
            if (file != path && isTextFile(file) && hasSideFileName(file)) {
                nearby.push_back(file);
            }
        }
    }
    return nearby;
}

/// Whether an option names the file, which is then no scan.
bool isNamedByOption(const fs::path& file, const Recipe& recipe) {
    return std::ranges::any_of(std::array{recipe.source.table, utf8Path(recipe.source.atlas), recipe.source.regionNames,
                                          recipe.source.regionCoordinates},
                               [&](const fs::path& named) {
                                   std::error_code missing;
                                   return named.filename() == file.filename() && fs::equivalent(named, file, missing);
                               });
}

/// A pattern with a slash is for the path below the cohort's folder, and its stars cross slashes.
QRegularExpression globExpression(const std::string& glob) {
    const QString pattern = QString::fromStdString(glob).replace('/', QChar::ObjectReplacementCharacter);
    return QRegularExpression::fromWildcard(pattern);
}

QString globbedName(const fs::path& file, const fs::path& root, bool withFolders) {
    return QString::fromStdString(withFolders ? utf8(file.lexically_relative(root)) : fileName(file))
        .replace('/', QChar::ObjectReplacementCharacter);
}

/// The likeliest first. A pattern that was offered for one set gives that set, whatever else it matches.
std::vector<FileSet> setsOfScans(const std::vector<fs::path>& scans, const Recipe& recipe) {
    const std::string& glob = recipe.source.glob;
    if (!recipe.source.patterns.empty()) {
        return {{glob.empty() ? "*" : glob, scans}};
    }
    std::vector<FileSet> sets;
    for (const bool chosen : {false, true}) {
        if (chosen && glob.empty()) {
            break;
        }
        sets = sortIntoSets(scans, chosen);
        for (FileSet& set : sets) {
            set.glob.insert(0, glob.substr(0, glob.rfind('/') + 1));
        }
        if (const auto offered = std::ranges::find(sets, glob, &FileSet::glob); offered != sets.end()) {
            return {*offered};
        }
    }
    if (!glob.empty() && sets.size() > 1 && recipe.source.mismatch == Mismatch::Accept) {
        return {{glob, scans}};
    }
    return sets;
}

/// The files that a pattern matches; else those that may hold the scans that it matches.
void keepFilesOfPatterns(std::vector<fs::path>& files, const fs::path& root, const Texts& texts) {
    const auto patterns = convertAll(texts, [](const std::string& text) { return PathPattern(text); });
    for (const auto test : {&PathPattern::matches, &PathPattern::mayMatchWithin}) {
        std::vector<fs::path> kept = files;
        std::erase_if(kept, [&](const fs::path& file) {
            return std::ranges::none_of(patterns,
                                        [&](const PathPattern& one) { return (one.*test)(pathBelow(root, file)); });
        });
        if (!kept.empty()) {
            files = std::move(kept);
            return;
        }
    }
}

void searchFolder(Discovery& discovery, const Recipe& recipe, const Job& job) {
    const auto glob = globExpression(recipe.source.glob);
    const bool withFolders = recipe.source.glob.find('/') != std::string::npos;
    std::vector<fs::path> candidates;
    std::vector<fs::path> rest;
    discovery.files = listFiles(discovery.root, true, job);
    for (const fs::path& file : discovery.files) {
        const bool wanted = recipe.source.glob.empty() ? isReadableFile(file) && !isAncillaryFile(file)
                                                       : globbedName(file, discovery.root, withFolders).contains(glob);
        (wanted && !isNamedByOption(file, recipe) ? candidates : rest).push_back(file);
    }
    // A wide pattern such as '*.mat' also matches what a pipeline wrote beside the scans.
    if (!std::ranges::all_of(candidates, isAncillaryFile)) {
        std::erase_if(candidates, isAncillaryFile);
    }
    auto [scans, odd] = seriesAndOddFiles(candidates);
    sortOddFiles(odd, scans, discovery.sideFiles);
    std::ranges::copy_if(seriesAndOddFiles(rest).second, std::back_inserter(discovery.sideFiles),
                         [](const fs::path& file) { return isTextFile(file) || fileName(file) == "design.mat"; });
    if (scans.empty()) {
        throw recipe.source.glob.empty()
            ? Error(
                  "{} holds no matrices or time series. These endings are read: .csv, .tsv, .txt, .1D, .dat, .ssv, "
                  ".edge, .edgelist, .graphml, .netcc, .xlsx, .npy, .npz, .mat and .nii; --glob admits others as text.",
                  utf8(recipe.source.path))
            : Error("No scan in {} has a name that matches '{}'.", utf8(recipe.source.path), recipe.source.glob);
    }
    keepFilesOfPatterns(scans, discovery.root, recipe.source.patterns);
    discovery.sets = setsOfScans(scans, recipe);
}

}  // namespace

Discovery discoverFiles(const Recipe& recipe, const Job& job) {
    job.report("Looking for files", 0, 1);
    std::error_code failure;
    if (recipe.source.path.empty() || !fs::exists(recipe.source.path, failure)) {
        throw Error("Cannot open '{}': {}.", utf8(recipe.source.path),
                    failure ? failure.message() : "there is no such file or folder");
    }
    fs::path path = fs::absolute(recipe.source.path).lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    Discovery discovery{fs::is_directory(path) ? path : path.parent_path()};
    if (fs::is_directory(path)) {
        searchFolder(discovery, recipe, job);
    } else {
        discovery.sets = {{fileName(path), {path}}};
    }
    discovery.nearby = nearbySideFiles(path, recipe, job);
    return discovery;
}

Discovery discoverBeside(const std::vector<fs::path>& scans, const Recipe& recipe, const Job& job) {
    Discovery discovery{scans.front().parent_path()};
    for (const fs::path& scan : scans) {
        while (discovery.root.has_relative_path() && pathBelow(discovery.root, scan).starts_with("..")) {
            discovery.root = discovery.root.parent_path();
        }
    }
    discovery.nearby = nearbySideFiles(discovery.root / recipe.source.scanList.filename(), recipe, job);
    append(discovery.nearby, nearbySideFiles(discovery.root, recipe, job));
    return discovery;
}

std::vector<Ambiguity::Choice> choicesOfSets(const std::vector<FileSet>& sets, const fs::path& root) {
    std::vector<Ambiguity::Choice> choices;
    std::set<std::string> measures;
    for (const FileSet& set : sets) {
        if (set.files.size() >= kLeastRivalShare * sets.front().files.size() &&
            (set.measure.empty() || measures.insert(set.measure).second)) {
            choices.push_back(
                {set.glob, fmt::format("{} files, such as {}", set.files.size(), pathBelow(root, set.files.front()))});
        }
    }
    return choices;
}

const FileSet& chosenFileSet(const Discovery& discovery) {
    if (const auto choices = choicesOfSets(discovery.sets, discovery.root); choices.size() > 1) {
        throw Ambiguity(
            fmt::format("{} holds several kinds of file, and a cohort is made of one.", utf8(discovery.root)), "glob",
            choices);
    }
    return discovery.sets.front();
}

std::string pathBelow(const fs::path& root, const fs::path& file) {
    return utf8(file.lexically_relative(root));
}

bool isReadableFile(const fs::path& file) {
    return isTextFile(file) || isArrayFile(file) || isVolumeFile(file);
}

}  // namespace cohortex
