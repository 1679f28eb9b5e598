#include "engine/cohort/demo.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/test_registry.h"
#include "ui/figures/brain/brain_surface.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/scene_picture.h"
#include "ui/figures/brain/turning_film.h"
#include "ui/figures/network_axes.h"

#include <QBuffer>
#include <QImageReader>

namespace cohortex {

class CortexPictureTest : public QObject {
    Q_OBJECT

    /// Two rows of hemispheres, lateral above medial, with the chosen regions in red.
    static QImage painted(const Atlas& atlas, float inflation, const std::function<bool(const Region&)>& chosen) {
        Scene scene = regionScene(atlas, nullptr);
        scene.picture = ScenePicture::Cortex;
        scene.layout = makeRegionLayout(atlas);
        for (int region = 0; region < atlas.size(); ++region) {
            scene.nodes[region].colour = chosen(atlas.regions[region]) ? Qt::red : Qt::gray;
        }
        return drawScene(scene, {.fourViews = true, .inflation = inflation}, {400, 300}, 1, figureFont(12),
                         {.smooth = false})
            .image;
    }

private slots:
    void everyTriangleShowsOneRegionOfItsOwnSide() {
        for (const std::string& name : builtInAtlasNames()) {
            const RegionLayoutPtr layout = makeRegionLayout(builtInAtlas(name));
            for (const BrainPart part : {kLeftCortex, kRightCortex}) {
                const auto& [vertices, corners] = layout->surfaces[part];
                int coloured = 0;
                int wrong = 0;
                for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                    const int region = vertices[corners[corner]].region;
                    const float x = region < 0 ? 0 : (*layout->atlas.regions[region].position)[0];
                    coloured += region >= 0 ? 1 : 0;
                    wrong +=
                        region != vertices[corners[corner - corner % 3]].region || (part == kLeftCortex ? x : -x) > 3
                            ? 1
                            : 0;
                }
                QVERIFY2(wrong == 0 && coloured > 0.75 * corners.size(), name.c_str());
            }
        }
    }

    void theLeftMeshLiesOnTheLeft() {
        for (int shape = 0; shape < 2; ++shape) {
            const auto x = [shape](const SurfaceVertex& vertex) { return vertex.positions[shape].x(); };
            QCOMPARE_LT(x(std::ranges::max(brainSurfaces()[kLeftCortex].vertices, {}, x)), 4);
            QCOMPARE_GT(x(std::ranges::min(brainSurfaces()[kRightCortex].vertices, {}, x)), -4);
        }
    }

    void theCerebellumIsPaintedByItsOwnRegions() {
        const RegionLayoutPtr layout = makeRegionLayout(builtInAtlas("freesurfer-84-mrtrix"));
        for (const SurfaceVertex& vertex : layout->surfaces[kCerebellum].vertices) {
            if (const float x = vertex.positions[0].x(); qAbs(x) > 5) {
                QCOMPARE(layout->atlas.regions.at(vertex.region).name,
                         x < 0 ? "Left-Cerebellum-Cortex" : "Right-Cerebellum-Cortex");
            }
        }
        QCOMPARE(layout->nuclei.size(), 14);
    }

    void captionsLeaveTheBrainAlone() {
        const Atlas atlas = builtInAtlas("desikan-killiany-68");
        Scene scene = regionScene(atlas, nullptr);
        scene.layout = makeRegionLayout(atlas);
        paintRegionValues(scene, RowVector::Constant(68, -1), -1, 1, "z");
        scene.legend = std::vector<SceneLegendEntry>(6, {"A long name for a community", Qt::green});
        const auto [image, picker] = drawScene(scene, {.zoom = 4}, {280, 260}, 1, figureFont(9), {.smooth = false});
        for (const QColor& colour : {QColor(Qt::green), scene.colourBar->colourOf(1)}) {
            const QList<QPoint> pixels = test::pixelsOfHue(image, colour);
            QVERIFY(!pixels.isEmpty() && pixels.front().y() >= picker.view.area.bottom());
        }
    }

    void theFilmIsALoopingGifInWhichTheSceneTurns() {
        const Scene scene{.nodes = {{{-60, 0, 0}, Qt::red, {}, 3}}};
        QByteArray bytes = QByteArray::fromStdString(turningFilm({scene}, {}, {}, {100, 100}, 4));
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, "gif");
        QCOMPARE(reader.imageCount(), 4);
        QCOMPARE(reader.loopCount(), -1);
        QList<int> across;
        for (QImage frame; reader.read(&frame);) {
            QCOMPARE(frame.pixelColor(0, 0), Qt::white);
            across.append(test::pixelsOfHue(frame, Qt::red).value(0, {-1, 0}).x());
        }
        QVERIFY(across.at(0) > 0 && across.at(0) < 35 && across.at(2) > 65);
    }

    void eachSideIsPaintedOverItsCaptionAndFacesOutwards() {
        const Atlas atlas = builtInAtlas("desikan-killiany-68");
        for (const float inflation : {0.0F, 1.0F}) {
            for (const Side side : {Side::Left, Side::Right}) {
                const QList<QPoint> front =
                    test::pixelsOfHue(painted(atlas, inflation,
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
            return test::pixelsOfHue(painted(atlas, 1, [&](const Region& region) { return region.name == name; }),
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
