#include "engine/analysis/robustness/robustness_text.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "tests/engine/analysis/robustness/planted_study.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QRegularExpression>

namespace cohortex::test {

/// Each cause is planted in simulated scans and in NYU's, with several seeds. What is left of a result without its
/// cause can be significant by chance, so the cause may be named in part.
class PlantedCausesTest : public QObject {
    Q_OBJECT

    /// Every sixth region, of the scans that have them all.
    static const SeriesPool& nyuSeries() {
        static const SeriesPool pool = [] {
            SeriesPool scans;
            for (const auto& file : std::set<std::filesystem::path>(
                     std::filesystem::directory_iterator(realData("abide_ho") / "timeseries"), {})) {
                if (!fileName(file).starts_with("NYU")) {
                    continue;
                }
                Texts lines = splitText(trimmed(readFile(file)), '\n');
                Eigen::MatrixXd series(std::ssize(lines) - 1, 16);
                for (int volume = 0; volume < series.rows(); ++volume) {
                    const Texts cells = splitText(lines[volume + 1], '\t');
                    for (std::size_t region = 0; region < 16; ++region) {
                        series(volume, static_cast<int>(region)) = *parseNumber(trimmed(cells[6 * region]));
                    }
                }
                if ((series.colwise().squaredNorm().array() > 0).all()) {
                    scans.push_back(std::move(series));
                }
            }
            return scans;
        }();
        return pool;
    }

    static void addRows() {
        QTest::addColumn<bool>("real");
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3}) {
            QTest::addRow("simulated %d", seed) << false << seed;
            if (hasRealData()) {
                QTest::addRow("NYU %d", seed) << true << seed;
            }
        }
    }

    static Robustness checked(Planted planted, Claim claim) {
        QFETCH(bool, real);
        QFETCH(int, seed);
        const PlantedStudy study(real ? nyuSeries() : simulatedSeries(168, 16, seed), planted, seed);
        const RobustnessRequest request{
            .prediction = StudyPlan{.methods = {"hs-gcn"}, .repeats = 5, .seed = static_cast<std::uint64_t>(seed)},
            .findings = FindingsRequest{.adjust = Texts{"age", "sex", "site"}, .permutations = 499}};
        return RobustnessCheck(study.cohort(), request, std::make_shared<MemoryStore>(), study.reader()).run(claim, {});
    }

    static void verifySays(Planted planted, Claim claim, const QString& pattern) {
        const QString sentence = QString::fromStdString(robustnessSentence(checked(planted, claim)));
        QVERIFY2(sentence.contains(QRegularExpression(pattern)), qPrintable(sentence));
    }

private slots:
    void oneSiteIsNamed_data() { addRows(); }
    void oneSiteIsNamed() {
        verifySays(Planted::OneSite, Claim::Prediction, "^The prediction hangs (in part )?on site B\\b");
        verifySays(Planted::OneSite, Claim::Findings, "^The finding hangs (in part )?on site B\\b");
    }

    void motionIsNamed_data() { addRows(); }
    void motionIsNamed() {
        verifySays(Planted::Motion, Claim::Prediction, "^The prediction hangs (in part )?on head motion\\b");
        verifySays(Planted::Motion, Claim::Findings, "^The finding hangs (in part )?on head motion\\b");
    }

    void scanLengthIsNamed_data() { addRows(); }
    void scanLengthIsNamed() {
        verifySays(Planted::ScanLength, Claim::Prediction, "^The prediction hangs (in part )?on scan length\\b");
        verifySays(Planted::ScanLength, Claim::Findings, "^The finding hangs (in part )?on scan length\\b");
    }

    void aTrueEffectHoldsThroughout_data() { addRows(); }
    void aTrueEffectHoldsThroughout() {
        verifySays(Planted::TrueEffect, Claim::Prediction, "^The prediction held under all \\d\\d other choices\\.$");
        verifySays(Planted::TrueEffect, Claim::Findings, "^The finding held under all \\d\\d other choices\\.$");
    }
};

COHORTEX_TEST(PlantedCausesTest)

}  // namespace cohortex::test

#include "planted_causes_test.moc"
