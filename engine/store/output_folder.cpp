#include "engine/store/output_folder.h"

#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/model/method.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <algorithm>

namespace cohortex {
namespace {

constexpr int kRunFormat = 1;
constexpr const char* kRunFile = "run.json";
constexpr const char* kWorkFolder = "cohortex-unfinished";

QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray array;
    for (const std::string& text : texts) {
        array.append(QString::fromStdString(text));
    }
    return array;
}

QJsonObject jsonSettings(const Settings& settings) {
    QJsonObject object;
    for (const auto& [name, value] : settings.values()) {
        const bool choice = findParameter(name).kind == ParameterKind::Choice;
        object[QString::fromStdString(name)] =
            choice ? QJsonValue(QString::fromStdString(value)) : QJsonValue(settings.real(name));
    }
    return object;
}

QJsonObject jsonCohort(const Roster& roster) {
    QJsonObject groups;
    const auto sizes = roster.groupSizes();
    for (int group = 0; group < roster.groupCount(); ++group) {
        groups[QString::fromStdString(roster.groupNames[group])] = sizes[group];
    }
    return {{"subjects", roster.size()},
            {"regions", roster.regionCount},
            {"groups", groups},
            {"positive", QString::fromStdString(roster.groupNames.at(roster.positiveGroup))},
            {"simulated", roster.simulated},
            {"fingerprint", QString::fromStdString(roster.fingerprint)}};
}

/// Empty if the folder has none, or one that is not ours.
QJsonObject storedRun(const std::filesystem::path& folder) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(folder / kRunFile, ignored)) {
        return {};
    }
    const QJsonObject run = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(folder / kRunFile))).object();
    return run["program"] == "cohortex" ? run : QJsonObject();
}

bool isSameRun(QJsonObject first, QJsonObject second) {
    for (const char* name : {"arguments", "inputs", "files"}) {
        first.remove(name);
        second.remove(name);
    }
    return first == second;
}

bool holdsFiles(const std::filesystem::path& folder) {
    return std::ranges::any_of(std::filesystem::directory_iterator(folder),
                               [](const auto& entry) { return entry.path().filename() != kWorkFolder; });
}

void requireDone(const std::error_code& failure, const std::filesystem::path& path) {
    if (failure) {
        throw Error("Cannot write {}: {}.", utf8(path), failure.message());
    }
}

}  // namespace

QJsonObject describeRun(const std::string& command, const Roster& roster, const StudyPlan& plan) {
    QJsonArray inputs;
    for (const InputFile& input : roster.inputs) {
        inputs.append(QJsonObject{{"path", QString::fromStdString(input.path)},
                                  {"sha256", QString::fromStdString(input.sha256)}});
    }
    QJsonObject parameters;
    for (const std::string& method : plan.methods) {
        Settings settings = findMethod(method).resolve(plan.overrides);
        for (const SweepAxis& axis : plan.axes) {
            settings.unset(axis.parameter);
        }
        parameters[QString::fromStdString(method)] = jsonSettings(settings);
    }
    std::vector<std::string> arguments = roster.arguments;
    std::ranges::copy(planArguments(plan), std::back_inserter(arguments));
    return {{"command", QString::fromStdString(command)},
            {"arguments", jsonTexts(arguments)},
            {"inputs", inputs},
            {"cohort", jsonCohort(roster)},
            {"plan", jsonTexts(planArguments(plan))},
            {"parameters", parameters},
            {"seed", static_cast<qint64>(plan.seed)}};
}

OutputFolder::OutputFolder(std::filesystem::path path, QJsonObject run, bool overwrite)
    : path_(std::move(path)), run_(std::move(run)) {
    run_["program"] = "cohortex";
    run_["version"] = COHORTEX_VERSION;
    run_["format"] = kRunFormat;
    if (path_.empty()) {
        throw UsageError("--out needs the name of a folder.");
    }
    std::error_code ignored;
    existed_ = std::filesystem::exists(path_, ignored);
    if (!existed_) {
        return;
    }
    if (!std::filesystem::is_directory(path_)) {
        throw Error("{} is a file, and --out must name a folder.", utf8(path_));
    }
    const QJsonObject unfinished = storedRun(path_ / kWorkFolder);
    resumed_ = !unfinished.isEmpty();
    const QJsonObject found = resumed_ ? unfinished : storedRun(path_);
    if (overwrite || isSameRun(found, run_)) {
        return;
    }
    if (!found.isEmpty()) {
        throw Error("{} holds a different {}run. Choose another folder, or add --overwrite to replace it.", utf8(path_),
                    resumed_ ? "unfinished " : "");
    }
    if (holdsFiles(path_)) {
        throw Error("{} holds other files. Choose a new or empty folder, or add --overwrite to write beside them and "
                    "replace any of the same name.",
                    utf8(path_));
    }
}

std::filesystem::path OutputFolder::beginWork() const {
    std::filesystem::path work = path_ / kWorkFolder;
    std::error_code failure;
    std::filesystem::create_directories(work, failure);
    requireDone(failure, path_);
    writeFile(work / kRunFile, QJsonDocument(run_).toJson().toStdString());
    return work;
}

void OutputFolder::finish(const std::map<std::string, std::string>& files) const {
    // Everything is written aside first, so that a full disk leaves an earlier run whole.
    const std::filesystem::path work = beginWork();
    std::vector<std::string> names;
    for (const auto& [name, contents] : files) {
        writeFile(work / name, contents);
        names.push_back(name);
    }
    QJsonObject run = run_;
    run["files"] = jsonTexts(names);
    writeFile(work / kRunFile, QJsonDocument(run).toJson().toStdString());

    std::error_code failure;
    const QJsonArray earlier = storedRun(path_).value("files").toArray();
    for (const auto name : earlier) {
        const auto file = path_ / std::filesystem::path(name.toString().toStdString()).filename();
        if (std::filesystem::is_regular_file(file, failure)) {
            std::filesystem::remove(file, failure);
        }
    }
    // Until run.json moves, the folder is marked as unfinished.
    names.emplace_back(kRunFile);
    for (const std::string& name : names) {
        std::filesystem::rename(work / name, path_ / name, failure);
        requireDone(failure, path_ / name);
    }
    std::filesystem::remove_all(work, failure);
}

void OutputFolder::abandon() const {
    std::error_code ignored;
    if (!resumed_) {
        std::filesystem::remove_all(path_ / kWorkFolder, ignored);
    }
    if (!existed_) {
        std::filesystem::remove(path_, ignored);
    }
}

bool holdsUnfinishedRun(const std::filesystem::path& folder) {
    return !storedRun(folder / kWorkFolder).isEmpty();
}

void checkOutputFile(const std::filesystem::path& path, bool overwrite) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        throw Error("{} is a folder, and --out must name a file.", utf8(path));
    }
    if (!overwrite && std::filesystem::exists(path, ignored)) {
        throw Error("{} exists already. Choose another name, or add --overwrite to replace it.", utf8(path));
    }
    if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
        throw Error("Cannot write {}: there is no folder {}.", utf8(path), utf8(path.parent_path()));
    }
}

}  // namespace cohortex
