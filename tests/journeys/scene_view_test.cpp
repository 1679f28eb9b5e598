#include "engine/cohort/atlas.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/brain_surface.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/scene_labels.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QSignalSpy>
#include <algorithm>

namespace cohortex {

class SceneViewTest : public QObject {
    Q_OBJECT

    /// Only the regions that are named left, in red.
    static Scene leftHemisphere() {
        Atlas atlas = builtInAtlas("harvard-oxford-110-fsl");
        std::erase_if(atlas.regions, [](const Region& region) { return namedSide(region.name) != Side::Left; });
        Scene scene = regionScene(atlas, nullptr);
        for (SceneNode& node : scene.nodes) {
            node.colour = Qt::red;
        }
        return scene;
    }

    static int inkAround(const QImage& image, const QPointF& centre) {
        int ink = 0;
        for (int index = 0; index < 14 * 14; ++index) {
            ink += image.pixelColor(centre.toPoint() + QPoint(index % 14 - 7, index / 14 - 7)).lightness() < 90 ? 1 : 0;
        }
        return ink;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("openGl");
        QTest::newRow("VTK") << true;
        QTest::newRow("no OpenGL") << false;
    }

    void init() {
        QFETCH_GLOBAL(bool, openGl);
        if (!openGl) {
            qputenv("COHORTEX_NO_OPENGL", "1");
        }
    }

    void cleanup() { qunsetenv("COHORTEX_NO_OPENGL"); }

    void leftRegionsLieUnderTheMarkL() {
        QFETCH_GLOBAL(bool, openGl);
        SceneView view;
        view.resize(400, 400);
        view.setScene(leftHemisphere());
        for (const auto& [standard, onTheLeft] :
             {std::pair(StandardView::Top, true), std::pair(StandardView::Back, true),
              std::pair(StandardView::Front, false), std::pair(StandardView::Bottom, false)}) {
            view.setCamera(Camera::standard(standard));
            const QImage image = view.printer(1)();
            const QList<QPoint> red = test::pixelsOfHue(image, Qt::red);
            const auto [left, right] = sideMarks({view.scene(), view.camera(), view.size()});
            QCOMPARE(view.isThreeDimensional(), openGl);
            QVERIFY(red.size() > 500);
            QCOMPARE(std::ranges::count_if(red, [](QPoint pixel) { return pixel.x() < 200; }),
                     onTheLeft ? red.size() : 0);
            QCOMPARE(left.text, "L");
            QCOMPARE(left.centre.x() < 200, onTheLeft);
            // The letter R takes more ink than L.
            QVERIFY(inkAround(image, left.centre) > 8);
            QVERIFY(inkAround(image, right.centre) > inkAround(image, left.centre));
        }
    }

    void theNearSideHidesTheFarOneAndIsNamed() {
        SceneView view;
        view.resize(400, 400);
        view.setScene({.nodes = {{{-40, 0, 0}, Qt::red}, {{40, 0, 0}, Qt::blue}}});
        QSignalSpy clicks(&view, &SceneView::nodeClicked);
        for (const int nearest : {0, 1}) {
            view.setCamera(Camera::standard(nearest == 0 ? StandardView::Left : StandardView::Right));
            const QImage image = view.printer(1)();
            QVERIFY(test::pixelsOfHue(image, view.scene().nodes[nearest].colour).contains(view.nodePosition(nearest)));
            QVERIFY(test::pixelsOfHue(image, view.scene().nodes[1 - nearest].colour).isEmpty());
            QVERIFY(sideMarks({view.scene(), view.camera(), view.size()})[nearest].text.endsWith("near"));
            QTest::mouseClick(&view, Qt::LeftButton, {}, view.nodePosition(0));
            QCOMPARE(clicks.takeLast()[0], nearest);
        }
    }

    void aLostContextGivesTheFlatPicture() {
        QFETCH_GLOBAL(bool, openGl);
        SceneView view;
        view.resize(400, 400);
        view.setScene(leftHemisphere());
        view.printer(1)();
        QCOMPARE(view.isThreeDimensional(), openGl);
        if (openGl) {
            // Without its surface the context cannot be made current, as after a reset of the driver.
            QOpenGLContext* context = QOpenGLContext::currentContext();
            auto* surface = static_cast<QOffscreenSurface*>(context->surface());
            context->doneCurrent();
            surface->destroy();
        }
        QVERIFY(test::pixelsOfHue(view.printer(1)(), Qt::red).size() > 500);
        QVERIFY(!view.isThreeDimensional());
    }

    void theSurfaceIsDrawnAroundTheRegions() {
        const auto [back, front] = std::ranges::minmax(brainSurface().vertices, {}, &QVector3D::y);
        QVERIFY(qAbs(back.y() + 105) < 5 && qAbs(front.y() - 72) < 5);
        SceneView view;
        view.resize(400, 400);
        const QImage image = view.printer(2)();
        QCOMPARE(image.size(), QSize(800, 800));
        QVERIFY(image.pixelColor(400, 400) != Qt::white);
        QCOMPARE(image.pixelColor(20, 780), Qt::white);
    }
};

COHORTEX_TEST(SceneViewTest)

}  // namespace cohortex

#include "scene_view_test.moc"
