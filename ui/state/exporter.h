#pragma once

#include "ui/state/workspace.h"

namespace cohortex {

/// Computes and writes exported files in the background, and never over the open cohort's own files.
/// An export is not dropped: closing the window waits for it.
class Exporter : public QObject {
    Q_OBJECT
public:
    /// Whatever lies inside `window` finds it with of().
    Exporter(Workspace& workspace, QObject& window);

    static Exporter& of(const QObject& inside);

    void write(const std::filesystem::path& path, std::function<std::string()> contents);

    /// For slow contents: the status bar shows `title` and the progress, and offers to cancel.
    void write(const std::filesystem::path& path, const QString& title,
               std::function<std::string(const Job&)> contents);

private:
    Workspace& workspace_;
};

}  // namespace cohortex
