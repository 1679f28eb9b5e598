#include "ui/state/cohort_editor.h"

namespace cohortex {

CohortEditor::CohortEditor(Workspace& workspace) : workspace_(workspace), task_(workspace.jobs()) {
    connect(&workspace, &Workspace::cohortChanged, this, &CohortEditor::choicesChanged);
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) {
        emit workspace_.errorRaised(tr("That change was not made. %1").arg(message));
        emit choicesChanged();
    });
    connect(&task_, &BackgroundTask::asked, this,
            [this](const Ambiguity& question) { emit workspace_.questionRaised(question, pending_); });
}

Choices CohortEditor::choices() const {
    const Work& work = workspace_.work();
    if (task_.running()) {
        return pending_;
    }
    return work.imported ? work.subset.choices() : Choices();
}

void CohortEditor::change(const std::function<void(Choices&)>& edit) {
    pending_ = choices();
    edit(pending_);
    task_.start([imported = workspace_.work().imported,
                 choices = pending_](const TaskJob&) { return makeSubset(imported, choices); },
                [this](Subset subset) { workspace_.setSubset(std::move(subset)); });
    emit choicesChanged();
}

}  // namespace cohortex
