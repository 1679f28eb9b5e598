#include "engine/cohort/networks.h"
#include "tests/support/test_registry.h"

#include <numeric>

namespace cohortex {

class NetworksTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInRegionHasANetworkAndASource() {
        QCOMPARE(builtInAtlasNames().size(), 20);
        for (const std::string& name : builtInAtlasNames()) {
            const Atlas atlas = builtInAtlas(name);
            const auto networks = regionNetworks(atlas);
            QVERIFY2(networks.size() == atlas.regions.size() && !atlasSources(name).empty(), name.c_str());
            for (const RegionNetwork& region : networks) {
                QVERIFY(qAbs(std::reduce(region.shares.begin(), region.shares.end()) - 1) < 0.01);
            }
        }
    }

    void coordinatesAloneFindThePublishedNetworks() {
        Atlas atlas = builtInAtlas("schaefer-1000-7networks");
        const auto published = regionNetworks(atlas);
        atlas.name.clear();
        const auto found = regionNetworks(atlas);
        int same = 0;
        for (int region = 0; region < atlas.size(); ++region) {
            same += found.at(region).network == published[region].network ? 1 : 0;
        }
        QVERIFY2(same > 930 && same < 1000, qPrintable(QString::number(same)));
    }

    void droppedRegionsShiftNothing() {
        Atlas atlas = builtInAtlas("aal-116");
        atlas.regions.erase(atlas.regions.begin(), atlas.regions.begin() + 42);
        QCOMPARE(atlas.regions.front().name, "Calcarine_L");
        QCOMPARE(regionNetworks(atlas).front().network, CanonicalNetwork::Visual);
    }

    void coordinatesOutsideTheBrainGiveNone() {
        QVERIFY(regionNetworks({{}, {{"voxel indices", {}, Position{120, 150, 90}}}}).empty());
    }
};

COHORTEX_TEST(NetworksTest)

}  // namespace cohortex

#include "networks_test.moc"
