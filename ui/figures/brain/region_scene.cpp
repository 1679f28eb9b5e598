#include "ui/figures/brain/region_scene.h"

#include "ui/figures/colours.h"
#include "ui/figures/qt_text.h"

#include <ranges>

namespace cohortex {
namespace {

constexpr float kFadedSize = 0.4F;

}  // namespace

Scene regionScene(const Atlas& atlas, const Matrix* layout) {
    Scene scene;
    scene.nodes.reserve(atlas.size());
    for (int index = 0; index < atlas.size(); ++index) {
        const Region& region = atlas.regions[index];
        const float* position = layout != nullptr ? layout->row(index).data() : region.position->data();
        const QString name = qText(region.name);
        scene.nodes.push_back({{position[0], position[1], position[2]}, kFadedColour, name, kFadedSize, name});
    }
    if (layout != nullptr) {
        const QString component = QObject::tr("Component %1");
        scene.axes = axesAround(scene.nodes, {component.arg(1), component.arg(2), component.arg(3)});
    }
    return scene;
}

Scene networkScene(const Atlas& atlas, const BrainNetwork& network, const NetworkLook& look) {
    Scene scene = regionScene(atlas, look.anatomical && atlas.hasPositions() ? nullptr : &network.embeddingPositions);
    const auto isFaded = [&](int region) { return !look.faded.empty() && look.faded[region]; };
    for (int region = 0; region < atlas.size(); ++region) {
        SceneNode& node = scene.nodes[region];
        node.category = network.partition[region];
        node.description += QObject::tr(", community %1").arg(node.category + 1);
        if (!isFaded(region)) {
            node.colour = seriesColour(node.category);
            node.size = 1;
        }
    }
    for (const auto& [from, to, value] : network.connections | std::views::take(look.connections)) {
        scene.footnote = QObject::tr("Tubes: %1 and above").arg(value, 0, 'g', 2);
        if (!isFaded(from) && !isFaded(to)) {
            const bool inside = network.partition[from] == network.partition[to];
            scene.links.push_back({from, to, inside ? scene.nodes[from].colour : kFadedColour, 0.9F, value});
        }
    }
    return scene;
}

std::vector<SceneLegendEntry> communityLegend(int count) {
    std::vector<SceneLegendEntry> legend;
    legend.reserve(count);
    for (int community = 0; community < count; ++community) {
        legend.push_back({QObject::tr("Community %1").arg(community + 1), seriesColour(community)});
    }
    return legend;
}

}  // namespace cohortex
