#include "engine/cohort/region_titles.h"
#include "engine/core/lists.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class RegionTitlesTest : public QObject {
    Q_OBJECT

private slots:
    void codesAreSpelledOut() {
        for (const auto& [code, title] :
             {std::pair("Frontal_Inf_Oper_L", "Left Inferior Frontal Gyrus, pars opercularis"),
              {"ctx-rh-superiortemporal", "Right Superior Temporal Gyrus"},
              {"ctx_lh_S_oc-temp_lat", "Left Lateral Occipitotemporal Sulcus"},
              {"7Networks_RH_Default_PHC_12", "Right Default, parahippocampal 12"},
              {"Cerebelum_4_5_R", "Right Cerebellum, lobule IV–V"},
              {"Vermis_10", "Vermis, lobule X"},
              {"A9m_L", "Left A9m"},
              {"my_region", "my_region"},
              {"left side of lesion_2", "left side of lesion_2"}}) {
            QCOMPARE(regionTitle({code}), title);
        }
        QCOMPARE(locatedTitle({"Insula_L", {}, Position{-35.4F, 6.6F, 3.4F}}), "Left Insula (−35,\u00a07,\u00a03)");
    }

    void builtInRegionsKeepTheirSidesAndStayApart() {
        for (const std::string& name : builtInAtlasNames()) {
            const std::vector<Region> regions = builtInAtlas(name).regions;
            QCOMPARE(distinctCount(convertAll(regions, regionTitle)),
                     distinctCount(convertAll(regions, &Region::name)));
            for (const Region& region : regions) {
                const std::string title = regionTitle(region);
                QCOMPARE(namedSide(title), namedSide(region.name));
                QVERIFY2(namedSide(title) == Side::Unnamed || title.find('_') == std::string::npos, title.c_str());
            }
        }
    }
};

COHORTEX_TEST(RegionTitlesTest)

}  // namespace cohortex::test

#include "region_titles_test.moc"
