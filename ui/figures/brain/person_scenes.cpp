#include "ui/figures/brain/person_scenes.h"

#include "engine/analysis/prediction/assessment_text.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/person_figures.h"
#include "ui/figures/qt_text.h"

#include <QObject>

namespace cohortex {

Scene personCanvas(const Predictor& predictor) {
    Scene scene = blankScene(predictor.averageBrain());
    scene.picture = ScenePicture::Cortex;
    return scene;
}

Scene deviationScene(Scene canvas, const Assessment& person, DeviationsShown shown) {
    const Deviations& deviations = person.deviations;
    const auto regions = std::ssize(canvas.nodes);
    canvas.title = QObject::tr("Regions' mean connectivity, as z");
    if (deviations.z.size() == 0) {
        return canvas;
    }
    RowVector z = deviations.z.tail(regions);
    if (shown == DeviationsShown::Flagged) {
        const auto p = Eigen::RowVectorXd::Map(deviations.familyP.data(), deviations.z.size()).tail(regions);
        z = (p.array() <= kDeviationLevel).select(z, NAN);
    }
    paintRegionValues(canvas, z, -kDeviationScale, kDeviationScale, "z");
    return canvas;
}

std::array<Scene, 2> personCommunityScenes(const Scene& canvas, const Assessor& assessor, const Assessment& person) {
    const auto painted = [&](const Partition& partition, const QString& title) {
        Scene scene = canvas;
        scene.title = title;
        paintCommunities(scene, partition, assessor.communityNames());
        return scene;
    };
    Scene own = painted(person.communities, QObject::tr("This person"));
    for (int region = 0; region < person.certainty.size(); ++region) {
        own.nodes[region].certainty = person.certainty[region];
    }
    own.footnote = QObject::tr("%1 Pale regions are unsure.").arg(own.footnote).trimmed();
    Scene reference = painted(assessor.predictor().referenceCommunities,
                              QObject::tr("Most of %1").arg(qText(referenceTitle(assessor.predictor()))));
    reference.footnote = QObject::tr("%1 Each region's usual community.").arg(reference.footnote).trimmed();
    return {own, reference};
}

}  // namespace cohortex
