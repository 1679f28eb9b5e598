#include "ui/figures/brain/region_layout.h"

#include "ui/figures/brain/brain_surface.h"
#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// Empty if the atlas has no labels on the surface.
std::vector<int> labelledVertices(const Atlas& atlas) {
    const std::vector<int> rows = builtInRows(atlas);
    std::vector<int> regions;
    for (const float label :
         rows.empty() ? std::vector<float>() : vertexValues("labels/" + QString::fromStdString(atlas.name))) {
        const auto found = std::ranges::find(rows, static_cast<int>(label) - 1);
        regions.push_back(found == rows.end() ? -1 : static_cast<int>(found - rows.begin()));
    }
    return regions;
}

/// Each vertex outside the medial wall takes the nearest cortical region of its side, unless that is far away.
std::vector<int> nearestRegions(const RegionLayout& layout) {
    constexpr float kFarthest = 35;
    constexpr float kMidlineWidth = 3;
    const std::vector<float> cortex = vertexValues("labels/yeo7");
    std::vector<int> regions;
    for (const auto& [mesh, outwards] : {std::pair(Mesh::PialLeft, -1.0F), std::pair(Mesh::PialRight, 1.0F)}) {
        for (const QVector3D& vertex : brainSurface(mesh).vertices) {
            float least = cortex[regions.size()] > 0 ? kFarthest * kFarthest : 0;
            int& nearest = regions.emplace_back(-1);
            for (int region = 0; region < layout.atlas.size(); ++region) {
                const auto [x, y, z] = *layout.atlas.regions[region].position;
                const float distance = (vertex - QVector3D(x, y, z)).lengthSquared();
                if (distance < least && x * outwards > -kMidlineWidth && isCortical(layout.networks[region].network)) {
                    least = distance;
                    nearest = region;
                }
            }
        }
    }
    return regions;
}

using SharesByVertex = std::vector<std::array<VertexShare, 3>>;

SharesByVertex blurredShares(const SharesByVertex& shares) {
    std::vector<std::map<int, float>> sums(shares.size());
    std::vector<float> totals(shares.size());
    for (qsizetype offset = 0; const Mesh mesh : {Mesh::PialLeft, Mesh::PialRight}) {
        const QList<qint32>& corners = brainSurface(mesh).corners;
        for (qsizetype corner = 0; corner < corners.size(); ++corner) {
            const qsizetype vertex = offset + corners[corner];
            for (const qsizetype source :
                 {corner, corner - corner % 3 + (corner + 1) % 3, corner - corner % 3 + (corner + 2) % 3}) {
                for (const auto [region, share] : shares[offset + corners[source]]) {
                    if (share > 0) {
                        sums[vertex][region] += share;
                        totals[vertex] += share;
                    }
                }
            }
        }
        offset += brainSurface(mesh).vertices.size();
    }
    SharesByVertex blurred(shares.size());
    for (std::size_t vertex = 0; vertex < shares.size(); ++vertex) {
        for (const auto& [region, sum] : sums[vertex]) {
            VertexShare carried{region, sum / totals[vertex]};
            for (VertexShare& ranked : blurred[vertex]) {
                if (carried.share > ranked.share) {
                    std::swap(carried, ranked);
                }
            }
        }
    }
    return blurred;
}

}  // namespace

RegionLayoutPtr makeRegionLayout(const Atlas& atlas) {
    const auto layout = std::make_shared<RegionLayout>(RegionLayout{atlas, regionNetworks(atlas)});
    if (layout->networks.empty()) {
        return layout;
    }
    layout->sulcalDepth = vertexValues("sulcal-depth");
    std::vector<int> regions = labelledVertices(atlas);
    layout->approximate = regions.empty();
    if (layout->approximate) {
        regions = nearestRegions(*layout);
    }
    for (const int region : regions) {
        layout->vertices.push_back({{{region, 1}}});
    }
    layout->vertices = blurredShares(blurredShares(layout->vertices));
    const std::set<int> painted(regions.begin(), regions.end());
    for (int region = 0; region < atlas.size(); ++region) {
        if (!painted.contains(region)) {
            layout->deepRegions.push_back(region);
        }
    }
    return layout;
}

}  // namespace cohortex
