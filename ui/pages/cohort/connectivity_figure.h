#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/memo.h"
#include "ui/figures/figure.h"

namespace cohortex {

struct ConnectivityChoice {
    QString title;
    std::optional<int> group;  ///< Everyone if empty.
    std::optional<int> minus;  ///< A group whose mean is taken away.
    bool ofSubject = false;
};

/// Everyone's mean, each group's, the positive group's differences from the others, and last the selected subject.
std::vector<ConnectivityChoice> connectivityChoices(const Cohort& cohort);

struct ConnectivityPicture {
    Figure figure;
    std::shared_ptr<const Atlas> atlas;
    std::vector<int> regions;  ///< The region in each row.
};

/// With `communities` above 0, sorts the regions by K-means on the rows of everyone's mean, so that all matrices of a
/// cohort share one order. `means` keeps the means of this cohort between calls. Empty for an unknown subject.
ConnectivityPicture connectivityPicture(const Cohort& cohort, const ConnectivityChoice& choice,
                                        const std::string& subject, int communities, Memo& means);

/// From a picture in atlas order. It says so if the regions have no networks.
ConnectivityPicture inNetworkOrder(ConnectivityPicture picture);

}  // namespace cohortex
