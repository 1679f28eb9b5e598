#include "ui/shell/page_table.h"

#include "engine/cohort/visits.h"
#include "ui/figures/qt_text.h"
#include "ui/pages/cohort/cohort_page.h"
#include "ui/pages/communities/communities_page.h"
#include "ui/pages/explain/explain_page.h"
#include "ui/pages/findings/findings_page.h"
#include "ui/pages/person/person_page.h"
#include "ui/pages/results/results_page.h"
#include "ui/pages/robustness/robustness_page.h"
#include "ui/pages/start/start_page.h"
#include "ui/pages/sweep/sweep_page.h"
#include "ui/pages/train/train_page.h"
#include "ui/pages/visits/visits_page.h"
#include "ui/report/person_sheet.h"
#include "ui/widgets/saving.h"

namespace cohortex {
namespace {

template <typename Page>
QWidget* createPage(Workspace& workspace) {
    return new Page(workspace);
}

/// Pages may not use the report's layer, so a person's sheet is saved from here.
QWidget* createPersonPage(Workspace& workspace) {
    auto* page = new PersonPage(workspace);
    QObject::connect(page, &PersonPage::sheetRequested, [page](const AssessedPtr& assessed) {
        saveAs(*page, qText(assessed->person.id), "pdf",
               [assessed, charts = printPersonCharts(assessed->assessor(), assessed->person)] {
                   return personSheet(assessed->assessor(), assessed->person, assessed->prepared->canvas, charts);
               });
    });
    return page;
}

}  // namespace

bool awaitsVisitChoice(const Workspace& workspace) {
    return workspace.cohort() && lacksVisitChoice(*workspace.cohort());
}

std::vector<PageEntry> pageTable() {
    const QString data = "Prepare";
    const QString groups = "Compare";
    const QString model = "Predict";
    return {
        {"start", data, "Start", "Open a cohort, or try the demo", createPage<StartPage>, "docs/guide.md", 1},
        {"cohort", data, "Cohort", "Explore the people, and choose who is analysed", createPage<CohortPage>,
         "docs/guide.md#are-my-groups-comparable", 2},
        {"visits", data, "Visits", "Choose the question, and see how people repeat and change", createPage<VisitsPage>,
         "docs/guide.md#did-the-treatment-work"},
        {"findings", groups, "Findings", "What differs, where, and how sure that is", createPage<FindingsPage>,
         "docs/guide.md#do-my-groups-differ", 3, true},
        {"communities", groups, "Communities", "Which regions work together, in people and in groups",
         createPage<CommunitiesPage>, "docs/guide.md#which-regions-work-together", 4, true},
        {"train", model, "Train", "Choose methods and settings, and watch them learn", createPage<TrainPage>,
         "docs/guide.md#can-a-scan-tell-the-diagnosis", 5, true},
        {"results", model, "Results", "How well each method does on people whom it has never seen",
         createPage<ResultsPage>, "docs/guide.md#is-it-the-brain-or-the-scanner", 6},
        {"explain", model, "Explain", "The connections that the trained model uses", createPage<ExplainPage>,
         "docs/guide.md#what-does-the-model-use", 7},
        {"sweep", model, "Sweep", "Try a range of settings on the same splits", createPage<SweepPage>,
         "docs/guide.md#do-the-settings-matter", 8, true},
        {"robustness", "Check", "Does it hold?", "The same result under other reasonable choices",
         createPage<RobustnessPage>, "docs/guide.md#does-my-result-hold", 0, true},
        {"person", "Apply", "Person", "One member or new scan, in the context of the cohort", createPersonPage,
         "docs/guide.md#where-does-this-patient-stand", 9, true},
    };
}

}  // namespace cohortex
