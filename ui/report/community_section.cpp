#include "engine/model/method.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/figures/qt_text.h"
#include "ui/report/report_sections.h"

#include <algorithm>

namespace cohortex {
namespace {

/// A sweep's best cell, or else the first network, since only a network has embeddings of its own.
const MethodResult& communityEntry(const StudyResult& study) {
    if (study.best >= 0) {
        return study.methods[study.best];
    }
    const auto network = std::ranges::find_if(
        study.methods, [](const MethodResult& entry) { return entry.settings.contains("layers"); });
    return network == study.methods.end() ? study.methods.front() : *network;
}

/// The plan that fits this entry's model of the first split again.
StudyPlan firstSplitPlan(const StudyResult& study, const MethodResult& entry) {
    StudyPlan plan = study.plan;
    plan.methods = {entry.method};
    plan.overrides = withCell(plan.overrides, plan.axes, entry.cell);
    plan.axes.clear();
    for (const auto& [name, value] : entry.outcomes.front()->tuned.values()) {
        plan.overrides.set(name, value);
    }
    return plan;
}

TableRows communityMeasures(const Cohort& cohort, const Communities& communities) {
    TableRows rows{{"Measure"}};
    std::ranges::transform(cohort.groups, std::back_inserter(rows[0]), groupHeading);
    rows[0].emplace_back("p");
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        const GroupDifference& difference = communities.differences[measure];
        auto& row = rows.emplace_back(1, kCommunityMeasureNames[measure]);
        for (const double mean : difference.groupMeans) {
            row.push_back(numberText(mean, 3).toStdString());
        }
        row.push_back(numberText(difference.pValue, 4).toStdString());
    }
    return rows;
}

}  // namespace

void addCommunitySection(ReportContext& report, const Run& run) {
    report.page.heading("Communities");
    if (!run.cohort) {
        report.page.paragraph(
            "The communities are not shown. They need the cohort's scans, which have moved or changed "
            "since the run. A project file holds the scans, and always gives this figure.");
        return;
    }
    const MethodResult& entry = communityEntry(*run.result);
    const StudyPlan plan = firstSplitPlan(*run.result, entry);
    const int count = std::min(plan.overrides.integer("communities"), run.cohort->regionCount());
    const CommunitySpace space = fitCommunitySpace(run.cohort, plan, report.job);
    const Communities communities = findCommunities(space, count, report.job);

    const std::string cell =
        entry.cell.empty() ? "" : fmt::format(" ({})", cellText(run.result->plan.axes, entry.cell));
    report.page.paragraph(fmt::format(
        "K-means divided each subject's regions into {} communities, by {}. Communities were matched across subjects "
        "by optimal assignment to the cohort's consensus.",
        count,
        entry.settings.contains("layers")
            ? fmt::format("their embeddings in the {} model{} of the first split", findMethod(entry.method).title, cell)
            : "the rows of the subject's own matrix"));
    report.page.figure("The consensus communities of each group. A colour means the same community in every row.",
                       {communityFigure(space, communities, 3 * kReportWidth)}, kReportWidth - 2);
    report.page.table(fmt::format("Community measures: group means among the {} subjects whom the model never saw. The "
                                  "p-values are from {} permutations within site, and are not corrected for the three "
                                  "tests. Agreement is with the cohort's consensus.",
                                  space.fit.split.test.size(), kGroupTestPermutations),
                      communityMeasures(*run.cohort, communities));
}

}  // namespace cohortex
