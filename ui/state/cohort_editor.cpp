#include "ui/state/cohort_editor.h"

#include "engine/import/import_options.h"

namespace cohortex {
namespace {

CohortPtr groupedAs(const Work& work, const CohortChoices& choices) {
    const Cohort& imported = *work.imported;
    // The command line clusters the subjects that its filters leave, so a new selection places the centres anew.
    if (!choices.scores.columns.empty()) {
        const ScoreClusters clusters = clusterScores(imported, choices.scores, choices.selection);
        return std::make_shared<const Cohort>(withScoreGroups(imported, clusters, choices.positive));
    }
    CohortPtr grouped = choices.labelColumn == work.grouped->labelColumn ? work.grouped
                        : choices.labelColumn == imported.labelColumn
                            ? work.imported
                            : std::make_shared<const Cohort>(relabel(imported, choices.labelColumn));
    if (!choices.positive.empty() && choices.positive != grouped->groups[grouped->positiveGroup]) {
        return std::make_shared<const Cohort>(withPositiveGroup(*grouped, choices.positive));
    }
    return grouped;
}

Subset subsetFor(const Work& work, CohortChoices choices) {
    const CohortPtr grouped = groupedAs(work, choices);
    // New groups may have left out someone whom the selection names.
    std::erase_if(choices.selection.exclude, [&](const std::string& id) { return subjectIndex(*grouped, id) < 0; });
    return makeSubset(grouped, choices.selection);
}

}  // namespace

CohortEditor::CohortEditor(Workspace& workspace) : workspace_(workspace), task_(workspace.jobs()) {
    connect(&workspace, &Workspace::cohortChanged, this, &CohortEditor::choicesChanged);
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) {
        emit workspace_.errorRaised(tr("That change was not made. %1").arg(message));
        emit choicesChanged();
    });
}

CohortChoices CohortEditor::choices() const {
    const Work& work = workspace_.work();
    if (task_.running()) {
        return pending_;
    }
    if (!work.grouped) {
        return {};
    }
    const ImportOptions options = ImportOptions::fromArguments(work.grouped->arguments);
    return {.labelColumn = work.grouped->labelColumn,
            .scores = {options.kmeansColumns, std::max(2, options.kmeansGroups)},
            .positive = work.grouped->groups[work.grouped->positiveGroup],
            .selection = work.selection};
}

void CohortEditor::change(const std::function<void(CohortChoices&)>& edit) {
    pending_ = choices();
    edit(pending_);
    task_.start([work = workspace_.work(), choices = pending_](const TaskJob&) { return subsetFor(work, choices); },
                [this](Subset subset) { workspace_.setSubset(std::move(subset)); });
    emit choicesChanged();
}

}  // namespace cohortex
