#include "ui/pages/cohort/connectivity_figure.h"

#include "engine/cohort/group_mean.h"
#include "engine/core/kmeans.h"
#include "ui/figures/region_axis.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include "ui/figures/network_axes.h"
#include <numeric>

namespace cohortex {
namespace {

/// Returns where each community after the first begins.
std::vector<int> sortByCommunity(std::vector<int>& regions, const Matrix& mean, int communities) {
    const std::vector<int> labels = kMeans(mean, std::min<int>(communities, mean.rows()), Random(1)).labels;
    std::ranges::stable_sort(regions, {}, [&](int region) { return labels[region]; });
    std::vector<int> starts;
    for (int row = 1; row < std::ssize(regions); ++row) {
        if (labels[regions[row]] != labels[regions[row - 1]]) {
            starts.push_back(row);
        }
    }
    return starts;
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
                                        const std::string& subject, int communities, Memo& means) {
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

    ConnectivityPicture picture{.atlas = cohort.atlas, .regions = std::vector<int>(cohort.regionCount())};
    std::iota(picture.regions.begin(), picture.regions.end(), 0);
    if (communities > 0) {
        map.dividers = sortByCommunity(picture.regions, meanOf({}), communities);
    }
    map.values = values(picture.regions, picture.regions);
    Atlas ordered;
    std::ranges::transform(picture.regions, std::back_inserter(ordered.regions),
                           [&](int region) { return cohort.atlas->regions[region]; });
    picture.figure = {.title = choice.ofSubject ? qText(subject) : choice.title,
                      .x = regionAxis(ordered),
                      .y = regionAxis(ordered),
                      .heatMap = std::move(map),
                      .caption =
                          communities > 0 ? QObject::tr("Lines part the communities of the cohort's mean.") : QString(),
                      .simulated = cohort.simulated,
                      .square = true};
    return picture;
}

ConnectivityPicture inNetworkOrder(ConnectivityPicture picture) {
    if (!picture.atlas) {
        return picture;
    }
    if (const auto networks = regionNetworks(*picture.atlas); networks.empty()) {
        picture.figure.caption = QObject::tr("In atlas order: networks need the regions' MNI coordinates.");
    } else {
        picture.regions = orderByNetwork(picture.figure, networks);
    }
    return picture;
}

}  // namespace cohortex
