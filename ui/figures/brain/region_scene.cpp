#include "ui/figures/brain/region_scene.h"

#include "engine/cohort/region_titles.h"
#include "ui/figures/colours.h"
#include "ui/figures/qt_text.h"

namespace cohortex {
namespace {

constexpr float kFadedSize = 0.4F;

void moveToCortex(Scene& scene) {
    if (scene.picture == ScenePicture::Spheres && scene.hasCortex()) {
        scene.picture = ScenePicture::Cortex;
    }
}

}  // namespace

Scene regionScene(const Atlas& atlas, const Matrix* layout) {
    Scene scene;
    scene.nodes.reserve(atlas.size());
    // The components' unit means nothing, and counts of streamlines would give ticks too long to read.
    const Matrix scaled =
        layout != nullptr ? Matrix(*layout / std::max(layout->cwiseAbs().maxCoeff(), 1e-20F)) : Matrix();
    for (int index = 0; index < atlas.size(); ++index) {
        const Region& region = atlas.regions[index];
        const float* position = layout != nullptr ? scaled.row(index).data() : region.position->data();

        scene.nodes.push_back(
            {{position[0], position[1], position[2]}, kFadedColour, qText(regionTitle(region)), kFadedSize});
    }
    if (layout != nullptr) {
        const QString component = QObject::tr("Component %1");
        scene.axes = axesAround(scene.nodes, {component.arg(1), component.arg(2), component.arg(3)});
    }
    return scene;
}

void fade(SceneNode& node) {
    node.colour = kFadedColour;
    node.size = kFadedSize;
    node.certainty = 1;
}

void paintSeed(SceneNode& node) {
    node.colour = QColor(0x1f9d6b);
    node.size = 1.3F;
    node.marked = true;
}

std::vector<SceneLegendEntry> communityLegend(const std::vector<CommunityName>& names) {
    std::vector<SceneLegendEntry> legend(names.size());
    for (int community = 0; community < names.size(); ++community) {
        const auto& [title, network] = names[community];
        legend[community] = {qText(title), network ? networkColour(*network) : seriesColour(community)};
    }
    return legend;
}

QColor networkColour(CanonicalNetwork network) {
    constexpr std::array<QRgb, kCanonicalNetworkCount> kColours{0x8a4baf, 0x4a97d2, 0x009e73, 0xe394c8, 0xd9c921,
                                                                0xee9a1e, 0xd2473f, 0x2c4a86, 0x5fd6dc, 0x8c564b};
    return kColours[static_cast<int>(network)];
}

void paintCommunities(Scene& scene, const Partition& partition, const std::vector<CommunityName>& names,
                      const std::vector<int>& marked) {
    moveToCortex(scene);
    scene.legend = communityLegend(names);
    for (int region = 0; SceneNode & node : scene.nodes) {
        node.category = partition[region++];
        node.colour = scene.legend[node.category].colour;
        node.size = 1;
        node.remarks.append(QObject::tr("Community: %1").arg(scene.legend[node.category].text));
    }
    for (const int region : marked) {
        scene.nodes[region].marked = true;
    }
}

void paintRegionValues(Scene& scene, const RowVector& values, float low, float high, const QString& meaning) {
    moveToCortex(scene);
    scene.legend.clear();
    scene.colourBar = ColourBar{meaning, low, high};
    for (int region = 0; SceneNode & node : scene.nodes) {
        const float value = values[region++];
        fade(node);
        if (!std::isnan(value)) {
            node.colour = scene.colourBar->colourOf(value);
            node.size = 1;
            node.value = value;
            node.remarks.append(QString("%1: %2").arg(meaning, QString::number(value, 'g', 3)));
        }
    }
}

}  // namespace cohortex
