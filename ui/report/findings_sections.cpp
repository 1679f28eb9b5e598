#include "engine/analysis/findings/cautions.h"
#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/region_titles.h"
#include "engine/store/tables/explanation_tables.h"
#include "engine/store/tables/findings_tables.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/explanation_scenes.h"
#include "ui/figures/brain/findings_scenes.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/scene_picture.h"
#include "ui/figures/visit_figures.h"
#include "ui/report/report_sections.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr std::size_t kMostReportedResults = 10;
/// Of results that do not survive.
constexpr std::size_t kLeastReportedResults = 3;
constexpr int kHalfReportWidth = (kReportWidth - 2) / 2;
constexpr double kReportPictureScale = 3;

std::string effectNote(const LinearDesign& design) {
    return design.kind == EffectKind::SeveralGroups ? "" : fmt::format(" Above 0: {}.", directionTitle(design, true));
}

void addResultsTable(ReportContext& report, const Findings& findings, FindingLevel level, const std::string& what,
                     std::size_t least = kLeastReportedResults) {
    const std::size_t survivors = findings.survivorCount(level);
    const auto results = strongestResults(findings, level, std::clamp(survivors, least, kMostReportedResults));
    Table table = findingsTable(findings, results);
    const bool showsQ = findings.request.correction == Correction::DiscoveryRate;
    append(table.columns, {{.title = showsQ ? "p (FWE)" : "q (FDR)"}, {.title = "df", .decimals = 0}});
    bool located = false;
    for (std::size_t row = 0; row < results.size(); ++row) {
        const EffectTest& test = findings.test(results[row]);
        if (const std::string place = findings.measures.coordinates(results[row]); !place.empty()) {
            std::get<Label>(table.rows[row].front()).title += '\n' + place;
            located = true;
        }
        append(table.rows[row], {pLabel(showsQ ? test.familyP : test.q), test.freedom});
    }
    const std::size_t tested = findings.testedCount(level);
    report.page.table(
        fmt::format(
            "{} {}, of which {} correction.{}{}{}",
            results.size() < tested ? fmt::format("The {} strongest of the {}", results.size(), tested) : "The", what,
            survivors == 0 ? "none survives" : fmt::format("{} survive{}", survivors, survivors == 1 ? "s" : ""),
            effectNote(findings.design), survivors > 0 ? " Choosing the strongest inflates their effect sizes." : "",
            located ? " Under each name are the regions' centres, as x, y and z in millimetres." : ""),
        table, level == FindingLevel::Connections || level == FindingLevel::Regions ? "\n" : " ");
}

std::string connectionCounts(const Findings& findings) {
    const auto count = [&](Correction correction) {
        return findings.survivorCount(FindingLevel::Connections, correction);
    };
    return fmt::format(
        "At the level of 0.05, the number of connections that pass is {} by the largest statistic, {} by "
        "the threshold-free network-based statistic, and {} by the false discovery rate. ",
        count(Correction::FamilyWise), count(Correction::ThresholdFree), count(Correction::DiscoveryRate));
}

QImage halfWidthPicture(const Scene& scene, StandardView view = StandardView::Top) {
    return scenePicture(scene, {kHalfReportWidth, kHalfReportWidth - 30}, kReportPictureScale, view);
}

void addFindingsPictures(ReportContext& report, const Findings& findings, const Scene& blank) {
    const FindingsFocus focus{findings.request.correction};
    const std::string statistic = statisticTitle(findings.design);
    addFigures(
        report,
        fmt::format("The {} of the mean connectivity within and between networks, framed where it survives correction.",
                    statistic),
        {networkPairsMap(findings, focus).figure}, 300);
    addFigures(
        report,
        fmt::format(
            "The {} of every connection above the diagonal, and below it of those that survive (correction: {}).",
            statistic, correctionTitle(focus.correction)),
        {connectionsMap(findings, focus).figure}, 440);
    if (findings.survivorCount(FindingLevel::Connections) > 0) {
        Scene brain = survivorsScene(blank, findings, focus, ScenePicture::Spheres);
        Scene ring = survivorsScene(blank, findings, focus, ScenePicture::Ring);
        const std::string title = std::exchange(brain.title, {}).toStdString();
        ring.title.clear();
        ring.legend.clear();
        report.page.figure(fmt::format("The connections that survive, on a ring of regions and {}. {}.",
                                       blank.axes ? "in space" : "from above", title),
                           {halfWidthPicture(ring), halfWidthPicture(brain)}, kHalfReportWidth);
    }
}

void addStrongestConnection(ReportContext& report, const Findings& findings) {
    const auto strongest = strongestResults(findings, FindingLevel::Connections, 1);
    if (strongest.empty() || !findings.survives(strongest.front(), findings.request.correction)) {
        return;
    }
    const FindingId id = strongest.front();
    const PeopleBehind people =
        peopleBehind(findings, id.level, [id](const BrainMeasures& measures) { return measures.values(id); });
    addFigures(report,
               fmt::format("The strongest connection, {}, at each visit. Thin lines join each person's values, "
                           "unadjusted; bars are 95% intervals of the means.",
                           findings.measures.title(id)),
               {visitsFigure(findings, people, id, false)}, 250);
    addFigures(
        report,
        fmt::format(
            "The people behind the strongest connection, {}{}. Choosing the strongest inflates its effect.{}",
            findings.measures.title(id), people.sites.empty() ? "" : " (left), and its effect within each site (right)",
            findings.design.kind == EffectKind::Score && people.sites.empty() ? "" : " Bars are 95% intervals."),
        {peopleFigure(findings, people, findings.measures.unit(id), false), siteEffectsFigure(findings, people)}, 250);
}

/// Names the regions that have most of a subnetwork's connections.
std::string hubsSentence(const Findings& findings, int component) {
    constexpr std::size_t kNamedHubs = 5;
    std::vector<int> degrees(findings.cohort->regionCount());
    for (const int connection : findings.components[component].connections) {
        for (const int region : findings.measures.connections()[connection]) {
            ++degrees[region];
        }
    }
    std::vector<int> hubs = indicesBelow(static_cast<int>(degrees.size()));
    std::ranges::stable_sort(hubs, std::greater(), [&](int region) { return degrees[region]; });
    hubs.resize(std::min<std::size_t>(kNamedHubs, findings.components[component].regions));
    const Texts names = convertAll(hubs, [&](int region) {
        return fmt::format("{} ({})", regionTitle(findings.cohort->atlas->regions[region]), degrees[region]);
    });
    return fmt::format("The regions with the most connections in subnetwork {} are: {}.", component + 1,
                       fmt::join(names, "; "));
}

void addSubnetworks(ReportContext& report, const Findings& findings) {
    Texts hubs;
    for (const NetworkComponent& one : findings.components) {
        if (std::min(one.extentP, one.intensityP) > kSignificanceLevel) {
            break;
        }
        hubs.push_back(hubsSentence(findings, static_cast<int>(hubs.size())));
    }
    Table components = componentsTable(findings);
    components.rows.resize(std::min(components.rows.size(), std::max(hubs.size(), kLeastReportedResults)));
    report.page.table(
        fmt::format("The largest subnetworks beyond {} = {}, with family-wise p-values by the network-based statistic.",
                    statisticTitle(findings.design), findings.request.threshold),
        components);
    if (!hubs.empty()) {
        report.page.paragraph(fmt::to_string(fmt::join(hubs, " ")));
    }
}

void addRegionResults(ReportContext& report, const Findings& findings, const Scene& blank) {
    addResultsTable(report, findings, FindingLevel::Regions, "regions");
    if (findings.survivorCount(FindingLevel::Regions) > 0 && blank.layout->hasCortex()) {
        report.page.figure("The regions whose mean connectivity survives correction. The others are grey.",
                           {scenePicture(regionStatisticsScene(blank, findings, {findings.request.correction}),
                                         {kReportWidth - 2, 160}, kReportPictureScale)},
                           kReportWidth - 2);
    }
}

}  // namespace

Table withCoordinates(Table table, const Atlas& atlas) {
    for (std::vector<TableCell>& row : table.rows) {
        for (TableCell& cell : row) {
            auto* label = std::get_if<Label>(&cell);
            // A name that several regions share says nothing of the place.
            if (label != nullptr && atlas.hasPositions() &&
                std::ranges::count(atlas.regions, label->key, &Region::name) == 1) {
                label->title += '\n' + coordinatesText(*std::ranges::find(atlas.regions, label->key, &Region::name));
            }
        }
    }
    return table;
}

void addFindingsSection(ReportContext& report, const Findings& findings) {
    report.page.paragraph(fmt::format("{} The model covers {}", findingsSentence(findings), modelSentences(findings)));
    report.page.paragraph(fmt::format("{} {} {}", furtherTestsSentence(findings), connectionCounts(findings),
                                      inflationSentence(findings)));
    for (const FindingsCaution& caution : findingsCautions(findings)) {
        report.page.callout(caution.text, true);
    }
    const Scene blank = blankScene(*findings.cohort);
    addFindingsPictures(report, findings, blank);
    addResultsTable(report, findings, FindingLevel::Connections, "connections");
    addStrongestConnection(report, findings);
    addSubnetworks(report, findings);
    addResultsTable(report, findings, FindingLevel::NetworkPairs, "pairs of networks");
    addRegionResults(report, findings, blank);
    addResultsTable(report, findings, FindingLevel::WholeCoupling, "couplings of two measures over the whole brain");
    addResultsTable(report, findings, FindingLevel::RegionalCoupling, "regional couplings of two measures");
}

void addGraphSection(ReportContext& report, const Findings& findings) {
    report.page.paragraph(graphSentence(findings) + " Each measure is the area under its curve over the densities.");
    addResultsTable(report, findings, FindingLevel::WholeGraph, "whole-brain measures", kWholeBrainMeasures);
    std::vector<FindingId> strongest = strongestResults(findings, FindingLevel::WholeGraph, 2);
    std::erase_if(strongest, [&](FindingId id) { return !findings.survives(id, findings.request.correction); });
    addFigures(report, "The strongest whole-brain effects at each density, with uncorrected 95% intervals.",
               convertAll(strongest, [&](FindingId id) { return densityFigure(findings, id); }), 200);
    addResultsTable(report, findings, FindingLevel::RegionalGraph, "regional measures");
}

void addExplanationSection(ReportContext& report, const Explanation& explanation) {
    report.page.heading("What the model uses");
    report.page.paragraph(explanation.summary() + ' ' + explanation.regionSummary());
    if (!explanation.isTrustworthy()) {
        return;
    }
    const auto first = [&](Table table) {
        table.rows.resize(std::min(table.rows.size(), kMostReportedResults));
        return withCoordinates(std::move(table), *explanation.cohort->atlas);
    };
    report.page.table("The connections that the model follows most. The effect is a correlation, and has no p-value.",
                      first(connectionInfluenceTable(explanation)));
    const Scene blank = blankScene(*explanation.cohort);
    Scene side = connectionScene(blank, explanation, -1);
    const Scene top = side;
    side.title.clear();
    side.legend.clear();
    report.page.figure("The connections that the model follows most, in two views.",
                       {halfWidthPicture(top), halfWidthPicture(side, StandardView::Left)}, kHalfReportWidth);
    if (explanation.ranksRegions()) {
        report.page.table("The regions whose connections the model follows most.",
                          first(regionInfluenceTable(explanation)));
    }
}

}  // namespace cohortex
