#include "engine/cohort/atlas.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/brain/vtk_renderer.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/scene_labels.h"

#include <QSignalSpy>
#include <algorithm>
#include <numeric>

namespace cohortex {

class SceneViewTest : public QObject {
    Q_OBJECT

    /// The regions that are named left in red, and the others in blue.
    Scene sidesInColour(ScenePicture picture) const {
        Scene scene = regionScene(layout_->atlas, nullptr);
        scene.layout = layout_;
        scene.picture = picture;
        for (SceneNode& node : scene.nodes) {
            node.colour = namedSide(node.name.toStdString()) == Side::Left ? Qt::red : Qt::blue;
            node.size = 1;
        }
        return scene;
    }

    static QImage shownBy(SceneView& view) {
        view.resize(260, 240);
        view.show();
        const bool drawn = QTest::qWaitFor([&] { return !view.isDrawing(); }, test::kPatienceMilliseconds);
        return drawn ? view.grab().toImage() : QImage();
    }

    static double meanX(const QList<QPoint>& pixels) {
        return std::accumulate(pixels.begin(), pixels.end(), QPoint()).x() / static_cast<double>(pixels.size());
    }

    RegionLayoutPtr layout_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("openGl");
        QTest::newRow("VTK") << true;
        QTest::newRow("no OpenGL") << false;
    }

    void initTestCase() { layout_ = makeRegionLayout(builtInAtlas("harvard-oxford-110-fsl")); }

    void init() {
        QFETCH_GLOBAL(bool, openGl);
        if (!openGl) {
            qputenv("COHORTEX_NO_OPENGL", "1");
        }
    }

    void cleanup() { qunsetenv("COHORTEX_NO_OPENGL"); }

    void leftRegionsLieAtTheMarkLInEveryView() {
        QFETCH_GLOBAL(bool, openGl);
        using enum StandardView;
        SceneView view;
        const Camera opened = Camera::standard(Oblique).openedTo(1);
        for (const ScenePicture picture : {ScenePicture::Cortex, ScenePicture::Spheres}) {
            view.setScene(sidesInColour(picture));
            for (const auto& [camera, onTheLeft] : {std::pair(Camera::standard(Top), true),
                                                    {Camera::standard(Back), true},
                                                    {Camera::standard(Front), false},
                                                    {Camera::standard(Bottom), false},
                                                    {Camera::standard(Four), true},
                                                    {opened, true}}) {
                view.setCamera(camera);
                const QImage image = shownBy(view);
                const QList<QPoint> red = test::pixelsOfHue(image, Qt::red);
                const QList<QPoint> blue = test::pixelsOfHue(image, Qt::blue);
                QCOMPARE(view.isThreeDimensional(), openGl);
                QVERIFY(red.size() > 1000 && blue.size() > 1000);
                QCOMPARE_GT((meanX(blue) - meanX(red)) * (onTheLeft ? 1 : -1), 50);
                const std::vector<SideMark> marks = sideMarks({view.scene(), camera, view.rect()});
                QCOMPARE(marks.at(0).text + marks.at(1).text, "LR");
                QCOMPARE(marks[0].centre.x() < marks[1].centre.x(), onTheLeft);
            }
        }
    }

    void theNearSideHidesTheFarOneAndIsNamed() {
        SceneView view;
        view.setScene(sidesInColour(ScenePicture::Cortex));
        for (const StandardView side : {StandardView::Left, StandardView::Right, StandardView::Oblique}) {
            view.setCamera(Camera::standard(side));
            const QImage image = shownBy(view);
            const bool left = side != StandardView::Right;
            QCOMPARE_GT(test::pixelsOfHue(image, left ? Qt::red : Qt::blue).size(),
                        4 * test::pixelsOfHue(image, left ? Qt::blue : Qt::red).size());
            QCOMPARE(sideMarks({view.scene(), view.camera(), view.rect()}).at(0).text,
                     left ? "Left side" : "Right side");
        }
    }

    void aClickPicksTheRegionWhoseColourIsUnderIt() {
        const std::array<QColor, 4> hues{Qt::red, Qt::green, Qt::blue, Qt::magenta};
        SceneView view;
        QSignalSpy clicks(&view, &SceneView::nodeClicked);
        Camera zoomed = Camera::standard(StandardView::Oblique);
        zoomed.zoom = 2;
        zoomed.pan = {20, -15};
        zoomed.inflation = 1;
        for (const auto& [picture, camera] : {std::pair(ScenePicture::Cortex, zoomed),
                                              {ScenePicture::Cortex, Camera::standard(StandardView::Four)},
                                              {ScenePicture::Cortex, Camera().openedTo(1)},
                                              {ScenePicture::Spheres, zoomed}}) {
            Scene scene = sidesInColour(picture);
            for (int node = 0; node < std::ssize(scene.nodes); ++node) {
                scene.nodes[node].colour = hues[node / 2 % 4];
            }
            view.setScene(scene);
            view.setCamera(camera);
            const QImage image = shownBy(view);
            for (int hue = 0; hue < 4; ++hue) {
                QList<QPoint> pixels = test::pixelsOfHue(image, hues[hue]);
                // A pixel on a border mixes two regions.
                pixels.removeIf([&](QPoint pixel) {
                    return std::ranges::any_of(
                        std::array{QPoint(-1, 0), QPoint(0, -1), QPoint(-1, -1)},
                        [&](QPoint step) { return !test::hasHue(image.pixelColor(pixel + step), hues[hue]); });
                });
                QCOMPARE_GT(pixels.size(), 100);
                for (int sample = 1; sample < 5; ++sample) {
                    QTest::mouseClick(&view, Qt::LeftButton, {}, pixels[sample * pixels.size() / 5]);
                    QCOMPARE(clicks.takeLast()[0].toInt() / 2 % 4, hue);
                }
            }
        }
    }

    void deepStructuresShowOnceTheBrainIsOpen() {
        SceneView view;
        view.setScene(sidesInColour(ScenePicture::Cortex));
        const auto& nodes = view.scene().nodes;
        const int thalamus =
            static_cast<int>(std::ranges::find(nodes, "Left Thalamus", &SceneNode::name) - nodes.begin());
        QSignalSpy clicks(&view, &SceneView::nodeClicked);
        for (const bool open : {false, true}) {
            view.setCamera(view.camera().openedTo(open ? 1 : 0));
            shownBy(view);
            QTest::mouseClick(&view, Qt::LeftButton, {}, view.nodePosition(thalamus));
            QCOMPARE(clicks.takeLast()[0], open ? thalamus : -1);
        }
        QCOMPARE(view.nodeText(thalamus).first(2), QStringList({"Left Thalamus", "Network: Subcortical"}));
        QVERIFY(view.nodeText(thalamus).at(2).startsWith("Centre in MNI: "));
    }

    void vtkAndTheRasteriserDrawAlike() {
        QFETCH_GLOBAL(bool, openGl);
        SceneView view;
        for (const ScenePicture picture : {ScenePicture::Cortex, ScenePicture::Spheres}) {
            Scene scene = sidesInColour(picture);
            scene.nodes[0].marked = true;
            scene.nodes[0].category = 1;
            scene.links.push_back({0, 40, Qt::green, 4});
            view.setScene(scene);
            const QImage shown = shownBy(view);
            const QImage software = drawScene(scene, view.camera(), view.size(), 1, view.font()).image;
            int unlike = 0;
            for (int index = 0; index < shown.width() * shown.height(); ++index) {
                const QPoint pixel(index % shown.width(), index / shown.width());
                unlike += qAbs(qGray(shown.pixel(pixel)) - qGray(software.pixel(pixel))) > 4 ? 1 : 0;
            }
            // Without OpenGL a line of text says so.
            QVERIFY2(openGl ? unlike < 200 : unlike > 200 && unlike < 1500, qPrintable(QString::number(unlike)));
            QVERIFY(!test::pixelsOfHue(shown, QColor(kRimColour)).isEmpty());
        }
    }

    void aPictureTooLargeForOpenGlIsLeftToTheRasteriser() {
        QFETCH_GLOBAL(bool, openGl);
        const auto renderer = VtkRenderer::shared();
        MeshView view{std::make_shared<const SceneMeshes>(), {}, {0, 0, 5000, 4}};
        QVERIFY(renderer->render(view, Qt::white).isNull());
        view.area.setWidth(4);
        QCOMPARE(renderer->render(view, Qt::white).isNull(), !openGl);
    }
};

COHORTEX_TEST(SceneViewTest)

}  // namespace cohortex

#include "scene_view_test.moc"
