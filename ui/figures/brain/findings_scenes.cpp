#include "ui/figures/brain/findings_scenes.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/region_titles.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/qt_text.h"

#include <QObject>
#include <set>

namespace cohortex {
namespace {

constexpr int kMostDrawnFindings = 150;
constexpr QColor kInvolvedColour(0x5b, 0x67, 0x78);
constexpr QColor kPickedColour(0xf0, 0xa8, 0x00);

std::vector<SceneLegendEntry> directionLegend(const LinearDesign& design, const std::set<bool>& signs) {
    std::vector<SceneLegendEntry> legend;
    legend.reserve(signs.size());
    for (const bool positive : signs) {
        legend.push_back({qText(directionTitle(design, positive)), signColour(positive)});
    }
    return legend;
}

QString survivorsTitle(const Findings& findings, const FindingsFocus& focus, int count) {
    const QString which = focus.component >= 0 ? QObject::tr("Subnetwork %1").arg(focus.component + 1)
                          : focus.scope        ? qText(findings.measures.title(*focus.scope))
                                               : qText(correctionTitle(focus.correction));
    if (count == 0) {
        return QObject::tr("%1: no connection survives").arg(which);
    }
    if (count > kMostDrawnFindings) {
        return QObject::tr("%1: the strongest %2 of %3 connections")
            .arg(which, QString::number(kMostDrawnFindings), QString::number(count));
    }
    return (count == 1 ? QObject::tr("%1: %2 connection") : QObject::tr("%1: %2 connections"))
        .arg(which, QString::number(count));
}

}  // namespace

Scene survivorsScene(Scene scene, const Findings& findings, const FindingsFocus& focus, ScenePicture picture) {
    constexpr FindingLevel kLevel = FindingLevel::Connections;
    const BrainMeasures& measures = findings.measures;
    std::vector<int> shown = findings.ranked(kLevel);
    std::erase_if(shown, [&](int index) {
        return focus.component >= 0
                   ? findings.componentOf[index] != focus.component
                   : !findings.survives({kLevel, index}, focus.correction) || !focus.covers(measures, index);
    });
    scene.picture = picture;
    scene.title = survivorsTitle(findings, focus, static_cast<int>(shown.size()));
    shown.resize(std::min<std::size_t>(shown.size(), kMostDrawnFindings));
    const int picked = focus.picked && focus.picked->level == kLevel ? focus.picked->index : -1;
    if (picked >= 0) {
        std::erase(shown, picked);
        shown.insert(shown.begin(), picked);
    }
    std::vector<int> degrees(scene.nodes.size());
    std::set<bool> signs;
    for (const int index : shown) {
        const auto [from, to] = measures.connections()[index];
        const auto t = static_cast<float>(findings.test({kLevel, index}).t);
        scene.links.push_back(
            {from, to, index == picked ? kPickedColour : signColour(t > 0), index == picked ? 2.6F : 1, t});
        if (index != picked) {
            signs.insert(t > 0);
        }
        ++degrees[from];
        ++degrees[to];
    }
    const auto most = static_cast<float>(std::max(4, std::ranges::max(degrees)));
    for (int region = 0; region < degrees.size(); ++region) {
        SceneNode& node = scene.nodes[region];
        if (degrees[region] > 0) {
            node.size = 0.6F + 0.8F * std::sqrt(degrees[region] / most);
            node.colour = kInvolvedColour;
        } else if (picture == ScenePicture::Ring) {
            node.colour.setAlphaF(0.4F);
        }
    }
    scene.legend = directionLegend(findings.design, signs);
    if (picked >= 0) {
        scene.legend.push_back({QObject::tr("Selected"), kPickedColour});
    }
    if (picture == ScenePicture::Ring) {
        scene.footnote.clear();
    }
    return scene;
}

Scene seedMapScene(Scene scene, const Findings& findings, int seed, std::optional<int> group) {
    const Cohort& cohort = *findings.cohort;
    const std::vector<int> members =
        indicesWhere(cohort.size(), [&](int scan) { return cohort.subjects[scan].group == group; });
    RowVector values = RowVector::Constant(cohort.regionCount(), kUnknown);
    float largest = 0;
    int survivors = 0;
    for (int index = 0; index < findings.measures.connections().size(); ++index) {
        const auto [first, second] = findings.measures.connections()[index];
        if (first != seed && second != seed) {
            continue;
        }
        const int other = first == seed ? second : first;
        const auto ofScan = [&](int scan) -> double { return cohort.subjects[scan].connectivity()(seed, other); };
        const FindingId id{FindingLevel::Connections, index};
        values[other] =
            static_cast<float>(group ? meanAndDeviation(convertAll(members, ofScan)).mean : findings.test(id).t);
        largest = std::fmax(largest, std::abs(values[other]));
        survivors += findings.survives(id, findings.request.correction) ? 1 : 0;
    }
    const QString name = qText(regionTitle(cohort.atlas->regions[seed]));
    if (group) {
        scene.title = QObject::tr("%1: mean connectivity in %2").arg(name, qText(cohort.groups[*group]));
    } else {
        scene.title = QObject::tr("%1: every connection; %2 after correction").arg(name, QString::number(survivors));
    }
    const bool directed = group ? cohort.correlations : findings.design.kind != EffectKind::SeveralGroups;
    if (largest > 0) {
        paintRegionValues(scene, values, directed ? -largest : 0, largest,
                          group ? QObject::tr("Mean") : qText(statisticTitle(findings.design)));
    }
    paintSeed(scene.nodes[seed]);
    if (scene.layout->hasCortex()) {
        scene.picture = ScenePicture::Cortex;
        scene.footnote =
            directed && !group ? QObject::tr("Blue: %1").arg(qText(directionTitle(findings.design, false))) : QString();
    }
    return scene;
}

Scene regionStatisticsScene(Scene scene, const Findings& findings, const FindingsFocus& focus) {
    const BrainMeasures& measures = findings.measures;
    const bool graph = focus.picked && isGraphLevel(focus.picked->level) &&
                       static_cast<int>(measures.graphItem(*focus.picked).measure) < kRegionalMeasures;
    GraphItem item = graph ? measures.graphItem(*focus.picked) : GraphItem();
    RowVector values(std::ssize(scene.nodes));
    float largest = 0;
    for (item.region = 0; item.region < values.size(); ++item.region) {
        const FindingId id = graph ? measures.graphResult(item) : FindingId{FindingLevel::Regions, item.region};
        values[item.region] = findings.survives(id, focus.correction) ? findings.test(id).t : kUnknown;
        largest = std::fmax(largest, std::abs(values[item.region]));
    }
    const bool directed = findings.design.kind != EffectKind::SeveralGroups;
    const QString statistic = qText(statisticTitle(findings.design));
    const QString what = graph ? qText(graphMeasureLabel(item.measure).title) : QObject::tr("Mean connectivity");
    scene.title = largest > 0 ? QObject::tr("%1: %2 of the regions that survive").arg(what, statistic)
                              : QObject::tr("%1: no region survives").arg(what);
    if (largest > 0) {
        paintRegionValues(scene, values, directed ? -largest : 0, largest, statistic);
    }
    if (scene.layout->hasCortex()) {
        scene.picture = ScenePicture::Cortex;
        scene.footnote = largest > 0 && directed
                             ? QObject::tr("Blue: %1").arg(qText(directionTitle(findings.design, false)))
                             : QString();
    }
    return scene;
}

}  // namespace cohortex
