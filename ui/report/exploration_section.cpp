#include "engine/analysis/exploration/exploration_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/value_kind.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/scene_picture.h"
#include "ui/figures/exploration_figures.h"
#include "ui/report/report_sections.h"

#include <algorithm>

namespace cohortex {
namespace {

constexpr const char* kMotionSource =
    "Ciric R, Wolf DH, Power JD, et al. Benchmarking of participant-level confound regression strategies for the "
    "control "
    "of motion artifact in studies of functional connectivity. NeuroImage 2017;154:174–187.";

/// Two to a row.
void addPaintedBrains(ReportContext& report, const std::string& caption, const std::vector<Scene>& scenes) {
    constexpr int kWidth = (kReportWidth - 2) / 2;
    report.page.figure(
        caption, convertAll(scenes, [](const Scene& scene) { return scenePicture(scene, {480, 380}, 2); }), kWidth);
}

void addMap(ReportContext& report, const PeopleMap& map, const std::string& colour, const Scene& blank) {
    const Cohort& cohort = map.cohort();
    const Trait* trait = map.traits->findOrFirst(colour);
    MapPicture picture;
    picture.colourBy(cohort, trait != nullptr ? &trait->variable : nullptr);
    picture.placeOn(map, {0, 1});
    report.page.paragraph(
        fmt::format("{} {} The axes are the principal components of the scans' {}{}. No label played a part in them.",
                    mapHeadline(map), mapSubheading(map),
                    std::array{"matrix logarithms", "connections' square roots",
                               "connections"}[static_cast<int>(valueKind(cohort))],
                    map.removed.empty() ? "" : fmt::format(", after regressing out {}", spokenColumns(map.removed))));
    addFigures(report, "Each scan on the first two axes.", {mapFigure(cohort, picture)}, 380);
    report.page.table(
        "The axes: their share of the variance, how well people's places repeat between the halves of their "
        "scans, how well the pattern repeats between halves of the people, and the share of each axis that "
        "a column explains.",
        axesTable(map));
    addPaintedBrains(report,
                     fmt::format("The first two axes in the brain. First: {} Second: {}", patternSentences(map, 0),
                                 patternSentences(map, 1)),
                     {axisScene(blank, map, 0), axisScene(blank, map, 1)});
}

void addSubtypes(ReportContext& report, const Subtypes& subtypes, const Traits& traits, const Scene& blank) {
    report.page.heading("Subtypes", 3);
    report.page.paragraph(fmt::format("{} {}", subtypesHeadline(subtypes), subtypesSentences(subtypes)));
    if (!subtypes.wasTested()) {
        return;
    }
    report.page.table(
        "K-means on the five leading axes, against Gaussian clouds with the same covariance. The p-values "
        "are corrected for the numbers tried, and are 1 where a cluster is tiny, the stability is under 0.6, or two "
        "have no gap between "
        "them. Stability is the adjusted Rand index between separate halves of the people.",
        trialsTable(subtypes));
    report.page.table("The columns that played no part, and in which the subtypes differ most.",
                      subtypeColumnsTable(subtypes, traits));
    const int count = static_cast<int>(subtypes.brains.size());
    for (int first = 0; first < count; first += 2) {
        addPaintedBrains(
            report,
            "The subtypes' brains. They were made from these scans, so a difference is certain, and is not tested.",
            convertAll(indicesBelow(std::min(2, count - first)),
                       [&](int next) { return subtypeScene(blank, subtypes, first + next); }));
    }
}

}  // namespace

void addExplorationSection(ReportContext& report, const ReportRequest& request, Analyst& analyst) {
    ExplorationRequest asked = request.exploration.value_or(ExplorationRequest());
    const Cohort& cohort = *request.cohort;
    const auto traits = std::make_shared<const Traits>(request.cohort, report.job);
    // The cohort may have lost the column or the group since.
    if (traits->find(asked.colour) == nullptr) {
        asked.colour.clear();
    }
    if (asked.subtypesOf && !subtypeGroup(cohort, *asked.subtypesOf)) {
        asked.subtypesOf = usualSubtypeGroup(cohort);
    }
    const Scene blank = blankScene(cohort);
    report.page.heading("Map of people");
    try {
        addMap(report, PeopleMap(traits, asked.adjusted, report.job), asked.colour, blank);
    } catch (const Error& tooFew) {
        report.page.paragraph(tooFew.what());
        return;
    }
    if (const std::optional<MotionQuality> motion = checkMotion(*traits, report.job)) {
        report.page.heading("Motion", 3);
        report.page.paragraph(motionSentences(*motion));
        addFigures(report,
                   fmt::format("The connections' correlations with the ranks of motion, given age, sex and site{}. A "
                               "band is one standard deviation.",
                               report.sources.cite({kMotionSource})),
                   {motionFigure(*motion, cohort.simulated)}, 230);
    }
    if (const auto group = asked.subtypesOf ? subtypeGroup(cohort, *asked.subtypesOf) : std::nullopt) {
        addSubtypes(report, *storedSubtypes(analyst, *group, asked.seed, report.job), *traits, blank);
    }
    if (request.contents.wants(ReportSection::Repeating)) {
        report.page.code(fmt::format("cohortex explore {} {} --out DIR",
                                     shellLine(recipeArguments(cohort.recipe, report.naming)),
                                     shellLine(asked.arguments())));
    }
}

}  // namespace cohortex
