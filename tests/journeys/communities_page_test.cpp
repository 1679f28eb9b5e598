#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace cohortex {

class CommunitiesPageTest : public QObject {
    Q_OBJECT

    static void trainAndOpen(test::Journey& journey) {
        journey.goTo("communities");
        journey.click("communitiesTrain");
        journey.settle();
        journey.goTo("communities");
        journey.settle();
    }

    static int colouredNodes(const SceneView& view) {
        return std::ranges::count_if(view.scene().nodes, [](const SceneNode& node) { return node.size == 1; });
    }

private slots:
    void threeClicksGiveACurveAndAColouredBrain() {
        test::Journey journey;
        journey.click("openDemo");
        journey.settle();
        journey.click("train");
        journey.settle();
        const std::vector<double> loss = journey.figure("lossCurve").series.at(0).y;
        const auto firstSplitEnd = std::ranges::find_if(loss, [](double value) { return qIsNaN(value); });
        QVERIFY(firstSplitEnd - loss.begin() > 2 && *(firstSplitEnd - 1) < loss.front());

        journey.click("seeCommunities");
        journey.settle();
        for (const char* name : {"brainA", "brainB"}) {
            auto& view = journey.find<SceneView>(name);
            const QImage image = view.grab().toImage();
            QVERIFY(view.isVisible() && view.isThreeDimensional() && view.scene().simulated);
            for (int community = 0; community < 4; ++community) {
                QVERIFY(test::pixelsOfHue(image, seriesColour(community)).size() > 300);
            }
            QVERIFY(test::pixelsOfHue(image, seriesColour(9)).isEmpty());
        }
    }

    void controlsChangeBothBrains() {
        test::Journey journey;
        journey.openSmallCohort({.subjects = 40, .regions = 30});
        trainAndOpen(journey);
        const auto& first = journey.find<SceneView>("brainA");
        const auto& second = journey.find<SceneView>("brainB");
        const auto& legend = journey.find<QTreeWidget>("communityLegend");

        journey.type("communityCountBox", "6");
        journey.settle();
        QCOMPARE(legend.topLevelItemCount(), 6);
        QCOMPARE(std::ranges::max(second.scene().nodes, {}, &SceneNode::category).category, 5);
        journey.type("connectionCountBox", "7");
        QCOMPARE(second.scene().links.size(), 7);

        journey.clickItem("communityLegend", 1);
        QCOMPARE(colouredNodes(first), legend.topLevelItem(1)->text(1).toInt());
        QCOMPARE(colouredNodes(second), legend.topLevelItem(1)->text(2).toInt());
        journey.clickItem("communityLegend", 1);
        QCOMPARE(colouredNodes(first), 30);

        journey.choose("brainChoiceB", "sim-003 (control)");
        journey.settle();
        journey.click("highlightDifferences");
        QVERIFY(colouredNodes(first) > 0 && colouredNodes(first) < 30);
        QVERIFY(journey.text("communityFindings").startsWith(QString("%1 of 30").arg(colouredNodes(first))));

        journey.choose("communityPositions", "Embedding space");
        QVERIFY(first.scene().axes && second.scene().axes);
        QCOMPARE(first.scene().axes->front().maximum, second.scene().axes->front().maximum);
    }

    void camerasAndSelectionsAreShared() {
        test::Journey journey;
        journey.openSmallCohort();
        trainAndOpen(journey);
        auto& first = journey.find<SceneView>("brainA");
        auto& second = journey.find<SceneView>("brainB");

        journey.click("viewTop");
        QCOMPARE(second.camera(), Camera::standard(StandardView::Top));
        const int top = std::ranges::max_element(second.scene().nodes, {},
                                                 [](const SceneNode& node) { return node.position.z(); }) -
                        second.scene().nodes.begin();
        QTest::mouseClick(&second, Qt::LeftButton, {}, second.nodePosition(top));
        QCOMPARE(journey.workspace.selectedRegion(), top);
        QCOMPARE(first.selectedNode(), top);

        QTest::mousePress(&second, Qt::LeftButton, {}, {50, 50});
        QTest::mouseMove(&second, {110, 20});
        QTest::mouseRelease(&second, Qt::LeftButton, {}, {110, 20});
        QVERIFY(first.camera() != Camera::standard(StandardView::Top));
        QCOMPARE(first.camera(), second.camera());
        QCOMPARE(journey.workspace.selectedRegion(), top);

        const Series heldOut = journey.figure("silhouette").series.at(1);
        journey.clickPlot("silhouette", heldOut.x[2], heldOut.y[2]);
        journey.settle();
        QVERIFY(first.scene().title.contains(heldOut.labels[2]));
        QCOMPARE(journey.figure("modularity").series.back().labels, QStringList{heldOut.labels[2]});
        QVERIFY(journey.figure("agreement").title.contains("p = "));
    }

    void exportsForPrintAndForBrainNet() {
        const QTemporaryDir folder;
        test::Journey journey;
        journey.openSmallCohort();
        trainAndOpen(journey);
        const auto exported = [&](const QString& action, const QString& name) {
            journey.find<QAction>(action).trigger();
            journey.chooseFile(folder.filePath(name));
            return QByteArray::fromStdString(readFile(folder.filePath(name).toStdString()));
        };
        const QImage picture = QImage::fromData(exported("brainA_png", "brains.png"));
        QVERIFY(picture.width() > 4000);
        QVERIFY(test::pixelsOfHue(picture.scaledToWidth(600), seriesColour(0)).size() > 100);
        QVERIFY(exported("brainA_pdf", "brains.pdf").startsWith("%PDF"));
        const QByteArray nodes = exported("brainB_node", "b.node");
        QVERIFY(nodes.startsWith("# Simulated") && nodes.endsWith("\tRight_Region_8\n"));
        QCOMPARE(exported("brainB_edge", "b.edge").count('\t'), 16 * 15);
        QCOMPARE(exported("brainAExport_communities", "all.csv").count('\n'), 1 + 40 * 16);
    }

    void aCohortWithoutCoordinatesShowsItsEmbedding() {
        Cohort cohort = demoCohort({.subjects = 40, .regions = 16});
        auto atlas = std::make_shared<Atlas>(*cohort.atlas);
        std::ranges::for_each(atlas->regions, [](Region& region) { region.position.reset(); });
        cohort.atlas = atlas;
        test::Journey journey;
        journey.openSmallCohort();
        journey.workspace.open(std::make_shared<const Cohort>(cohort));
        trainAndOpen(journey);
        QVERIFY(journey.shows("brainA") && journey.find<SceneView>("brainA").scene().axes);
        journey.goTo("explain");
        journey.settle();
        QVERIFY(journey.shows("explanation") && journey.find<SceneView>("explanation").scene().axes);
    }

    void survivesCancellingAndAnotherCohortMidway() {
        test::Journey journey;
        journey.openSmallCohort();
        trainAndOpen(journey);
        QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
        journey.workspace.jobs().cancelTitled();
        journey.settle();
        QCOMPARE(journey.text("communityCountBox"), "4");

        QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
        journey.openSmallCohort({.subjects = 30, .regions = 10});
        journey.goTo("communities");
        QVERIFY(journey.shows("communitiesTrain") && !journey.shows("brainA"));
        trainAndOpen(journey);
        QCOMPARE(journey.find<SceneView>("brainA").scene().nodes.size(), 10);
        QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
        QVERIFY(!journey.workspace.jobs().idle());
    }
};

COHORTEX_TEST(CommunitiesPageTest)

}  // namespace cohortex

#include "communities_page_test.moc"
