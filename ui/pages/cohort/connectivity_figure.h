#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/memo.h"
#include "engine/model/parameters.h"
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

enum class MatrixOrder { Atlas, Communities, Networks };

/// The communities are those of the average brain under `settings`, so that all matrices of a cohort share one order.
/// `means` keeps the means of this cohort between calls. Empty for an unknown subject.
ConnectivityPicture connectivityPicture(const Cohort& cohort, const ConnectivityChoice& choice,
                                        const std::string& subject, MatrixOrder order, const Settings& settings,
                                        Memo& means);

}  // namespace cohortex
