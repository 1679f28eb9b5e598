#include "engine/analysis/statistics/target_kind.h"

namespace cohortex {

const TargetKind& TargetKind::of(bool continuous) {
    using enum Metric;
    static const TargetKind groups{
        .predicts = Predicts::Groups,
        .metrics = {PairAuc, SubjectAuc, Accuracy, BalancedAccuracy, Sensitivity, Specificity, WithinSiteAuc, PartialR},
        .main = SubjectAuc,
        .withinSite = WithinSiteAuc,
        .side = PairAuc,
        .ofSites = {SubjectAuc, Accuracy},
        .least = 0,
        .mainName = "subject AUC",
        .shortName = "AUC",
        .noun = "group",
        .heading = "Group",
        .output = "score",
        .result = "probability",
        .observed = "Observed share",
        .strata = "group",
        .variety = "more than one group",
        .withinSiteMethod = "on the pairs of test subjects who shared a site"};
    static const TargetKind score{.predicts = Predicts::Scores,
                                  .metrics = {R, WithinSiteR, Mae, PartialR},
                                  .main = R,
                                  .withinSite = WithinSiteR,
                                  .side = Mae,
                                  .ofSites = {R, Mae},
                                  .least = -1,
                                  .mainName = "r",
                                  .shortName = "r",
                                  .noun = "score",
                                  .heading = "Score",
                                  .output = "prediction",
                                  .result = "prediction",
                                  .observed = "Observed mean",
                                  .strata = "the score's halves",
                                  .variety = "enough different scores",
                                  .withinSiteMethod = "after removing each site's means"};
    return continuous ? score : groups;
}

}  // namespace cohortex
