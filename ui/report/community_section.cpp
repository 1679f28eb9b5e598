#include "engine/model/method.h"
#include "engine/store/models/brain_tables.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/report/report_sections.h"

namespace cohortex {

void addCommunitySection(ReportContext& report, const ReportRequest& request) {
    const Run& run = *request.runs.front();
    report.page.heading("Communities");
    if (!run.cohort) {
        report.page.paragraph(
            "The communities are not shown. They need the cohort's scans, which have moved or changed "
            "since the run. A project file holds the scans, and always gives this figure.");
        return;
    }
    const StudyResult& study = *run.result;
    const AnalysisRequest asked = request.view.request(study);
    const CommunitiesPtr communities = Analyst(run.cohort, study.roster, request.store).communities(asked, report.job);
    const Method& method = findMethod(asked.plan.methods.front());
    const Cell& cell = inspectedEntry(study).cell;
    report.page.paragraph(fmt::format(
        "K-means divided each subject's regions into {} communities, by {}. Communities were matched across subjects "
        "by optimal assignment to the cohort's consensus.{}",
        communities->count,
        method.family->learnsGraphFilters
            ? fmt::format("their embeddings in the {} model{} of the first split", method.title,
                          cell.empty() ? "" : " (" + cellText(study.plan.axes, cell) + ")")
            : "the rows of the subject's own matrix",
        communities->numerics == study.numerics
            ? ""
            : " That model was fitted again by another version of Cohortex than the run's."));
    report.page.figure("The consensus communities of each group. A colour means the same community in every row.",
                       {communityFigure(*communities, 3 * kReportWidth)}, kReportWidth - 2);
    report.page.table(fmt::format("Community measures: group means among the {} subjects whom the model never saw. The "
                                  "p-values are from {} permutations within site, and are not corrected for the three "
                                  "tests. Agreement is with the cohort's consensus.",
                                  communities->split.test.size(), kGroupTestPermutations),
                      communityDifferencesTable(*communities));
}

}  // namespace cohortex
