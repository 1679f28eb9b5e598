#include "ui/pages/results/confound_list.h"

#include "engine/import/import_cohort.h"
#include "ui/figures/qt_text.h"
#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace cohortex {

ConfoundList::ConfoundList(Workspace& workspace)
    : workspace_(workspace), task_(workspace.jobs(), tr("Changing the cohort")) {
    setObjectName("confounds");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
}

void ConfoundList::showRun(const StudyResult& result) {
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->setParent(nullptr);
        old->deleteLater();
    }
    for (const Confound& confound : result.roster->confounds) {
        auto* banner = new Banner("confound-" + qText(confound.variable));
        banner->layout()->setContentsMargins(10, 2, 8, 2);
        layout()->addWidget(banner);
        banner->setMessage(qText(confoundText(confound, result)), Tone::Warning);
        for (const Remedy& remedy : remediesFor(confound, result)) {
            const char* kind = remedy.crop > 0 ? "crop-" : remedy.balance.empty() ? "adjust-" : "balance-";
            QPushButton* button = banner->addButton(qText(remedy.title), kind + qText(confound.variable));
            button->setEnabled(workspace_.matchesCohort(result));
            connect(button, &QPushButton::clicked, this, [this, remedy, plan = result.plan] { apply(remedy, plan); });
        }
    }
    setVisible(!result.roster->confounds.empty());
}

void ConfoundList::apply(const Remedy& remedy, const StudyPlan& plan) {
    if (remedy.crop == 0 && remedy.balance.empty()) {
        StudyPlan adjusted = plan;
        adjusted.overrides = plan.overrides.changedBy(remedy.settings);
        train(adjusted);
        return;
    }
    task_.start(
        [work = workspace_.work(), remedy](const TaskJob& job) mutable {
            Choices choices = work.subset.choices();
            if (remedy.crop > 0) {
                Recipe recipe = work.imported->recipe;
                recipe.cleaning.crop = remedy.crop;
                work.imported = std::make_shared<const Cohort>(importCohort(recipe, job));
            } else {
                choices.selection.balance.push_back(remedy.balance);
            }
            return std::pair(work.imported, makeSubset(work.imported, choices));
        },
        [this, plan](std::pair<CohortPtr, Subset> changed) {
            workspace_.setCohort(std::move(changed.first), std::move(changed.second));
            train(plan);
        });
}

void ConfoundList::train(const StudyPlan& plan) {
    workspace_.setPlan(plan);
    emit workspace_.trainingRequested();
}

}  // namespace cohortex
