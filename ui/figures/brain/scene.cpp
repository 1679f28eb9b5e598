#include "ui/figures/brain/scene.h"

#include <algorithm>

namespace cohortex {

std::array<SceneAxis, 3> axesAround(const std::vector<SceneNode>& nodes, const std::array<QString, 3>& titles) {
    std::array<SceneAxis, 3> axes;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis].title = titles[axis];
        if (nodes.empty()) {
            continue;
        }
        const auto [lowest, highest] =
            std::ranges::minmax_element(nodes, {}, [axis](const SceneNode& node) { return node.position[axis]; });
        const float margin = lowest->position[axis] < highest->position[axis] ? 0 : 1;
        axes[axis].minimum = lowest->position[axis] - margin;
        axes[axis].maximum = highest->position[axis] + margin;
    }
    return axes;
}

}  // namespace cohortex
