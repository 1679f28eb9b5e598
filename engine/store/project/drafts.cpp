#include "engine/store/project/drafts.h"

#include "engine/core/platform.h"
#include "engine/io/staging.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace cohortex {
namespace {

/// Empty if a window holds the file.
std::optional<WorkSummary> summariseDraft(const std::filesystem::path& path) {
    try {
        return Project(path, Project::Access::Read).summary();
    } catch (const FileInUse&) {
        return std::nullopt;
    } catch (const Error&) {
        // Opening it will tell the cause, and only the user may give it up.
        return WorkSummary{.name = "Unreadable work"};
    }
}

}  // namespace

std::filesystem::path draftFolder() {
    const QDir data(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));
    return data.filesystemAbsolutePath() / "cohortex" / "unsaved";
}

std::filesystem::path newDraftFile() {
    const QDir folder(draftFolder());
    QTemporaryFile file(folder.filePath("XXXXXXXX" + QString::fromUtf8(kProjectEnding)));
    file.setAutoRemove(false);
    makePrivateFolder(draftFolder());
    if (!file.open()) {
        throw Error("Cannot write to {}: {}.", utf8(draftFolder()), file.errorString().toStdString());
    }
    return file.filesystemFileName();
}

bool isDraft(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::equivalent(path.parent_path(), draftFolder(), absent);
}

std::vector<Draft> abandonedDrafts() {
    std::vector<Draft> drafts;
    for (const QFileInfo& file : QDir(draftFolder()).entryInfoList(QDir::Files, QDir::Time)) {
        const std::filesystem::path path = file.filesystemAbsoluteFilePath();
        // An empty file may be one that another window has made and is about to lock.
        const auto summary = isProjectFile(path) && file.size() > 0 ? summariseDraft(path) : std::nullopt;
        if (summary && summary->name.empty()) {
            removeProjectFile(path);
        } else if (summary) {
            drafts.push_back({path, file.lastModified(), *summary});
        }
    }
    return drafts;
}

void discardDraft(const std::filesystem::path& path) {
    if (!summariseDraft(path)) {
        throw FileInUse("This work is open in another window.");
    }
    removeProjectFile(path);
}

}  // namespace cohortex
