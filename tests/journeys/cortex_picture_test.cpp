#include "engine/cohort/demo.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/test_registry.h"
#include "ui/figures/brain/brain_surface.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/figures/brain/cortex_picture.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/network_axes.h"

#include <QPainter>

namespace cohortex {

class CortexPictureTest : public QObject {
    Q_OBJECT

    /// Two rows of hemispheres, lateral above medial, with the chosen regions in red.
    static QImage painted(const Atlas& atlas, ScenePicture picture, const std::function<bool(const Region&)>& chosen) {
        Scene scene = regionScene(atlas, nullptr);
        scene.picture = picture;
        scene.layout = makeRegionLayout(atlas);
        for (int region = 0; region < atlas.size(); ++region) {
            scene.nodes[region].colour = chosen(atlas.regions[region]) ? Qt::red : Qt::gray;
        }
        QImage image(400, 300, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintCortex(painter, image.rect(), scene);
        return image;
    }

private slots:
    void everyVertexShowsARegionOfItsOwnSide() {
        const qsizetype perSide = brainSurface(Mesh::PialLeft).vertices.size();
        for (const std::string& name : builtInAtlasNames()) {
            const RegionLayoutPtr layout = makeRegionLayout(builtInAtlas(name));
            QVERIFY2(std::ssize(layout->vertices) == 2 * perSide, name.c_str());
            int coloured = 0;
            for (qsizetype vertex = 0; vertex < 2 * perSide; ++vertex) {
                if (const int index = layout->vertices[vertex][0].region; index >= 0) {
                    const Region& region = layout->atlas.regions[index];
                    const bool left = vertex < perSide;
                    QVERIFY2((*region.position)[0] * (left ? -1 : 1) > -3, (name + ' ' + region.name).c_str());
                    ++coloured;
                }
            }
            QVERIFY2(coloured > 1.5 * perSide, name.c_str());
        }
    }

    void theLeftMeshesLieOnTheLeft() {
        for (const Mesh mesh : {Mesh::PialLeft, Mesh::InflatedLeft}) {
            QCOMPARE_LT(std::ranges::max(brainSurface(mesh).vertices, {}, &QVector3D::x).x(), 4);
        }
        for (const Mesh mesh : {Mesh::PialRight, Mesh::InflatedRight}) {
            QCOMPARE_GT(std::ranges::min(brainSurface(mesh).vertices, {}, &QVector3D::x).x(), -4);
        }
    }

    void eachSideIsPaintedOverItsCaptionAndFacesOutwards() {
        const Atlas atlas = builtInAtlas("desikan-killiany-68");
        for (const ScenePicture picture : {ScenePicture::InflatedCortex, ScenePicture::PialCortex}) {
            for (const Side side : {Side::Left, Side::Right}) {
                const QList<QPoint> front =
                    test::pixelsOfHue(painted(atlas, picture,
                                              [side](const Region& region) {
                                                  return namedSide(region.name) == side && (*region.position)[1] > 30;
                                              }),
                                      Qt::red);
                QCOMPARE_GT(front.size(), 1000);
                for (const QPoint& pixel : front) {
                    const int fromOwnEdge = side == Side::Left ? pixel.x() : 399 - pixel.x();
                    // From outside, the nose points to the picture's edge; from the midline, to its middle.
                    QVERIFY(fromOwnEdge < 200 && (pixel.y() < 142) == (fromOwnEdge < 100));
                }
            }
        }
    }

    void deepStructuresKeepTheirSides() {
        const Atlas atlas = builtInAtlas("harvard-oxford-110-fsl");
        const auto discOf = [&](const std::string& name) {
            return test::pixelsOfHue(
                painted(atlas, ScenePicture::InflatedCortex, [&](const Region& region) { return region.name == name; }),
                Qt::red);
        };
        const QList<QPoint> left = discOf("Left Thalamus");
        const QList<QPoint> right = discOf("Right Thalamus");
        QVERIFY(!left.isEmpty() && !right.isEmpty() && left.front().x() > 300);
        QCOMPARE_LT(left.front().x(), right.front().x());
    }

    void aFigureNamesNobodyUnlessAsked() {
        const auto figure = [](const std::string& id, bool identify) {
            Cohort cohort = demoCohort({.subjects = 12, .regions = 12});
            cohort.subjects[0].id = id;
            const auto shared = std::make_shared<const Cohort>(cohort);
            Analyst analyst(shared, std::make_shared<const Roster>(makeRoster(cohort)),
                            std::make_shared<MemoryStore>());
            CommunityView view{.brains = brainNames(cohort, {{{false, 0}, {true, 0}}})};
            view.figure.identify = identify;
            return communityFigure(*analyst.communities(view.graphRequest({}), {}), makeRegionLayout(*cohort.atlas),
                                   view, 70);
        };
        QVERIFY(figure("Doe", false) == figure("Roe", false));
        QVERIFY(figure("Doe", true) != figure("Roe", true));
    }

    void aMatrixInNetworkOrderKeepsEachValueWithItsRegions() {
        using enum CanonicalNetwork;
        Figure figure{.x = {.hoverNames = {"a", "b", "c"}},
                      .heatMap = HeatMap{Matrix{{0, 1, 2}, {1, 0, 3}, {2, 3, 0}}}};
        QCOMPARE(orderByNetwork(figure, {{Default}, {Visual}, {Default}}), std::vector({1, 0, 2}));
        QCOMPARE(figure.y.hoverNames, QStringList({"b", "a", "c"}));
        QCOMPARE(figure.heatMap->values(0, 2), 3.0F);
        QCOMPARE(figure.x.landmarks.value(1.5), "Default");
    }
};

COHORTEX_TEST(CortexPictureTest)

}  // namespace cohortex

#include "cortex_picture_test.moc"
