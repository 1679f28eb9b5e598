#include "ui/report/person_sheet.h"

#include "engine/analysis/prediction/assessment_text.h"
#include "ui/figures/brain/person_scenes.h"
#include "ui/figures/brain/scene_picture.h"
#include "ui/figures/person_figures.h"
#include "ui/report/report.h"
#include "ui/report/report_page.h"

#include <QEventLoop>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr int kSheetHalf = kReportWidth / 2 - 2;
constexpr std::size_t kListedOnSheet = 5;

std::string flaggedSentence(const Assessor& assessor, const Assessment& person) {
    const std::vector<int> flagged = person.deviations.flagged();
    Texts names;
    for (const int place : std::span(flagged).first(std::min(flagged.size(), kListedOnSheet))) {
        names.push_back(fmt::format("{} (z {:+.1f})", assessor.measures().title(assessor.items()[place]),
                                    person.deviations.z[place]));
    }
    return names.empty()
               ? ""
               : fmt::format(" Flagged{}: {}.", flagged.size() > names.size() ? " most" : "", fmt::join(names, "; "));
}

void addSheetBrains(ReportPage& page, const Assessor& assessor, const Assessment& person, const Scene& canvas) {
    const auto [own, reference] = personCommunityScenes(canvas, assessor, person);
    std::vector scenes{own, reference};
    const bool deviates = person.deviations.z.size() > 0;
    if (deviates) {
        scenes.insert(scenes.begin(), deviationScene(canvas, person, DeviationsShown::All));
    }
    page.figure((deviates ? "On the left, each region's deviation. " : "") +
                    communitiesText(assessor.predictor(), person),
                convertAll(scenes, [](const Scene& scene) { return scenePicture(scene, {280, 260}, 2.5); }),
                kReportWidth / 3 - 2);
    page.paragraph(deviationsText(assessor, person) + flaggedSentence(assessor, person));
}

}  // namespace

std::vector<QImage> printPersonCharts(const Assessor& assessor, const Assessment& person) {
    std::vector<QImage> charts;
    for (const Figure& figure : {standingFigure(assessor, person), networkDeviationsFigure(assessor, person)}) {
        if (!figure.empty()) {
            charts.push_back(printedFigure(figure, {470, 350}));
        }
    }
    return charts;
}

std::string personSheet(const Assessor& assessor, const Assessment& person, const Scene& canvas,
                        const std::vector<QImage>& charts) {
    // Qt's text layout starts timers, and complains on a thread that has never had an event loop.
    const QEventLoop loop;
    const Predictor& predictor = assessor.predictor();
    ReportPage page(person.id, fmt::format("{}For research use only; not a diagnosis. Cohortex {}",
                                           predictor.simulated ? "Simulated data. " : "", COHORTEX_VERSION));
    page.smallPrint(particularsText(predictor, person));
    page.callout(fmt::format("{}{}. {} {}", predictor.simulated ? "Simulated data. " : "",
                             headlineText(predictor, person.standing), basisText(predictor, person.standing),
                             kResearchUseNotice));
    if (const std::string cautions = cautionsText(person); !cautions.empty()) {
        page.callout(cautions, true);
    }
    page.figure(charts.size() > 1 ? "The score among the cohort's, and the deviation of each pair of networks."
                                  : "The score among the cohort's.",
                charts, kSheetHalf);
    addSheetBrains(page, assessor, person, canvas);
    page.smallPrint(predictor.summary());
    return page.pdf(Pages::ShrunkToOne);
}

}  // namespace cohortex
