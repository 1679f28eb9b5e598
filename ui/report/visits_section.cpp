#include "engine/analysis/visits/participant_flow.h"
#include "engine/analysis/visits/retest.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/periods.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "ui/report/report_sections.h"

namespace cohortex {
namespace {

constexpr const char* kShroutSource = "Shrout PE, Fleiss JL. Intraclass correlations: uses in assessing rater "
                                      "reliability. Psychological Bulletin 1979;86(2):420–428.";

std::string describeVisitDesign(const Cohort& cohort) {
    const VisitSummary& summary = *cohort.visitSummary;
    std::string text;
    if (cohort.recipe.selection.visits.randomised && cohort.groupCount() > 1 && !cohort.hasContinuousTarget()) {
        text = fmt::format("This was a randomised trial with {} arms: {}. ", cohort.groupCount(),
                           spokenList(convertAll(cohort.groups, groupHeading)));
    }
    text += fmt::format("People were scanned at up to {} visits ({}), and the analysis is of {}", summary.visits.size(),
                        spokenList(summary.visits), visitPhrase(cohort));
    const char* values = summary.correlations ? "Fisher z" : "value";
    const Texts visits = usedVisitTitles(cohort);
    if (analysesSlope(cohort)) {
        text += fmt::format(
            ": for each person with two visits or more, the least-squares slope of each connection's {} per {}", values,
            summary.timeUnit);
    } else if (analysesChange(cohort)) {
        text += fmt::format(": for each person with both scans, each connection's {} at {} less that at {}", values,
                            visits.back(), visits.front());
    }
    return fmt::format("{}. No missed scan was imputed. {}", text, missedVisitsSentence(cohort));
}

std::string describeCrossOver(const Cohort& cohort) {
    return fmt::format("This was a cross-over study: {} people were scanned under up to {} conditions ({}), which were "
                       "compared within people. {} No missed scan was imputed.",
                       personCount(cohort), cohort.groupCount(), spokenList(convertAll(cohort.groups, groupHeading)),
                       occasionVariables(cohort, targetVariable(cohort)).empty()
                           ? "Nothing shows that their order varied, so it was not allowed for."
                           : "They came in different orders, so the period is a covariate by default.");
}

}  // namespace

void addVisitsSection(ReportContext& report, const ReportRequest& request) {
    const Cohort& cohort = *request.cohort;
    if (!cohort.visitSummary) {
        if (isCrossOver(cohort)) {
            report.page.heading("Cross-over design and flow of participants", 3);
            report.page.paragraph(describeCrossOver(cohort));
            report.page.table("Flow of participants.", participantFlow(cohort));
        }
        return;
    }
    report.page.heading(cohort.recipe.selection.visits.randomised ? "Trial design and flow of participants"
                                                                  : "Visits and flow of participants",
                        3);
    report.page.paragraph(describeVisitDesign(cohort));
    report.page.table("Flow of participants.", participantFlow(cohort));
    if (analysesChange(cohort) && cohort.size() >= Retest::kFewestPeople) {
        const Settings settings = request.view.communities.graphRequest({}).plan.overrides;
        const Retest retest(request.cohort, VisitCommunities(cohort, settings, report.job), report.job);
        report.page.paragraph(fmt::format("{} Intraclass correlations are ICC(3,1){}, within sites.", retest.sentence(),
                                          report.sources.cite({kShroutSource})));
        report.page.table(
            "Agreement between each person's first two visits. That of communities is the adjusted Rand index.",
            retest.summaryTable());
    }
}

}  // namespace cohortex
