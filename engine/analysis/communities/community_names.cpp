#include "engine/analysis/communities/community_names.h"

#include "engine/core/lists.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <map>

namespace cohortex {
namespace {

/// A second network is named if it has this much of the first one's share.
constexpr float kSecondNetworkShare = 0.4F;

std::string titleOfShares(RowVector shares) {
    int first = 0;
    int second = 0;
    const float largest = shares.maxCoeff(&first);
    shares[first] = 0;
    std::string title = networkTitle(static_cast<CanonicalNetwork>(first));
    if (shares.maxCoeff(&second) > kSecondNetworkShare * largest) {
        std::string other = networkTitle(static_cast<CanonicalNetwork>(second));
        other.front() = static_cast<char>(std::tolower(other.front()));
        title += " and " + other;
    }
    return title;
}

}  // namespace

std::vector<CommunityName> nameCommunities(const std::vector<RegionNetwork>& networks, const Partition& partition,
                                           int count) {
    std::vector<CommunityName> names(count);
    Matrix shares = Matrix::Zero(count, kCanonicalNetworkCount);
    for (int region = 0; region < networks.size(); ++region) {
        shares.row(partition[region]) += RowVector::Map(networks[region].shares.data(), kCanonicalNetworkCount);
    }
    std::map<std::string, int> uses;
    for (int community = 0; community < count; ++community) {
        const std::string title = networks.empty() ? "Community" : titleOfShares(shares.row(community));
        const int use = ++uses[title];
        names[community].title = use > 1 || networks.empty() ? fmt::format("{} {}", title, use) : title;
    }
    for (int taken = 0; taken < count && !networks.empty(); ++taken) {
        int community = 0;
        int network = 0;
        shares.maxCoeff(&community, &network);
        names[community].network = static_cast<CanonicalNetwork>(network);
        shares.row(community).setConstant(-1);
        shares.col(network).setConstant(-1);
    }
    return names;
}

Partition inCanonicalOrder(const std::vector<RegionNetwork>& networks, Partition partition, int count) {
    const std::vector<CommunityName> names = nameCommunities(networks, partition, count);
    std::vector<int> order = indicesBelow(count);
    std::ranges::sort(order, {}, [&](int community) {
        return std::pair(names[community].network, std::ranges::find(partition, community));
    });
    for (int& community : partition) {
        community = static_cast<int>(std::ranges::find(order, community) - order.begin());
    }
    return partition;
}

}  // namespace cohortex
