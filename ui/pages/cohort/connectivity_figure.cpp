#include "ui/pages/cohort/connectivity_figure.h"

#include "engine/analysis/communities/community_names.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/cohort/group_mean.h"
#include "engine/core/lists.h"
#include "engine/model/typed_settings.h"
#include "ui/figures/network_axes.h"
#include "ui/figures/region_axis.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace cohortex {
namespace {

std::vector<int> orderByCommunity(Figure& figure, const Cohort& cohort, const Matrix& mean, const Settings& settings) {
    const std::vector<RegionNetwork> networks = regionNetworks(*cohort.atlas);
    const int count = communityCountOf(settings, cohort.regionCount());
    const Partition partition =
        inCanonicalOrder(networks, templatePartition(graphSpace(cohort, mean, settings), count, 1, {}), count);
    const std::vector<CommunityName> names = nameCommunities(networks, partition, count);
    std::vector<int> order = orderInBlocks(
        figure, partition, [&](int community) { return qText(names[community].title).replace(" and ", " and\n"); });
    figure.x.landmarks.clear();  // They are too long to stand side by side.
    figure.caption = QObject::tr("Lines part the communities of the cohort's mean.");
    return order;
}

std::vector<int> atlasOrder(const Atlas& atlas) {
    std::vector<int> order = indicesBelow(atlas.size());
    return order;
}

}  // namespace

std::vector<ConnectivityChoice> connectivityChoices(const Cohort& cohort) {
    std::vector<ConnectivityChoice> choices{{.title = QObject::tr("Mean of everyone")}};
    const auto name = [&](int group) { return qText(cohort.groups[group]); };
    for (int group = 0; group < cohort.groupCount(); ++group) {
        choices.push_back({.title = QObject::tr("Mean of group '%1'").arg(name(group)), .group = group});
    }
    for (int group = 0; group < cohort.groupCount(); ++group) {
        if (group != cohort.positiveGroup) {
            choices.push_back(
                {.title = QObject::tr("Group '%1' minus '%2'").arg(name(cohort.positiveGroup), name(group)),
                 .group = cohort.positiveGroup,
                 .minus = group});
        }
    }
    choices.push_back({.title = QObject::tr("The selected subject"), .ofSubject = true});
    return choices;
}

ConnectivityPicture connectivityPicture(const Cohort& cohort, const ConnectivityChoice& choice,
                                        const std::string& subject, MatrixOrder order, const Settings& settings,
                                        Memo& means) {
    const auto meanOf = [&](std::optional<int> group) {
        return *means.get(std::to_string(group.value_or(-1)), [&] { return groupMean(cohort, group); });
    };
    const int index = subjectIndex(cohort, subject);
    if (choice.ofSubject && index < 0) {
        return {};
    }
    Matrix values = choice.ofSubject ? cohort.subjects[index].connectivity() : meanOf(choice.group);
    HeatMap map{.label = cohort.correlations ? QObject::tr("Correlation") : QObject::tr("Connectivity")};
    if (choice.minus) {
        values -= meanOf(choice.minus);
        map.label = QObject::tr("Difference");
    } else if (cohort.correlations) {
        map.range = Range{-1, 1};
    }
    if (choice.minus || cohort.correlations) {
        map.centre = 0;
    }

    map.values = std::move(values);
    Figure figure{.title = choice.ofSubject ? qText(subject) : choice.title,
                  .x = regionAxis(*cohort.atlas),
                  .y = regionAxis(*cohort.atlas),
                  .heatMap = std::move(map),
                  .simulated = cohort.simulated,
                  .square = true};
    std::vector<int> regions = atlasOrder(*cohort.atlas);
    if (order == MatrixOrder::Communities) {
        regions = orderByCommunity(figure, cohort, meanOf({}), settings);
    } else if (order == MatrixOrder::Networks) {
        if (const auto networks = regionNetworks(*cohort.atlas); networks.empty()) {
            figure.caption = QObject::tr("In atlas order: networks need the regions' MNI coordinates.");
        } else {
            regions = orderByNetwork(figure, networks);
        }
    }
    return {std::move(figure), cohort.atlas, std::move(regions)};
}

}  // namespace cohortex
