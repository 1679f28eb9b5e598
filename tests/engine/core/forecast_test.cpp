#include "engine/core/forecast.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class ForecastTest : public QObject {
    Q_OBJECT

private slots:
    void aLongStageSaysHowMuchIsLeft() {
        using std::chrono::seconds;
        const Forecast::Clock::time_point start;
        Forecast forecast;
        QCOMPARE(forecast.describe({"Reading", 0}, start), "Reading");
        QCOMPARE(forecast.describe({"Reading", 0.9}, start + seconds(2)), "Reading");
        // It resumes at a half, and the earlier stage's time does not count.
        QCOMPARE(forecast.describe({"Training", 0.5}, start + seconds(3)), "Training");
        QCOMPARE(forecast.describe({"Training", 0.5}, start + seconds(9)), "Training");
        QCOMPARE(forecast.describe({"Training", 0.6}, start + seconds(13)), "Training, about 40 seconds left");
        QCOMPARE(forecast.describe({"Training: K = 2", 0.75}, start + seconds(23)),
                 "Training: K = 2, about 20 seconds left");
        QCOMPARE(forecast.describe({"Training", 0.1}, start + seconds(24)), "Training");
    }
};

COHORTEX_TEST(ForecastTest)

}  // namespace cohortex::test

#include "forecast_test.moc"
