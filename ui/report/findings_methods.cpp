#include "ui/report/findings_methods.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/variables.h"
#include "engine/core/text.h"
#include "ui/report/report_sections.h"

namespace cohortex {
namespace {

constexpr const char* kWinklerSource = "Winkler AM, Ridgway GR, Webster MA, Smith SM, Nichols TE. Permutation "
                                       "inference for the general linear model. NeuroImage 2014;92:381–397.";
constexpr const char* kCameronSource = "Cameron AC, Gelbach JB, Miller DL. Bootstrap-based improvements for inference "
                                       "with clustered errors. Review of Economics and Statistics 2008;90(3):414–427.";
constexpr const char* kAngristSource =
    "Angrist JD, Pischke JS. Mostly Harmless Econometrics. Princeton University Press; 2009.";
constexpr const char* kNicholsSource = "Nichols TE, Holmes AP. Nonparametric permutation tests for functional "
                                       "neuroimaging: a primer with examples. Human Brain Mapping 2002;15(1):1–25.";
constexpr const char* kBenjaminiSource =
    "Benjamini Y, Hochberg Y. Controlling the false discovery rate: a practical and powerful approach to multiple "
    "testing. Journal of the Royal Statistical Society B 1995;57(1):289–300.";
constexpr const char* kZaleskySource = "Zalesky A, Fornito A, Bullmore ET. Network-based statistic: identifying "
                                       "differences in brain networks. NeuroImage 2010;53(4):1197–1207.";
constexpr const char* kBaggioSource =
    "Baggio HC, Abos A, Segura B, et al. Statistical inference in brain graphs using threshold-free network-based "
    "statistics. Human Brain Mapping 2018;39(6):2289–2302.";
constexpr const char* kRubinovSource = "Rubinov M, Sporns O. Complex network measures of brain connectivity: uses and "
                                       "interpretations. NeuroImage 2010;52(3):1059–1069.";
constexpr const char* kIgraphSource = "Csárdi G, Nepusz T. The igraph software package for complex network research. "
                                      "InterJournal Complex Systems 2006;1695.";
constexpr const char* kBlondelSource = "Blondel VD, Guillaume JL, Lambiotte R, Lefebvre E. Fast unfolding of "
                                       "communities in large networks. Journal of Statistical Mechanics 2008;P10008.";
constexpr const char* kHumphriesSource = "Humphries MD, Gurney K. Network 'small-world-ness': a quantitative method "
                                         "for determining canonical network equivalence. PLoS ONE 2008;3(4):e2051.";
constexpr const char* kRosenbaumSource = "Rosenbaum PR. Covariance adjustment in randomized experiments and "
                                         "observational studies. Statistical Science 2002;17(3):286–327.";
constexpr const char* kHaufeSource = "Haufe S, Meinecke F, Görgen K, et al. On the interpretation of weight vectors of "
                                     "linear models in multivariate neuroimaging. NeuroImage 2014;87:96–110.";

std::string describeLinearModel(const Findings& findings, Bibliography& sources) {
    const LinearDesign& design = findings.design;
    const std::string effect =
        design.kind == EffectKind::MeanChange ? "a mean other than 0"
        : !design.factors.empty() ? "the interaction of " + spokenColumns(convertAll(design.factors, &Variable::name))
        : design.kind == EffectKind::Score ? columnTitle(design.effect.name())
        : design.kind == EffectKind::TwoGroups
            ? fmt::format("the difference of {} from {}", classTitle(design, 1), classTitle(design, 0))
            : fmt::format("differences among {} groups, with F", design.effect.classes.size());
    const char* tail = design.kind == EffectKind::SeveralGroups ? ""
                       : findings.request.tail == Tail::Both    ? " (two-sided)"
                                                                : " (one-sided)";
    const std::string measure = shownMeasure(*findings.cohort);
    std::string text = fmt::format(
        "Each connection ({}{}) was tested in a linear model for {}{}{}, {}. So were the mean of all connections, and "
        "the mean of each region's",
        measure.empty() ? "" : measure + ", ", findings.measures.unit({}),
        design.kind == EffectKind::Score ? "its relation with " : "", effect, tail,
        design.adjusted.empty() ? "with no covariates" : "adjusted for " + spokenColumns(design.adjusted));
    if (!findings.measures.networks().empty()) {
        text += ", and the mean within and between canonical networks" + sources.cite({kYeoSource});
    }
    text += fmt::format(". Effect sizes are {}, with approximate 95% intervals. In these tests missing values were "
                        "left out, not filled.",
                        design.kind == EffectKind::SeveralGroups ? "partial η²"
                        : design.kind == EffectKind::Score
                            ? "partial correlations"
                            : fmt::format("{} (in residual {})", effectSizeTitle(design), effectDeviation(findings)));
    if (design.baseline) {
        text += fmt::format(" As the arms were randomised, each change was first adjusted for the same measure at the "
                            "first visit, by a regression that was blind to the arms{}.",
                            sources.cite({kRosenbaumSource}));
    }
    if (design.kind == EffectKind::MeanChange && !design.adjusted.empty()) {
        text += " Covariates were centred, but for their own changes.";
    }
    if (findings.measures.count(FindingLevel::WholeCoupling) > 0) {
        text += " The coupling of two measures was Spearman's correlation of a person's connections in both, as Fisher "
                "z, over the whole brain and over each region's connections.";
    }
    if (findings.testsRanks()) {
        text += " Single connections were replaced by the normal scores of their ranks.";
    }
    if (!design.curved.empty()) {
        text += fmt::format(" To allow for curves, {} also entered by rank and squared rank.",
                            spokenColumns(design.curved));
    }
    if (design.scanCount() > design.size()) {
        text += " A person's repeated scans were averaged.";
    }
    if (design.personIntercepts) {
        return text + " The effect was tested within people, each with an intercept of their own.";
    }
    if (design.familyCount() < design.size()) {
        text += " Observations of one person or family were weighted by their intraclass correlation, and formed one "
                "cluster.";
    }
    if (design.resampling == Resampling::WildBootstrap && !design.pooledVariance) {
        text += fmt::format(" Each standard error was the larger of the sandwich (HC2) and the pooled estimate{}, with "
                            "Satterthwaite's degrees of freedom.",
                            sources.cite({kAngristSource}));
    }
    return text;
}

std::string describeCorrections(const Findings& findings, Bibliography& sources) {
    const LinearDesign& design = findings.design;
    std::string text = fmt::format("Family-wise error was controlled at each level by the largest statistic{} over {} ",
                                   sources.cite({kNicholsSource}), findings.request.permutations);
    if (design.resampling == Resampling::WildBootstrap) {
        text += fmt::format("resamples of the wild bootstrap under the null model{}.", sources.cite({kCameronSource}));
    } else {
        const char* blocks = design.shufflesWithinSite() ? " within site" : "";
        text += fmt::format("permutations{}, by Smith's scheme{}.", design.personIntercepts ? " within people" : blocks,
                            sources.cite({kWinklerSource}));
    }
    if (design.comparisons > 1) {
        text +=
            fmt::format(" Corrected values were multiplied by {}, the number of pairs of groups.", design.comparisons);
    }
    text +=
        fmt::format(" The false discovery rate follows Benjamini and Hochberg{}.", sources.cite({kBenjaminiSource}));
    text +=
        fmt::format(" The network-based statistic{} joined connections of one sign beyond {} = {} into subnetworks, "
                    "which were tested by extent and by intensity.",
                    sources.cite({kZaleskySource}), statisticTitle(design), findings.request.threshold);
    text +=
        fmt::format(" Its threshold-free form{} used E = {}, H = {} and steps of {}.", sources.cite({kBaggioSource}),
                    Enhancer::kExtentPower, Enhancer::kHeightPower, 1.0 / Enhancer::kStepsPerUnit);
    return text +
           fmt::format(" For replication the people were divided {} times into disjoint halves, matched on {}the "
                       "effect, and the statistics of the halves were correlated.",
                       kFindingsHalvings, siteVariable(*findings.cohort).varies() ? "the site and " : "");
}

std::string describeGraphMeasures(Bibliography& sources) {
    std::string text = fmt::format(
        "Each scan's strongest positive connections formed binary graphs at {} densities from {:.0f}% to {:.0f}%. "
        "Strength (the sum of the kept weights), clustering, efficiency, path length, betweenness and participation{} "
        "were computed for each region and for the whole brain.",
        kGraphDensities.size(), 100 * kGraphDensities.front(), 100 * kGraphDensities.back(),
        sources.cite({kRubinovSource}));

    text += fmt::format(" Modularity and participation used each graph's own Louvain partition{}",
                        sources.cite({kBlondelSource}));
    text += fmt::format(", found with igraph{}.", sources.cite({kIgraphSource}));
    return text +
           fmt::format(" Small-worldness was relative to random graphs with as many nodes and edges{}. The areas "
                       "under the curves over density entered the same model; the whole-brain measures were "
                       "corrected as one family, and all regional measures as another.",
                       sources.cite({kHumphriesSource}));
}

}  // namespace

Texts describeFindings(const Findings& findings, Bibliography& sources) {
    Texts paragraphs{describeLinearModel(findings, sources), describeCorrections(findings, sources)};
    if (findings.hasGraphMeasures()) {
        paragraphs.push_back(describeGraphMeasures(sources));
    }
    return paragraphs;
}

std::string describeExplanation(const Explanation& explanation, Bibliography& sources) {
    return fmt::format(
        "To see what the model used, each connection was correlated with the model's output among the held-out people "
        "of each split{}, and with the truth{}. Its effect is the weaker of the two correlations, or 0 if their signs "
        "differ, averaged over the splits. For replication this was repeated with new models inside disjoint halves of "
        "the cohort.",
        sources.cite({kHaufeSource}),
        explanation.adjusted.empty() ? "" : ", both given " + spokenList(explanation.adjusted));
}

}  // namespace cohortex
