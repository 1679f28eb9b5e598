#include "engine/model/description/descriptions.h"

#include "engine/model/description/sources.h"
#include "engine/model/typed_settings.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

const MethodText::Phrases kChosenInTraining{{"0", "chosen on the training subjects"}};

std::string furtherCovariates(const MethodUse& use) {
    return use.covariates.empty() ? "" : fmt::format(", '{}'", fmt::join(use.covariates, "', '"));
}

void addInput(MethodText& text) {
    if (!text.use().correlations) {
        text.add("Its input was the connectivity values as given.");
    } else {
        const bool tangent = text.takes("connectivity", "tangent") || text.takes("connectivity", "both");
        text.add("Its input was {}{}.",
                 text.value("connectivity", {{"log", "the matrix logarithm of the correlations"},
                                             {"both-log", "both the correlations and their matrix logarithm"},
                                             {"correlation", "the correlations"},
                                             {"partial", "the partial correlations"},
                                             {"tangent", "the tangent-space form of the correlations"},
                                             {"both", "both the correlations and their tangent-space form"}}),
                 tangent ? text.cite(kTangentSource) : "");
        if (text.value("connectivity") != "correlation") {
            text.add("For this, correlations were shrunk towards 0 by {}, or by the Ledoit-Wolf estimate{} where a "
                     "time series gave a larger one.",
                     text.value("shrinkage"), text.cite(kShrinkageSource));
        }
    }
    text.addIf("edges", "positive", "Negative connections were set to 0");
    if (text.takes("harmonise", "combat")) {
        text.addIf("harmonise", "combat",
                   "Sites were harmonised by ComBat" + text.cite(kCombatSource) + ", without labels");
    }
    text.addIf("regress", "covariates",
               fmt::format("Age, sex{} and head motion, where known, were regressed out of each connection",
                           furtherCovariates(text.use())));
    text.addIf("scaling", "centred", "Connections were centred and scaled on the training subjects");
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
    text.add("Training minimised the {} loss over the pairs among {} subjects per step, using {}{} at a rate of {}, "
             "with dropout {} and a weight penalty of {}.",
             text.value("loss"), text.value("batch", {{"0", "all"}}),
             text.value("optimiser", {{"adam", "Adam"}, {"layerwise", "a layer-wise form of Adam"}}),
             text.cite(kAdamSource), text.value("learning-rate"), text.value("dropout"), text.value("penalty"));
    const std::string rule =
        text.value("stopping", {{"validation", "until subjects held out of the training set no longer gained"},
                                {"settled", "until the training loss had settled"}});
    text.add("It ran {}.", text.value("epochs") == "0" ? rule : "for " + text.counted("epochs", "epoch"));
    if (text.value("members") != "1") {
        text.add("The scores of {} networks on each input were averaged.", text.value("members"));
    }
}

void addRule(MethodText& text) {
    text.add("A subject was classified by {}.",
             text.value("rule", {{"group-mean", "their mean similarity to each group's training subjects"},
                                 {"vote", "a similarity-weighted vote of the training subjects"},
                                 {"nearest", "the three most similar training subjects"}}));
}

}  // namespace

void describeNetwork(MethodText& text) {
    text.add("{} is a Siamese graph convolutional network, which learns to score two people as similar if they belong "
             "to one group.",
             text.title());
    addInput(text);
    addGraph(text);
    text.add("The network had {} of Chebyshev filters{} of order K = {}, with {} features per region and a {} output, "
             "and compared two people {}.",
             text.counted("layers", "layer"), text.cite(kChebyshevSource), text.value("order"),
             text.value("features", {{"0", std::to_string(text.use().regions)}}),
             text.value("activation", {{"relu", "rectified"}}),
             text.value("score", {{"pooled", "after pooling over regions"}, {"per-region", "region by region"}}));
    if (text.use().tiedFilters && text.takes("layers", "1") && text.takes("activation", "linear") &&
        text.takes("score", "pooled")) {
        text.add("With one linear layer it is a linear variant of the published network: its K filters shared one "
                 "matrix of weights, and its output weights started from the differences between the groups' means.");
    }
    text.addIf("site-input", "on", "It was also told whether the two were scanned at one site");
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
    text.add("{}: L2-regularised logistic regression on the connections.", text.title());
    addInput(text);
    text.add("The regularisation was {}.", text.value("regularisation", kChosenInTraining));
}

void describeCovariates(MethodText& text) {
    text.add("{}: L2-regularised logistic regression on whichever of age, sex, site{} and head motion were known.",
             text.title(), furtherCovariates(text.use()));
    text.add("The regularisation was {}.", text.value("regularisation", kChosenInTraining));
}

}  // namespace cohortex
