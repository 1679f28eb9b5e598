#include "engine/cohort/networks.h"

#include "engine/cohort/former_positions.h"
#include "engine/core/lists.h"

#include <QFile>
#include <QResource>
#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// Of the volume, whose voxel (i, j, k) lies at x = 90 - 2i, y = 2j - 126, z = 2k - 72.
constexpr std::array<int, 3> kVoxelCounts{91, 109, 91};

std::optional<RegionNetwork> networkWithin(const Position& centre, int millimetres) {
    // A byte for each voxel, i running fastest: 0 for none, or else the network from 1.
    static const QByteArray volume = qUncompress(QResource(":/networks/volume.zlib").uncompressedData());
    const std::array<float, 3> voxel{(90 - centre[0]) / 2, (centre[1] + 126) / 2, (centre[2] + 72) / 2};
    const float radius = millimetres / 2.0F;
    const auto bound = [&](int axis, float offset) {
        return static_cast<int>(std::fmax(0, std::fmin(voxel[axis] + offset, kVoxelCounts[axis] - 1)));
    };
    RegionNetwork found;
    float total = 0;
    for (int k = bound(2, -radius); k <= bound(2, radius); ++k) {
        for (int j = bound(1, -radius); j <= bound(1, radius); ++j) {
            for (int i = bound(0, -radius); i <= bound(0, radius); ++i) {
                const char network = volume[i + kVoxelCounts[0] * (j + kVoxelCounts[1] * k)];
                if (network > 0 && std::hypot(i - voxel[0], j - voxel[1], k - voxel[2]) <= radius) {
                    ++found.shares[network - 1];
                    ++total;
                }
            }
        }
    }
    if (total == 0) {
        return std::nullopt;
    }
    std::ranges::for_each(found.shares, [total](float& share) { share /= total; });
    found.network = static_cast<CanonicalNetwork>(std::ranges::max_element(found.shares) - found.shares.begin());
    return found;
}

std::vector<RegionNetwork> tabledNetworks(const std::string& atlasName) {
    QFile file(QString(":/networks/%1.tsv").arg(QString::fromStdString(atlasName)));
    if (!file.open(QIODevice::ReadOnly)) {
        return {};
    }
    const QList<QByteArray> headings = file.readLine().trimmed().split('\t').mid(2);
    std::vector<RegionNetwork> networks;
    while (!file.atEnd()) {
        const QList<QByteArray> cells = file.readLine().trimmed().split('\t');
        RegionNetwork& region = networks.emplace_back();
        region.network = static_cast<CanonicalNetwork>(headings.indexOf(cells[1]));
        std::ranges::transform(cells.mid(2), region.shares.begin(),
                               [](const QByteArray& cell) { return cell.toFloat(); });
    }
    return networks;
}

std::vector<int> rowsByPosition(const Atlas& atlas, const std::vector<Region>& known) {
    std::vector<int> rows;
    for (const Region& region : atlas.regions) {
        const auto found = std::ranges::find(known, region.position, &Region::position);
        if (found == known.end()) {
            return {};
        }
        rows.push_back(static_cast<int>(found - known.begin()));
    }
    return rows;
}

}  // namespace

std::string networkTitle(CanonicalNetwork network) {
    constexpr std::array<const char*, kCanonicalNetworkCount> kTitles{
        "Visual",         "Somatomotor", "Dorsal attention", "Ventral attention", "Limbic",
        "Frontoparietal", "Default",     "Subcortical",      "Cerebellum",        "Brainstem"};
    return kTitles[static_cast<int>(network)];
}

std::vector<int> builtInRows(const Atlas& atlas) {
    if (!isBuiltInAtlas(atlas.name)) {
        return {};
    }
    const Atlas known = builtInAtlas(atlas.name);
    const std::vector<int> rows = rowsByPosition(atlas, known.regions);
    return rows.empty() ? rowsByPosition(atlas, withFormerPositions(known).regions) : rows;
}

std::vector<RegionNetwork> regionNetworks(const Atlas& atlas) {
    if (!atlas.hasPositions()) {
        return {};
    }
    const std::vector<int> rows = builtInRows(atlas);
    const std::vector<RegionNetwork> table = rows.empty() ? std::vector<RegionNetwork>() : tabledNetworks(atlas.name);
    std::vector<RegionNetwork> networks;
    for (int region = 0; region < atlas.size(); ++region) {
        std::optional<RegionNetwork> found = table.empty() ? std::nullopt : std::optional(table[rows[region]]);
        // The centroid of a folded region can lie in white matter or just outside the brain.
        for (int millimetres = 5; !found && millimetres <= 20; millimetres += 5) {
            found = networkWithin(*atlas.regions[region].position, millimetres);
        }
        if (!found) {
            return {};
        }
        networks.push_back(*found);
    }
    return networks;
}

std::vector<int> networkOrder(const std::vector<RegionNetwork>& networks) {
    std::vector<int> order = indicesBelow(networks.size());
    std::ranges::stable_sort(order, {}, [&](int region) { return networks[region].network; });
    return order;
}

}  // namespace cohortex
