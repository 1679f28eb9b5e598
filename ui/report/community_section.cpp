#include "engine/cohort/visits.h"
#include "engine/model/method.h"
#include "engine/store/tables/community_tables.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/report/report_sections.h"

#include <algorithm>

namespace cohortex {
namespace {

constexpr const char* kSurfaceSource =
    "Fischl B, Sereno MI, Tootell RBH, Dale AM. High-resolution intersubject averaging and a coordinate system for the "
    "cortical surface. Human Brain Mapping 1999;8(4):272–284.";

std::string embeddingSentence(const AnalysisRequest& asked, const StudyResult* run, const Communities& communities) {
    const Settings& settings = asked.plan.overrides;
    if (!usesTrainedEmbedding(settings)) {
        return fmt::format("Each region was described by its positive connections (cubed), smoothed on the cohort's "
                           "higher-order graph (walk length {}, window {}, K = {}) without the labels.",
                           settings.text("walk-length"), settings.text("window"), settings.text("order"));
    }
    const StudyResult& study = *run;
    const Method& method = findMethod(asked.plan.methods.front());
    if (!method.family->learnsGraphFilters) {
        return "Each region was described by its row of the subject's own matrix.";
    }
    const Cell& cell = inspectedEntry(study).cell;
    return fmt::format("Each region was described by its embedding in the {} model{} of the first split.{}",
                       method.title, cell.empty() ? "" : " (" + cellText(study.plan.axes, cell) + ")",
                       communities.numerics == study.numerics
                           ? ""
                           : " That model was fitted again by another version of Cohortex than the run's.");
}

std::string namingSentence(ReportContext& report) {
    const std::string networks = report.sources.cite({kYeoSource});
    return fmt::format(" Communities are named after the canonical networks that they cover{}, and painted on the "
                       "fsaverage surface{}.",
                       networks, report.sources.cite({kSurfaceSource}));
}

}  // namespace

void addCommunitySection(ReportContext& report, const ReportRequest& request, Analyst& analyst) {
    report.page.heading("Communities");
    if (!request.cohort) {
        report.page.paragraph(
            "The communities are not shown. They need the cohort's scans, which have moved or changed "
            "since the run. A project file holds the scans, and always gives this figure.");
        return;
    }
    const StudyResult* study = request.runs.empty() ? nullptr : request.runs.front()->result.get();
    const AnalysisRequest asked =
        study != nullptr ? request.view.communitiesRequest(*study) : request.view.communities.graphRequest({});
    const CommunitiesPtr communities = analyst.communities(asked, report.job);
    const RegionLayoutPtr layout = makeRegionLayout(*request.cohort->atlas);
    report.page.paragraph(fmt::format(
        "K-means divided each subject's regions into {} communities, starting from those of the average brain. {}{} {}",
        communities->count, embeddingSentence(asked, study, *communities),
        layout->hasCortex() ? namingSentence(report) : "", replicationText(communities->replication)));
    CommunityView view = request.view.communities;
    view.figure.identify = request.identify;
    view.figure.millimetres = FigurePlan().millimetres;  // A narrower one would be taller than the page.
    // The text is about the groups, whoever was looked at last.
    if (!std::ranges::all_of(view.brainsIn(*request.cohort), &BrainChoice::isGroup)) {
        view.chooseBrains(*request.cohort, usualBrains(*request.cohort));
    }
    if (!request.identify) {
        // The user's own titles may name a person.
        view.figure.headings = FigurePlan().headings;
    }
    const BrainChoices brains = view.brainsIn(*request.cohort);
    report.page.figure(fmt::format("The {} of two {}. A colour means the same community in every panel, and is pale "
                                   "where that community is unsure.",
                                   brains[0].isGroup && brains[1].isGroup ? "consensus communities" : "communities",
                                   brains[0].isGroup && brains[1].isGroup ? "groups" : "brains"),
                       {communityFigure(*communities, layout, view, 3 * kReportWidth * 25.4 / view.figure.millimetres)},
                       kReportWidth - 2);
    report.page.paragraph(groupComparisonText(*communities));
    report.page.table(
        fmt::format("Community measures: the groups' unadjusted {}, and the positive group less the others once the "
                    "covariates are adjusted for, which may have another sign. The p-values are "
                    "corrected by the largest statistic of {} resamples. Agreement is with the cohort's consensus.",
                    analysesChange(*request.cohort) ? "mean changes" : "means", kGroupTestPermutations),
        communityDifferencesTable(*communities));
    report.page.table(analysesChange(*request.cohort)
                          ? "Regions whose community changes differently in the groups, with the share of each group "
                            "in whom the region lies in the named community at the last visit."
                          : "Regions whose community differs between the groups, with the share of each group in whom "
                            "the region lies in the named community.",
                      withCoordinates(regionDifferencesTable(*communities), *request.cohort->atlas));
}

}  // namespace cohortex
