#include "ui/state/exporter.h"

#include "engine/io/files.h"
#include "engine/store/inputs.h"

namespace cohortex {

Exporter::Exporter(Workspace& workspace, QObject& window) : QObject(&window), workspace_(workspace) {}

Exporter& Exporter::of(const QObject& inside) {
    auto* own = inside.findChild<Exporter*>({}, Qt::FindDirectChildrenOnly);
    return own != nullptr ? *own : of(*inside.parent());
}

void Exporter::write(const std::filesystem::path& path, std::function<std::string()> contents) {
    write(path, {}, [contents = std::move(contents)](const Job&) { return contents(); });
}

void Exporter::write(const std::filesystem::path& path, const QString& title,
                     std::function<std::string(const Job&)> contents) {
    auto* task = new BackgroundTask(workspace_.jobs(), title, BackgroundTask::Scope::Window);
    task->setParent(this);
    connect(task, &BackgroundTask::failed, this,
            [this](const QString& message) { emit workspace_.errorRaised(tr("Not exported. %1").arg(message)); });
    task->start(
        [path, contents = std::move(contents), cohort = workspace_.work().imported](const TaskJob& job) {
            (cohort ? Inputs::of(*cohort) : Inputs()).guardFiles({path});
            writeFile(path, contents(job));
        },
        [] {});
    connect(task, &BackgroundTask::runningChanged, task, &QObject::deleteLater);
}

}  // namespace cohortex
