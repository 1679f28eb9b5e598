#include "engine/cohort/group_mean.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/journeys/scene_pixels.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_scene.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QRegularExpression>
#include <QSlider>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace cohortex {

class CommunitiesPageTest : public QObject {
    Q_OBJECT

    static void openPage(test::Journey& journey) {
        journey.goTo("communities");
        journey.settle();
    }

    /// Noise leaves each region's community in doubt, as in real scans.
    static Cohort noisyCohort(int regions) {
        Cohort cohort = demoCohort({.subjects = 24, .regions = regions});
        Random random(3);
        for (Subject& subject : cohort.subjects) {
            Scan scan = *subject.observation.scan;
            const Matrix noise =
                Matrix::NullaryExpr(regions, regions, [&] { return 0.25F * static_cast<float>(random.normal()); });
            scan.connectivity = (0.2F * scan.connectivity + noise + noise.transpose()).cwiseMin(1).cwiseMax(-1);
            subject.observation.scan = std::make_shared<const Scan>(scan);
        }
        return cohort;
    }

    /// Leaves the button down.
    static void dragToEnd(QSlider& slider, bool right) {
        const int usable = slider.width() - 16;
        const QPoint handle(8 + usable * (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum()),
                            slider.height() / 2);
        QTest::mousePress(&slider, Qt::LeftButton, {}, handle);
        QVERIFY(slider.isSliderDown());
        QTest::mouseMove(&slider, {right ? slider.width() : 0, handle.y()});
        QCOMPARE(slider.value(), right ? slider.maximum() : slider.minimum());
    }

    static std::vector<int> shownPartition(const SceneView& view) {
        return convertAll(view.scene().nodes, &SceneNode::category);
    }

    static int colouredNodes(const SceneView& view) {
        return std::ranges::count_if(view.scene().nodes, [](const SceneNode& node) { return node.size == 1; });
    }

private slots:
    void twoClicksGiveACurveAndAColouredBrain() {
        test::Journey journey;
        journey.click("openDemo");
        QTRY_COMPARE_WITH_TIMEOUT(journey.workspace.work().runs.size(), 1, test::kPatienceMilliseconds);
        journey.settle();
        const std::vector<double> loss = journey.figure("lossCurve").series.at(0).y;
        const auto firstSplitEnd = std::ranges::find_if(loss, [](double value) { return qIsNaN(value); });
        QVERIFY(firstSplitEnd - loss.begin() > 2 && *(firstSplitEnd - 1) < loss.front());

        journey.click("seeCommunities");
        journey.settle();
        for (const char* name : {"brainA", "brainB"}) {
            auto& view = journey.find<SceneView>(name);
            const QImage image = view.grab().toImage();
            QVERIFY(view.isVisible() && view.scene().picture == ScenePicture::Cortex && view.scene().simulated);
            for (const SceneNode& node : std::span(view.scene().nodes).first(8)) {
                QVERIFY(test::pixelsOfHue(image, node.colour).size() > 300);
            }
        }
    }

    void theBrainsFollowEachSliderWhileItIsHeld() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(noisyCohort(110)));
        openPage(journey);
        journey.choose("brainChoiceA", "sim-002 (patient)");
        journey.choose("brainChoiceB", "sim-003 (control)");
        journey.settle();
        auto& first = journey.find<SceneView>("brainA");
        auto& second = journey.find<SceneView>("brainB");
        for (const auto& [name, right] : {std::pair("communityWindowSlider", true),
                                          {"communityWalkSlider", false},
                                          {"communityOrderSlider", false},
                                          {"communityCountSlider", true}}) {
            const auto before = std::pair(shownPartition(first), shownPartition(second));
            const QImage picture = first.grab().toImage();
            auto& slider = journey.find<QSlider>(name);
            dragToEnd(slider, right);
            journey.settle();
            QVERIFY2(shownPartition(first) != before.first && shownPartition(second) != before.second, name);
            QVERIFY2(first.grab().toImage() != picture, name);
            QTest::mouseRelease(&slider, Qt::LeftButton);
        }
        QVERIFY(journey.workspace.work().runs.empty());
    }

    void theCortexIsDrawnInTheBackgroundAndCanThenBeClicked() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(noisyCohort(110)));
        openPage(journey);
        auto& view = journey.find<SceneView>("brainA");
        Scene scene = view.scene();
        const int seen =
            std::ranges::min_element(scene.nodes, {}, [](const SceneNode& node) { return node.position.x(); }) -
            scene.nodes.begin();
        scene.nodes[seen].certainty = 1;
        const QColor colour = scene.nodes[seen].colour = Qt::green;
        view.setScene(scene);
        QVERIFY(view.isDrawing() && test::pixelsOfHue(view.grab().toImage(), colour).size() < 300);
        journey.settle();
        QVERIFY(test::pixelsOfHue(view.grab().toImage(), colour).size() > 300);
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.nodePosition(seen));
        QCOMPARE(journey.workspace.selectedRegion(), seen);
    }

    void theBrainTurnsOpensAndAnswersAClick() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(demoCohort({.subjects = 12})));
        openPage(journey);
        auto& first = journey.find<SceneView>("brainA");
        const auto& second = journey.find<SceneView>("brainB");
        QVERIFY(first.scene().showsCortex() && first.width() > 380 && first.height() > 400);
        const QImage before = first.grab().toImage();
        QTest::mousePress(&first, Qt::LeftButton, {}, {200, 200});
        QTest::mouseMove(&first, {120, 240});
        QTest::mouseRelease(&first, Qt::LeftButton, {}, {120, 240});
        journey.settle();
        QVERIFY(first.grab().toImage() != before && journey.workspace.selectedRegion() < 0);

        for (const char* slider : {"inflateBrain", "openBrain"}) {
            QTest::keyClick(&journey.find(slider), Qt::Key_End);
        }
        journey.settle();
        QVERIFY(second.camera().opening == 1 && second.camera().inflation == 1);
        const auto& nodes = first.scene().nodes;
        const int seed = static_cast<int>(std::ranges::find(nodes, "Left Thalamus", &SceneNode::name) - nodes.begin());
        QVERIFY(first.nodeText(seed).at(3).startsWith("Community: "));
        QTest::mouseClick(&first, Qt::LeftButton, {}, first.nodePosition(seed));
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        const float inPatients = groupMean(cohort, cohort.positiveGroup)(seed, 50);
        const float inControls = groupMean(cohort, 1 - cohort.positiveGroup)(seed, 50);
        QCOMPARE(first.scene().nodes[50].value, inControls);
        QCOMPARE(second.scene().nodes[50].value, inPatients);
        QCOMPARE(first.scene().colourBar->high, second.scene().colourBar->high);
        journey.click("seedDifference");
        QCOMPARE(first.scene().nodes[50].value, inPatients - inControls);
        QVERIFY(!second.isVisible());

        journey.click("exportFigure");
        journey.settle();
        QVERIFY(!journey.find<QLabel>("figurePreview").pixmap().isNull());
        journey.click("closeFigure");
        journey.click("leaveSeed");
        QVERIFY(second.isVisible() && !first.scene().colourBar);
        journey.click("viewFour");
        QVERIFY(second.camera().fourViews && second.camera().opening == 0);
    }

    void theFullScreenTurnsAndAnswersToo() {
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        journey.click("glassBrain");
        QCOMPARE(journey.text("communityPicture"), "Spheres in glass");
        journey.click("fullScreen");
        journey.settle();
        auto& large = journey.find<SceneView>("brainBFullScreen");
        QCOMPARE_GT(large.width(), 900);
        QTest::keyClick(&large, Qt::Key_Left);
        journey.settle();
        QTest::mouseClick(&large, Qt::LeftButton, {}, large.nodePosition(0));
        QVERIFY(journey.workspace.selectedRegion() >= 0 && large.scene().colourBar);
        const Camera camera = large.camera();
        QTest::keyClick(&large, Qt::Key_Escape);
        QCOMPARE(journey.find<SceneView>("brainA").camera(), camera);
    }

    void aSliderLightsWhatItChangedAndIsTrainsToo() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(noisyCohort(30)));
        openPage(journey);
        journey.choose("brainChoiceA", "sim-002 (patient)");
        journey.settle();
        const auto& view = journey.find<SceneView>("brainA");
        const std::vector<int> before = shownPartition(view);
        QVERIFY(std::ranges::any_of(view.scene().nodes,
                                    [](const SceneNode& node) { return node.shownColour() != node.colour; }));
        journey.type("communityOrderBox", "1");
        journey.settle();
        const std::vector<int> lit = indicesWhere(30, [&](int region) { return view.scene().nodes[region].marked; });
        QVERIFY(!lit.empty());
        QCOMPARE(lit, movedRegions(before, shownPartition(view)));
        QVERIFY(journey.text("brainStatus").contains(QString("%1 of 30 regions in A").arg(lit.size())));

        QCOMPARE(journey.workspace.plan().overrides.integer("order"), 1);
        journey.goTo("train");
        journey.type("windowBox", "7");
        QCOMPARE(journey.find<QSlider>("communityWindowSlider").value(), 7);
    }

    void theGalleryIsSortedAndLeadsToAPerson() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(noisyCohort(30)));
        openPage(journey);
        journey.clickTab("communityTabs", "Gallery");
        journey.settle();
        const auto& gallery = journey.find<QListWidget>("gallery");
        const auto numbers = [&](const QString& pattern) {
            return convertAll(indicesBelow(gallery.count()), [&](int row) {
                return QRegularExpression(pattern).match(gallery.item(row)->text()).captured(1).toDouble();
            });
        };
        const std::vector<double> typical = numbers("(\\d+)% typical");
        QVERIFY(typical.size() == 24 && std::ranges::is_sorted(typical, std::greater()) &&
                typical.front() > typical.back());
        const QColor colour = journey.find<SceneView>("brainA").scene().legend.front().colour;
        QTRY_VERIFY_WITH_TIMEOUT(!test::pixelsOfHue(gallery.item(0)->icon().pixmap(200).toImage(), colour).isEmpty(),
                                 test::kPatienceMilliseconds);
        journey.choose("galleryOrder", "age");
        const std::vector<double> ages = numbers("age ([\\d.]+)");
        QVERIFY(std::ranges::is_sorted(ages) && ages.front() < ages.back());

        const QString id = gallery.item(2)->text().section('\n', 0, 0);
        journey.clickItem("gallery", 2);
        journey.settle();
        QVERIFY(journey.shows("brainA") && journey.find<SceneView>("brainA").scene().title.endsWith(id));
        QCOMPARE(journey.workspace.selectedSubject(), id.toStdString());
    }

    void aPersonsVisitsAreSteppedThrough() {
        test::Journey journey;
        journey.click("openTrial");
        journey.click("askArms");
        journey.settle();
        openPage(journey);
        const auto& view = journey.find<SceneView>("brainA");
        QVERIFY(view.scene().title.endsWith("visit: post") && !journey.shows("visitA"));
        journey.click("typicalPair");
        journey.settle();
        QCOMPARE(journey.text("visitA"), "Visit: post");
        const auto certainties = [&] { return convertAll(view.scene().nodes, &SceneNode::certainty); };
        const auto strongest = [&] { return view.scene().links.front().value; };
        const auto after = std::pair(certainties(), strongest());
        journey.click("previousVisitA");
        journey.settle();
        QVERIFY(view.scene().title.endsWith("visit: pre") && strongest() != after.second);
        QVERIFY(!journey.find("previousVisitA").isEnabled());
        journey.click("nextVisitA");
        journey.settle();
        QVERIFY(std::pair(certainties(), strongest()) == after);
    }

    void thePapersFigureIsOneClickFromStart() {
        test::Journey journey;
        journey.workspace.setPlan({.overrides = {{"members", "1"}}, .repeats = 1});
        journey.settle();
        QVERIFY(journey.find<SceneView>("startBrain").scene().showsCortex());
        journey.click("openPaperFigure");
        journey.settle();
        QVERIFY(journey.shows("brainA") && journey.text("communityEmbedding").startsWith("Trained"));
        QVERIFY(journey.text("brainChoiceA").endsWith("(control)") &&
                journey.text("brainChoiceB").endsWith("(patient)"));
        QVERIFY(journey.find<SceneView>("brainB").scene().picture == ScenePicture::Spheres);
    }

    void theTrainedEmbeddingIsOneChoiceAway() {
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        QVERIFY(journey.text("communityFindings").contains("all 40 subjects"));
        QCOMPARE_GT(journey.text("reliability").toDouble(), 0.3);
        journey.choose("communityEmbedding", journey.find<QComboBox>("communityEmbedding").itemText(1));
        journey.settle();
        QVERIFY(journey.text("communityFindings").contains("held-out 16 subjects"));
        QVERIFY(!journey.find("communityWindowSlider").isEnabled());
    }

    void oneGroupOpensTooAndSaysWhatItCannotDo() {
        Cohort cohort = demoCohort({.subjects = 12, .regions = 16});
        cohort.groups = {"all"};
        cohort.positiveGroup = 0;
        for (Subject& subject : cohort.subjects) {
            subject.group = 0;
            subject.observation.scan = std::make_shared<const Scan>(Scan{subject.connectivity()});
        }
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(cohort));
        openPage(journey);
        QVERIFY(journey.shows("brainB") && journey.shows("noHalves"));
        QVERIFY(journey.text("communityFindings").contains("one group"));
        journey.choose("communityEmbedding", journey.find<QComboBox>("communityEmbedding").itemText(1));
        journey.settle();
        QVERIFY(journey.shows("communitiesRetry") && !journey.shows("brainA"));
        journey.choose("communityEmbedding", "Higher-order graph");
        journey.settle();
        QVERIFY(!journey.shows("communitiesRetry") && journey.shows("brainA"));
    }

    void subjectsAreFoundByAClickOrAPartOfTheirName() {
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        journey.click("typicalPair");
        journey.settle();
        QVERIFY(journey.text("brainChoiceA").endsWith("(control)") &&
                journey.text("brainChoiceB").endsWith("(patient)"));
        journey.type("brainChoiceB", "037");
        journey.settle();
        QVERIFY(journey.find<SceneView>("brainB").scene().title.endsWith("sim-037"));
        journey.type("brainChoiceB", "nobody");
        QCOMPARE(journey.text("brainChoiceB"), "sim-037 (control)");
    }

    void aFigureIsPreviewedSavedAndRemembered() {
        const QTemporaryDir folder;
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        journey.click("exportFigure");
        journey.settle();
        const QImage usual = journey.find<QLabel>("figurePreview").pixmap().toImage();
        journey.click("figure_ring");
        journey.type("figureTitleB", "Healthy");
        journey.type("figureWidthBox", "100");
        journey.settle();
        QVERIFY(!usual.isNull() && journey.find<QLabel>("figurePreview").pixmap().toImage() != usual);
        journey.click("saveFigurePng");
        journey.chooseFile(folder.filePath("four.png"));
        const QImage saved(folder.filePath("four.png"));
        QCOMPARE(qRound(1000.0 * saved.width() / saved.dotsPerMeterX()), 100);

        journey.find<QAction>("communitiesCopyCommand").trigger();
        QVERIFY(QGuiApplication::clipboard()->text().contains(
            "--panels cortex,spheres,ring,flow --views left,top --width 100 --title '' --title Healthy"));
        journey.type("communityCountBox", "6");
        journey.settle();
        QAction* kept = journey.find<QMenu>("keptFigures").actions().at(0);
        QCOMPARE(kept->text(), "four.png");
        kept->trigger();
        journey.settle();
        QCOMPARE(journey.find<QTreeWidget>("communityLegend").topLevelItemCount(), 4);
    }

    void controlsChangeBothBrains() {
        test::Journey journey;
        journey.workspace.open(std::make_shared<const Cohort>(noisyCohort(30)));
        openPage(journey);
        const auto& first = journey.find<SceneView>("brainA");
        const auto& second = journey.find<SceneView>("brainB");
        const auto& legend = journey.find<QTreeWidget>("communityLegend");

        journey.type("communityCountBox", "6");
        journey.settle();
        QCOMPARE(legend.topLevelItemCount(), 6);
        QCOMPARE(std::ranges::max(second.scene().nodes, {}, &SceneNode::category).category, 5);
        journey.choose("communityPicture", "Spheres in glass");
        journey.type("connectionCountBox", "7");
        QCOMPARE(first.scene().links.size() + second.scene().links.size(), 14);
        QCOMPARE(first.scene().footnote, second.scene().footnote);

        journey.clickItem("communityLegend", 1);
        QCOMPARE(colouredNodes(first), legend.topLevelItem(1)->text(1).toInt());
        QCOMPARE(colouredNodes(second), legend.topLevelItem(1)->text(2).toInt());
        journey.clickItem("communityLegend", 1);
        QCOMPARE(colouredNodes(first), 30);

        journey.choose("brainChoiceB", "sim-003 (control)");
        journey.settle();
        journey.choose("communityPaint", "Where A and B differ");
        QVERIFY(colouredNodes(first) > 0 && colouredNodes(first) < 30);
        QVERIFY(journey.text("movedRegions").startsWith(QString("%1 of 30").arg(colouredNodes(first))));

        journey.choose("communityPaint", "Canonical networks");
        QCOMPARE(shownPartition(first), shownPartition(second));
        QVERIFY(first.scene().nodes[0].remarks.front().endsWith(
            legend.topLevelItem(first.scene().nodes[0].category)->text(0)));

        journey.choose("communityPicture", "Embedding space");
        QVERIFY(first.scene().axes && second.scene().axes);
        QCOMPARE(first.scene().axes->front().maximum, second.scene().axes->front().maximum);
    }

    void camerasAndSelectionsAreShared() {
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        auto& first = journey.find<SceneView>("brainA");
        auto& second = journey.find<SceneView>("brainB");

        journey.choose("communityPicture", "Spheres in glass");
        journey.click("viewTop");
        journey.settle();
        QVERIFY(first.isThreeDimensional());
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

        journey.clickTab("communityTabs", "Groups");
        const Series people = journey.figure("silhouette").series.at(0);
        journey.clickPlot("silhouette", people.x[2], people.y[2]);
        journey.settle();
        QVERIFY(second.scene().title.contains(people.labels[2]));
        QCOMPARE(journey.figure("modularity").y.label, "Modularity, adjusted");
        QCOMPARE(journey.figure("modularity").series.at(2).labels, QStringList{people.labels[2]});
        QVERIFY(journey.figure("agreement").caption.contains("Alike in both groups, corrected"));
        QVERIFY(journey.figure("modularity").caption.contains("in patient, corrected"));
    }

    void exportsForPrintAndForBrainNet() {
        const QTemporaryDir folder;
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        const auto exported = [&](const QString& action, const QString& name) {
            journey.find<QAction>(action).trigger();
            journey.chooseFile(folder.filePath(name));
            return QByteArray::fromStdString(readFile(utf8Path(folder.filePath(name).toStdString())));
        };
        const QImage picture = QImage::fromData(exported("brainA_png", "brains.png"));
        QVERIFY(picture.width() > 3000 && picture.height() == 2400);
        QVERIFY(test::pixelsOfHue(picture.scaledToWidth(600), journey.find<SceneView>("brainA").scene().nodes[0].colour)
                    .size() > 100);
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
        openPage(journey);
        QVERIFY(journey.shows("brainA") && journey.find<SceneView>("brainA").scene().axes);
        journey.goTo("explain");
        journey.click("explainTrain");
        journey.settle();
        journey.goTo("explain");
        journey.settle();
        QVERIFY(journey.shows("explanation") && journey.find<SceneView>("explanation").scene().axes);
    }

    void survivesCancellingAndAnotherCohortMidway() {
        test::Journey journey;
        journey.openSmallCohort();
        openPage(journey);
        {
            JobRunner& jobs = journey.workspace.jobs();
            const QObject hand;
            connect(&jobs, &JobRunner::activityChanged, &hand, [&jobs] { jobs.cancelTitled(); });
            QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
            journey.settle();
        }
        QCOMPARE(journey.find<QTreeWidget>("communityLegend").topLevelItemCount(), 5);
        QVERIFY(journey.text("communityFindings").isEmpty() && !journey.find("exportFigure").isEnabled());
        journey.click("communitiesRetry");
        journey.settle();
        QVERIFY(!journey.text("communityFindings").isEmpty() && !journey.shows("communitiesRetry"));

        QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
        journey.openSmallCohort({.subjects = 30, .regions = 10});
        openPage(journey);
        QCOMPARE(journey.find<SceneView>("brainA").scene().nodes.size(), 10);
        QTest::keyClick(&journey.find("communityCountSlider"), Qt::Key_Right);
        QVERIFY(!journey.workspace.jobs().idle());
    }
};

COHORTEX_TEST(CommunitiesPageTest)

}  // namespace cohortex

#include "communities_page_test.moc"
