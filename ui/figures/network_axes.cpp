#include "ui/figures/network_axes.h"

#include "ui/figures/qt_text.h"
#include <map>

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

std::vector<int> orderByNetwork(Figure& figure, const std::vector<RegionNetwork>& networks) {
    HeatMap& map = *figure.heatMap;
    FigureAxis axis;
    for (const auto& [network, regions] : regionsByNetwork(networks)) {
        const int first = static_cast<int>(axis.hoverNames.size());
        if (first > 0) {
            map.dividers.push_back(first);
        }
        axis.landmarks[first + (regions.size() - 1) / 2.0] = qText(networkTitle(network));
        for (const int region : regions) {
            axis.hoverNames.append(figure.x.hoverNames[region]);
        }
    }
    figure.x = figure.y = axis;
    std::vector<int> order = networkOrder(networks);
    map.values = map.values(order, order).eval();
    return order;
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

}  // namespace cohortex
