#include "engine/analysis/likeness/connectomes.h"
#include "engine/analysis/prediction/normative_model.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <set>

namespace cohortex {

/// What is said of one person holds on ABIDE.
class RealPeopleTest : public QObject {
    Q_OBJECT

    static Cohort abideWhere(const std::string& condition) {
        const std::filesystem::path folder = test::realData("abide_ho");
        return importCohort(
            test::recipeOf({utf8(folder / "timeseries"), "--table", utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                            "--id", "FILE_ID", "--label", "DX_GROUP", "--site", "SITE_ID", "--where", condition}),
            {});
    }

private slots:
    void halfAScanFindsItsOtherHalfAndNeighboursVary() {
        SKIP_WITHOUT_REAL_DATA();
        const Cohort nyu = abideWhere("SITE_ID=NYU");
        const Connectomes whole(nyu, {});
        std::set<int> nearest;
        Cohort firstHalves = nyu;
        for (Subject& subject : firstHalves.subjects) {
            const Scan& scan = *subject.observation.scan;
            nearest.insert(whole.nearest(scan, 2)[1].known);
            if (!scan.halves.empty()) {
                subject.observation.scan = std::make_shared<const Scan>(Scan{scan.halves[0]});
            }
        }
        QCOMPARE_GE(nearest.size(), 70);

        const Connectomes halves(firstHalves, {});
        int tried = 0;
        int found = 0;
        for (int subject = 0; subject < nyu.size(); ++subject) {
            if (const std::vector<Matrix>& own = nyu.subjects[subject].observation.scan->halves; !own.empty()) {
                ++tried;
                found += halves.nearest({own[1]}, 1)[0].known == subject ? 1 : 0;
            }
        }
        QVERIFY(tried >= 50 && found >= 0.95 * tried);
    }

    void oneInTwentyHeldOutControlsIsFlagged() {
        SKIP_WITHOUT_REAL_DATA();
        Cohort cohort = abideWhere("DX_GROUP=1,2");
        std::erase_if(cohort.subjects, [&](const Subject& one) { return cohort.groups[one.group] != "2"; });
        const std::vector<Profile> controls = profilesOf(cohort);
        double beyond = 0;
        double flagged = 0;
        for (int fold = 0; fold < 5; ++fold) {
            const NormativeModel model(
                itemsAt(controls, indicesWhere(cohort.size(), [&](int one) { return one % 5 != fold; })));
            for (int one = fold; one < cohort.size(); one += 5) {
                const Deviations found = model.deviations(controls[one]);
                beyond += (found.z.array().abs() > 1.96F).cast<double>().mean() / cohort.size();
                flagged += found.flagged().empty() ? 0 : 1.0 / cohort.size();
            }
        }
        QVERIFY2(beyond > 0.035 && beyond < 0.065 && flagged > 0.025 && flagged < 0.075,
                 qPrintable(QString("%1 %2").arg(beyond).arg(flagged)));
    }
};

COHORTEX_TEST(RealPeopleTest)

}  // namespace cohortex

#include "real_people_test.moc"
