#include "engine/cohort/former_positions.h"
#include "engine/cohort/networks.h"
#include "engine/core/lists.h"
#include "tests/support/test_registry.h"

#include <cmath>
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

    void aalLiesWhereItsThirdEditionDoes() {
        const Atlas first = builtInAtlas("aal-116");
        const Atlas third = builtInAtlas("aal3-166");
        int shared = 0;
        for (const Region& region : first.regions) {
            if (const auto same = std::ranges::find(third.regions, region.name, &Region::name);
                same != third.regions.end()) {
                const auto [x, y, z] = *region.position;
                const Position& other = *same->position;
                // The two volumes are placed about a voxel apart.
                QVERIFY2(std::hypot(x - other[0], y - other[1], z - other[2]) < 3.3, region.name.c_str());
                ++shared;
            }
        }
        QCOMPARE(shared, 80);
    }

    void storedAtlasesWithFormerPositionsKeepTheirRows() {
        Atlas stored = withFormerPositions(builtInAtlas("aal-116"));
        QVERIFY(stored.regions.front().position == Position({-38.4F, -7.6F, 52.7F}));
        QCOMPARE(builtInRows(stored), indicesBelow(116));
        stored.regions = {stored.regions[42], stored.regions[0]};
        QCOMPARE(builtInRows(stored), std::vector({42, 0}));
        QCOMPARE(regionNetworks(stored).back().shares, regionNetworks(builtInAtlas("aal-116")).front().shares);
    }

    void coordinatesOutsideTheBrainGiveNone() {
        QVERIFY(regionNetworks({{}, {{"voxel indices", {}, Position{120, 150, 90}}}}).empty());
    }
};

COHORTEX_TEST(NetworksTest)

}  // namespace cohortex

#include "networks_test.moc"
