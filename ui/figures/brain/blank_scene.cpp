#include "ui/figures/brain/blank_scene.h"

#include "engine/analysis/communities/community_space.h"
#include "engine/cohort/group_mean.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"

#include <QObject>

namespace cohortex {

Scene blankScene(const Cohort& cohort) {
    Scene scene;
    if (cohort.atlas->hasPositions()) {
        scene = regionScene(*cohort.atlas, nullptr);
    } else {
        const Matrix mean = groupMean(cohort);
        const Matrix layout = embeddingPositions(mean, principalAxes(mean));
        scene = regionScene(*cohort.atlas, &layout);
        scene.footnote = QObject::tr("No coordinates: placed by mean connectivity");
    }
    scene.layout = makeRegionLayout(*cohort.atlas);
    scene.simulated = cohort.simulated;
    return scene;
}

QColor signColour(bool positive) {
    return positive ? QColor(0xc8372d) : QColor(0x2f78bd);
}

}  // namespace cohortex
