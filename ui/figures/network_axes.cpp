#include "ui/figures/network_axes.h"

#include "ui/figures/qt_text.h"
#include <map>
#include <set>

namespace cohortex {
namespace {

std::map<CanonicalNetwork, std::vector<int>> regionsByNetwork(const std::vector<RegionNetwork>& networks) {
    std::map<CanonicalNetwork, std::vector<int>> members;
    for (const int region : networkOrder(networks)) {
        members[networks[region].network].push_back(region);
    }
    return members;
}

}  // namespace

std::vector<int> orderInBlocks(Figure& figure, const std::vector<int>& blocks,
                               const std::function<QString(int)>& name) {
    std::map<int, std::vector<int>> members;
    for (int region = 0; region < std::ssize(blocks); ++region) {
        members[blocks[region]].push_back(region);
    }
    HeatMap& map = *figure.heatMap;
    FigureAxis axis;
    std::vector<int> order;
    for (const auto& [block, regions] : members) {
        if (!order.empty()) {
            map.dividers.push_back(std::ssize(order));
        }
        axis.landmarks[order.size() + (regions.size() - 1) / 2.0] = name(block);
        for (const int region : regions) {
            axis.hoverNames.append(figure.x.hoverNames[region]);
            order.push_back(region);
        }
    }
    figure.x = figure.y = axis;
    map.values = map.values(order, order).eval();
    return order;
}

std::vector<int> orderByNetwork(Figure& figure, const std::vector<RegionNetwork>& networks) {
    std::vector<int> blocks(networks.size());
    std::ranges::transform(networks, blocks.begin(),
                           [](const RegionNetwork& one) { return static_cast<int>(one.network); });
    return orderInBlocks(figure, blocks,
                         [](int block) { return qText(networkTitle(static_cast<CanonicalNetwork>(block))); });
}

Figure networkMeansFigure(const Matrix& values, const std::vector<RegionNetwork>& networks) {
    const auto members = regionsByNetwork(networks);
    Figure figure{.heatMap = HeatMap{.values = Matrix(std::ssize(members), std::ssize(members))}};
    float* cell = figure.heatMap->values.data();
    for (const auto& [network, rows] : members) {
        figure.x.categories.append(qText(networkTitle(network)));
        for (const auto& [other, columns] : members) {
            const Matrix block = values(rows, columns);
            *cell++ = network == other ? (block.sum() - block.trace()) / (block.size() - block.rows()) : block.mean();
        }
    }
    figure.y = figure.x;
    return figure;
}

std::vector<QPoint> layOutNetworkPairs(Figure& figure, const std::vector<std::array<CanonicalNetwork, 2>>& pairs) {
    std::set<CanonicalNetwork> networks;
    for (const auto& pair : pairs) {
        networks.insert(pair.begin(), pair.end());
    }
    for (const CanonicalNetwork network : networks) {
        figure.x.categories.append(qText(networkTitle(network)));
    }
    figure.y = figure.x;
    figure.heatMap->values.setConstant(std::ssize(networks), std::ssize(networks), NAN);
    const auto place = [&](CanonicalNetwork network) {
        return static_cast<int>(std::distance(networks.begin(), networks.find(network)));
    };
    std::vector<QPoint> cells(pairs.size());
    std::ranges::transform(pairs, cells.begin(),
                           [&](const auto& pair) { return QPoint(place(pair[0]), place(pair[1])); });
    return cells;
}

}  // namespace cohortex
