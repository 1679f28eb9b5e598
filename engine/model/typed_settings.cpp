#include "engine/model/typed_settings.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

template <typename Choice>
Choice choiceOf(const Settings& settings, const std::string& name) {
    const Texts& choices = findParameter(name).choices;
    return static_cast<Choice>(std::ranges::find(choices, settings.text(name)) - choices.begin());
}

}  // namespace

InputSettings::InputSettings(const Settings& settings)
    : connectivity(choiceOf<Connectivity>(settings, "connectivity")),
      shrinkage(static_cast<float>(settings.real("shrinkage"))), positiveOnly(settings.text("edges") == "positive"),
      centred(settings.text("scaling") == "centred"), harmonised(settings.text("harmonise") == "combat"),
      regressed(settings.text("regress") == "covariates") {}

std::vector<InputSettings> InputSettings::kinds(ValueKind values) const {
    const auto as = [this](Connectivity kind) {
        InputSettings one = *this;
        one.connectivity = kind;
        one.shrinkage = kind == Connectivity::Correlation || kind == Connectivity::Root ? 0 : shrinkage;
        return one;
    };
    if (values == ValueKind::Signed || connectivity == Connectivity::Correlation) {
        return {as(Connectivity::Correlation)};
    }
    if (values == ValueKind::Weights) {
        return {as(Connectivity::Root)};
    }
    if (connectivity == Connectivity::Both || connectivity == Connectivity::BothLog) {
        return {as(Connectivity::Correlation),
                as(connectivity == Connectivity::Both ? Connectivity::Tangent : Connectivity::Log)};
    }
    return {as(connectivity)};
}

Settings InputSettings::spelled() const {
    return {{"connectivity", findParameter("connectivity").choices[static_cast<int>(connectivity)]},
            {"shrinkage", fmt::format("{}", shrinkage)},
            {"edges", positiveOnly ? "positive" : "signed"},
            {"scaling", centred ? "centred" : "none"},
            {"harmonise", harmonised ? "combat" : "none"},
            {"regress", regressed ? "covariates" : "none"}};
}

GraphSettings::GraphSettings(const Settings& settings, int regions)
    : spatial(settings.text("graph") == "spatial"), neighbours(settings.integer("neighbours")) {
    if (neighbours == 0) {
        neighbours = std::max(1, static_cast<int>(std::lround(regions / 10.0)));
    }
    // Resolved settings hold the walks' parameters only for the methods that walk.
    if (settings.contains("walks")) {
        walks = {settings.integer("walks"), settings.integer("walk-length"), settings.integer("window"),
                 choiceOf<WalkEdges>(settings, "walk-edges")};
    }
}

LayerSettings::LayerSettings(const Settings& settings)
    : order(settings.integer("order")), layers(settings.integer("layers")), features(settings.integer("features")),
      lastLayerRelu(settings.text("activation") == "relu"), pooled(settings.text("score") == "pooled"),
      siteInput(settings.text("site-input") == "on") {}

TrainingSettings::TrainingSettings(const Settings& settings)
    : members(settings.integer("members")), identityStart(settings.text("start") == "identity"),
      loss(choiceOf<Loss>(settings, "loss")), layerwise(settings.text("optimiser") == "layerwise"),
      learningRate(static_cast<float>(settings.real("learning-rate"))),
      dropout(static_cast<float>(settings.real("dropout"))), penalty(static_cast<float>(settings.real("penalty"))),
      batch(settings.integer("batch")), epochs(settings.integer("epochs")),
      stopping(choiceOf<Stopping>(settings, "stopping")) {}

Rule ruleOf(const Settings& settings) {
    return choiceOf<Rule>(settings, "rule");
}

double trainingShareOf(const Settings& settings) {
    return settings.real(kTrainingShare);
}

int dimensionOf(const Settings& settings) {
    return settings.integer("dimension");
}

double regularisationOf(const Settings& settings) {
    return settings.real("regularisation");
}

int communityCountOf(const Settings& settings, int regions) {
    return std::min(settings.integer("communities"), regions);
}

Settings withCommunityCount(Settings settings, int count) {
    settings.set("communities", std::to_string(count));
    return settings;
}

}  // namespace cohortex
