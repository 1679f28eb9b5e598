#include "engine/model/description/descriptions.h"

#include "engine/cohort/variables.h"
#include "engine/core/text.h"
#include "engine/model/description/sources.h"
#include "engine/model/network/weights.h"
#include "engine/model/typed_settings.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

const MethodText::Phrases kChosenInTraining{{"0", "chosen on the training subjects"}};

const char* regressionName(const MethodUse& use) {
    return use.score ? "ridge regression" : "L2-regularised logistic regression";
}

void addInput(MethodText& text) {
    if (text.use().change) {
        text.add("Its input was each person's change in every connection.");
    } else if (!text.use().correlations) {
        const bool asGiven = !text.use().rootsOfWeights || text.value("connectivity") == "correlation";
        text.add("Its input was the {}.",
                 asGiven ? "connectivity values as given" : "square roots of the connectivity values");
    } else {
        const bool tangent = text.takes("connectivity", "tangent") || text.takes("connectivity", "both");
        text.add("Its input was {}{}.",
                 text.value("connectivity", {{"log", "the matrix logarithm of the correlations"},
                                             {"both-log", "both the correlations and their matrix logarithm"},
                                             {"correlation", "the correlations"},
                                             {"partial", "the partial correlations"},
                                             {"root", "the signed square roots of the correlations"},
                                             {"tangent", "the tangent-space form of the correlations"},
                                             {"both", "both the correlations and their tangent-space form"}}),
                 tangent ? text.cite(kTangentSource) : "");
        if (text.value("connectivity") != "correlation" && text.value("connectivity") != "root") {
            text.add("For this, correlations were shrunk towards 0 by {}{}.", text.value("shrinkage"),
                     text.use().series ? fmt::format(", or by the Ledoit-Wolf estimate{} where that was larger",
                                                     text.cite(kShrinkageSource))
                                       : "");
        }
    }
    text.addIf("edges", "positive", "Negative connections were set to 0");
    if (text.takes("harmonise", "combat") && text.use().sites > 1) {
        text.addIf("harmonise", "combat",
                   "Sites were harmonised by ComBat" + text.cite(kCombatSource) + ", without labels");
    }
    if (!text.use().covariates.empty()) {
        text.addIf(
            "regress", "covariates",
            fmt::format("The effects of {} were regressed out of each connection", spokenList(text.use().covariates)));
    }
    text.addIf("scaling", "centred", "Connections were centred and scaled on the training subjects");
}

void addTwoForms(MethodText& text) {
    for (const char* both : {"both-log", "both"}) {
        if (text.use().correlations) {
            text.addIf("connectivity", both,
                       "One model was fitted to each of the two forms, and their outputs were averaged");
        }
    }
}

void addGraph(MethodText& text) {
    const MethodUse& use = text.use();
    text.add("The group graph linked each region to the {} regions {}.",
             text.value("neighbours", {{"0", std::to_string(GraphSettings({}, use.regions).neighbours)}}),
             text.value("graph", {{"connectivity", "most strongly connected to it in the training subjects"},
                                  {"spatial", "nearest to it in space"}}));
    if (!use.method->walks) {
        return;
    }
    text.add("From every region, {} of length {} with a window of {} then linked it to its most co-visited regions "
             "among {}.",
             text.counted("walks", "random walk"), text.value("walk-length"), text.value("window"),
             text.value("walk-edges", {{"new", "those not yet linked to it"}, {"literal", "all regions"}}));
    if (use.graphEdges > 0) {
        text.add("On average this added {:.0f} edges to the {:.0f} that were there.", use.addedEdges, use.graphEdges);
    }
}

void addTraining(MethodText& text) {
    const auto batch = parseNumber(text.value("batch"));
    const bool everybody = batch && (*batch == 0 || *batch >= text.use().trainingSubjects);
    text.add("Training minimised {} over the pairs among {} per step, using {}{} at a rate of {}.",
             text.use().score
                 ? "the squared gap between the difference of two people's outputs and that of their scores"
                 : fmt::format("the {} loss", text.value("loss")),
             everybody ? "all of its training subjects"
                       : fmt::format("at most {} subjects", text.value("batch", {{"0", "all"}})),
             text.value("optimiser", {{"adam", "Adam"}, {"layerwise", "a layer-wise form of Adam"}}),
             text.cite(kAdamSource), text.value("learning-rate"));
    for (const auto& [name, title] : {std::pair("dropout", "Dropout"), std::pair("penalty", "The weight penalty")}) {
        if (text.value(name) != "0") {
            text.add("{} was {}.", title, text.value(name));
        }
    }
    const std::string rule =
        text.value("stopping", {{"validation", "until subjects held out of the training set no longer gained"},
                                {"settled", "until the training loss had settled"}});
    text.add("It ran {}.", text.value("epochs") == "0" ? rule : "for " + text.counted("epochs", "epoch"));
    if (text.value("members") != "1") {
        text.add("The scores of {} networks on each input were averaged.", text.value("members"));
    }
}

void addRule(MethodText& text) {
    if (text.use().score) {
        if (text.takes("epochs", "0") && text.takes("stopping", "validation")) {
            text.add("The output was scaled to the score by a line fitted on those held-out subjects.");
        }
        return;
    }
    text.add("A subject was classified by {}.",
             text.value("rule", {{"group-mean", "their mean similarity to each group's training subjects"},
                                 {"vote", "a similarity-weighted vote of the training subjects"},
                                 {"nearest", "the three most similar training subjects"}}));
}

}  // namespace

void describeNetwork(MethodText& text) {
    const bool linear =
        text.value("layers") == "1" && text.value("activation") == "linear" && text.value("score") == "pooled";
    text.add("{} is a Siamese graph convolutional network, which learns to score two people as similar if {}.",
             text.title(), text.use().score ? "their scores are close" : "they belong to one group");
    if (linear) {
        text.add("We used a linear variant of {}. It departs from the published network in having one layer with no "
                 "nonlinearity, and in pooling over regions before it compares two people.",
                 text.use().method->title);
    }
    if (linear && text.use().tiedFilters) {
        text.add("Its K filters shared one matrix of weights, and its output weights started from {}.",
                 text.use().score ? "each connection's covariance with the score"
                                  : "the differences between the groups' means");
        if (const std::string& features = text.value("features");
            text.use().lowRankFilters && text.use().regions > kMostRegionsAtFullRank &&
            text.value("start") == "identity" && (features == "0" || features == std::to_string(text.use().regions))) {
            text.add("That matrix was the identity plus an update of rank {}.", kFilterRank);
        }
    }
    addInput(text);
    if (text.value("order") == "1") {
        text.add("At order K = 1 it used no graph.");
    } else {
        addGraph(text);
    }
    text.add("The network had {} of Chebyshev filters{} of order K = {}, with {} features per region and a {} output, "
             "and compared two people {}.",
             text.counted("layers", "layer"), text.cite(kChebyshevSource), text.value("order"),
             text.value("features", {{"0", std::to_string(text.use().regions)}}),
             text.value("activation", {{"relu", "rectified"}}),
             text.value("score", {{"pooled", "after pooling over regions"}, {"per-region", "region by region"}}));
    if (text.use().sites > 1 && !text.use().score) {
        text.addIf("site-input", "on", "It was also told whether the two were scanned at one site");
    }
    addTraining(text);
    addRule(text);
}

void describeComponents(MethodText& text) {
    text.add("{}: {}", text.title(), text.use().method->description);
    addInput(text);
    text.add("The dimension was {}.", text.value("dimension", kChosenInTraining));
    addRule(text);
}

void describeLinear(MethodText& text) {
    text.add("{}: {} on the connections.", text.title(), regressionName(text.use()));
    addInput(text);
    addTwoForms(text);
    text.add("The regularisation was {}.", text.value("regularisation", kChosenInTraining));
}

void describeCpm(MethodText& text) {
    text.add("{}: connectome-based predictive modelling, a line on the sum of the connections that rose with the score "
             "at p < 0.01, less the sum of those that fell.",
             text.title());
    addInput(text);
    addTwoForms(text);
}

void describeCovariates(MethodText& text) {
    Texts known = text.use().covariates;
    if (text.use().sites > 1) {
        known.emplace_back("site");
    }
    text.add("{}: {} on {}.", text.title(), regressionName(text.use()),
             known.empty() ? "a constant" : spokenList(known));
    text.add("The regularisation was {}.", text.value("regularisation", kChosenInTraining));
}

}  // namespace cohortex
