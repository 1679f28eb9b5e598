#include "ui/figures/brain/region_scene.h"

#include "ui/figures/colours.h"
#include "ui/figures/qt_text.h"

#include <ranges>

namespace cohortex {
namespace {

constexpr float kFadedSize = 0.4F;

SceneLegendEntry communityEntry(const std::vector<CommunityName>& names, int community) {
    if (names.empty()) {
        return {QObject::tr("Community %1").arg(community + 1), seriesColour(community)};
    }
    const auto& [title, network] = names[community];
    return {qText(title), network ? networkColour(*network) : seriesColour(community)};
}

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
        const SceneLegendEntry community = communityEntry(look.names, node.category);
        node.description += ": " + community.text;
        if (!isFaded(region)) {
            node.colour = community.colour;
            node.size = 1;
        }
    }
    for (const auto& [from, to, value] : network.connections | std::views::take(look.connections)) {
        scene.footnote = QObject::tr("Connections of %1 and above.").arg(value, 0, 'g', 2);
        if (!isFaded(from) && !isFaded(to)) {
            const bool inside = network.partition[from] == network.partition[to];
            scene.links.push_back({from, to, inside ? scene.nodes[from].colour : kFadedColour, 0.9F, value});
        }
    }
    return scene;
}

std::vector<SceneLegendEntry> communityLegend(const std::vector<CommunityName>& names) {
    std::vector<SceneLegendEntry> legend(names.size());
    for (int community = 0; community < names.size(); ++community) {
        legend[community] = communityEntry(names, community);
    }
    return legend;
}

QColor networkColour(CanonicalNetwork network) {
    constexpr std::array<QRgb, kCanonicalNetworkCount> kColours{0x8a4baf, 0x4a97d2, 0x009e73, 0xe394c8, 0xd9c921,
                                                                0xee9a1e, 0xd2473f, 0x2c4a86, 0x5fd6dc, 0x8c564b};
    return kColours[static_cast<int>(network)];
}

void paintRegionValues(Scene& scene, const RowVector& values, float low, float high, const QString& meaning) {
    const auto colourOf = [&](float value) {
        const float share = low < 0 && high > 0 ? value / std::max(-low, high) : (value - low) / (high - low);
        const bool warm = low < 0 && share > 0;
        return blended(warm ? QColor(0xb2182b) : QColor(0x08519c), QColor(0xf4f4f4),
                       std::min(1.0F, low < 0 ? std::abs(share) : std::max(share, 0.0F)));
    };
    for (int region = 0; SceneNode & node : scene.nodes) {
        const float value = values[region++];
        node.colour = std::isnan(value) ? kFadedColour : colourOf(value);
        node.size = std::isnan(value) ? kFadedSize : 1;
        node.description += QString(", %1 %2").arg(meaning, numberText(value));
    }
    scene.legend.clear();
    for (const float value : {high, (low + high) / 2, low}) {
        scene.legend.push_back({numberText(value), colourOf(value)});
    }
}

}  // namespace cohortex
