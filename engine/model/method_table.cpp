#include "engine/model/baselines/component_model.h"
#include "engine/model/baselines/linear_model.h"
#include "engine/model/description/descriptions.h"
#include "engine/model/description/sources.h"
#include "engine/model/method.h"
#include "engine/model/network/network_model.h"

namespace cohortex {
namespace {

using Names = std::vector<std::string>;

Names joinedNames(Names names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

const Names kInputParameters{"connectivity", "shrinkage", "edges", "scaling", "harmonise", "regress", kTrainingShare};

/// The papers' baselines work on the products of every two subjects.
double baselineCost(const Settings& /*settings*/, const FitSize& size) {
    return 4 * size.subjects * size.subjects * (size.regions * size.regions + 10 * size.subjects);
}

double regressionCost(double subjects, double features) {
    return subjects * (4000 * std::min(subjects, 2 * features) + 2e6);
}

double linearCost(const Settings& settings, const FitSize& size) {
    return static_cast<double>(InputSettings(settings).kinds(ValueKind::Correlations).size()) *
           regressionCost(size.subjects, size.regions * size.regions / 2.0);
}

double cpmCost(const Settings& /*settings*/, const FitSize& size) {
    return 100 * size.subjects * size.regions * size.regions;
}

double covariatesCost(const Settings& /*settings*/, const FitSize& size) {
    return regressionCost(size.subjects, 10);
}

constexpr MethodFamily kNetwork{fitNetwork, restoreNetwork, describeNetwork, networkCost, true, true};
constexpr MethodFamily kPca{fitPca, restoreComponents, describeComponents, baselineCost};
constexpr MethodFamily kSpectral{fitSpectralEmbedding, restoreComponents, describeComponents, baselineCost};
constexpr MethodFamily kEdgePca{fitEdgePca, restoreComponents, describeComponents, baselineCost};
constexpr MethodFamily kLinear{fitLinear, restoreLinear, describeLinear, linearCost};
constexpr MethodFamily kCpm{fitCpm, restoreLinear, describeCpm, cpmCost};
constexpr MethodFamily kCovariates{fitCovariates, restoreLinear, describeCovariates, covariatesCost, false};

void addNetworks(std::vector<Method>& methods) {
    const Names plain = joinedNames({"neighbours", "graph", "order", "layers", "features", "start", "activation",
                                     "score", "site-input", "members", "loss", "optimiser", "learning-rate", "dropout",
                                     "penalty", "batch", "epochs", "stopping", "rule"},
                                    kInputParameters);
    const Names walking = joinedNames({"walk-length", "window", "walks", "walk-edges"}, plain);
    const Settings ma{{"connectivity", "correlation"},
                      {"edges", "positive"},
                      {"scaling", "none"},
                      {"walk-edges", "literal"},
                      {"layers", "2"},
                      {"features", "32"},
                      {"start", "random"},
                      {"activation", "relu"},
                      {"score", "per-region"},
                      {"members", "1"},
                      {"loss", "hinge"},
                      {"optimiser", "adam"},
                      {"dropout", "0.2"},
                      {"penalty", "0.0005"},
                      {"batch", "64"},
                      {"stopping", "settled"},
                      {"rule", "vote"}};
    const Settings ktena = ma.changedBy({{"edges", "signed"},
                                         {"graph", "spatial"},
                                         {"neighbours", "10"},
                                         {"features", "64"},
                                         {"site-input", "on"},
                                         {"loss", "global"},
                                         {"penalty", "0.005"},
                                         {"rule", "nearest"}});
    const auto add = [&](const char* name, const char* title, const char* description, bool walks,
                         const Settings& preset) {
        methods.push_back({name,
                           title,
                           description,
                           walks ? walking : plain,
                           preset,
                           &kNetwork,
                           {walks ? kMaSource : kKtenaSource},
                           walks,
                           LayerSettings(preset).pooled ? Predicts::Both : Predicts::Groups});
    };
    add("hs-gcn", "HS-GCN", "The Siamese network on the higher-order graph, with the recommended training recipe.",
        true, {});
    add("s-gcn", "S-GCN", "The same as HS-GCN without the random walks.", false, {});
    add("hs-gcn-paper", "HS-GCN (paper)", "HS-GCN with the settings of Ma et al.", true, ma);
    add("s-gcn-paper", "S-GCN (paper)", "The settings of Ma et al. without the random walks.", false, ma);
    add("s-gcn-ktena", "S-GCN (Ktena)",
        "The network of Ktena et al., on a graph of regions that are near in space. It needs coordinates.", false,
        ktena);
}

void addComponentBaselines(std::vector<Method>& methods) {
    const Names parameters = joinedNames({"dimension", "rule"}, kInputParameters);
    const Settings ma{{"connectivity", "correlation"}, {"edges", "positive"}, {"scaling", "none"}};
    methods.push_back({"pca",
                       "PCA",
                       "The distance between the principal components of two people's matrices.",
                       parameters,
                       ma,
                       &kPca,
                       {kMaSource}});
    methods.push_back({"se",
                       "Spectral embedding",
                       "The distance between the spectral embeddings of two people's graphs.",
                       parameters,
                       ma,
                       &kSpectral,
                       {kMaSource}});
    methods.push_back({"pca-ktena",
                       "PCA (Ktena)",
                       "The distance between people in the principal components of all connections.",
                       parameters,
                       {{"connectivity", "correlation"}, {"rule", "nearest"}},
                       &kEdgePca,
                       {kKtenaSource}});
}

void addRegressions(std::vector<Method>& methods) {
    methods.push_back({"linear",
                       "Linear model",
                       "The field's reference: logistic regression, or for a score ridge regression, on correlations "
                       "and on their matrix logarithm.",
                       joinedNames({"regularisation"}, kInputParameters),
                       {{"connectivity", "both-log"}},
                       &kLinear,
                       {},
                       false,
                       Predicts::Both});
    methods.push_back({"cpm",
                       "CPM",
                       "Connectome-based predictive modelling: the sum of the connections that go with a score.",
                       kInputParameters,
                       {{"connectivity", "correlation"}},
                       &kCpm,
                       {kShenSource},
                       false,
                       Predicts::Scores});
    methods.push_back(
        {"covariates",
         "Covariates only",
         "Regression on age, sex, site, motion and scan length: what can be predicted without brain data.",
         {"regularisation", kTrainingShare},
         {},
         &kCovariates,
         {},
         false,
         Predicts::Both});
}

}  // namespace

const std::vector<Method>& methodTable() {
    static const std::vector<Method> table = [] {
        std::vector<Method> methods;
        addNetworks(methods);
        addComponentBaselines(methods);
        addRegressions(methods);
        return methods;
    }();
    return table;
}

}  // namespace cohortex
