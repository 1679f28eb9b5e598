#include "ui/state/source_editor.h"

#include "engine/import/import_cohort.h"

#include <memory>
#include <utility>

namespace cohortex {

SourceEditor::SourceEditor(CohortEditor& editor)
    : editor_(editor), task_(editor.workspace().jobs(), tr("Reading the cohort again")) {
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) {
        emit editor_.workspace().errorRaised(tr("That change was not made. %1").arg(message));
        emit editor_.choicesChanged();
    });
    connect(&task_, &BackgroundTask::cancelled, &editor, &CohortEditor::choicesChanged);
}

bool SourceEditor::hasFiles() const {
    const CohortPtr& imported = editor_.workspace().work().imported;
    return imported && !imported->recipe.source.demo;
}

void SourceEditor::change(const std::function<void(Source&)>& edit) {
    if (!task_.running()) {
        pending_ = editor_.workspace().work().imported->recipe.source;
    }
    edit(pending_);
    readAgain(editor_.choices());
}

void SourceEditor::answer(const std::string& option, const std::string& value, const Choices& choices) {
    const Source& source = editor_.workspace().work().imported->recipe.source;
    Recipe answered{.source = source, .target = choices.target, .selection = choices.selection};
    recipeOption(option).set(answered, value);
    if (answered.source == source) {
        editor_.change([&](Choices& made) { made = {answered.target, answered.selection}; });
    } else {
        pending_ = answered.source;
        readAgain(choices);
    }
}

void SourceEditor::readAgain(const Choices& choices) {
    Recipe recipe = editor_.workspace().work().imported->recipe;
    recipe.source = pending_;
    task_.start(
        [recipe, choices](const Job& job) {
            const auto imported = std::make_shared<const Cohort>(importCohort(recipe, job));
            return std::pair(imported, makeSubset(imported, choices));
        },
        [this](std::pair<CohortPtr, Subset> changed) {
            editor_.workspace().setCohort(std::move(changed.first), std::move(changed.second));
        });
}

}  // namespace cohortex
