#pragma once

#include "engine/cohort/value_kind.h"
#include "engine/graph/group_graph.h"
#include "engine/model/parameters.h"

#include <optional>

namespace cohortex {

// Resolved settings, as a fit reads them. Each enumeration lists its parameter's choices in the table's order.

enum class Connectivity { Log, Tangent, Correlation, Partial, Both, BothLog, Root };
enum class Loss { Logistic, Hinge, ConstrainedVariance, Global };
enum class Rule { GroupMean, Vote, Nearest };
enum class Stopping { Validation, Settled };

struct InputSettings {
    explicit InputSettings(const Settings& settings = {});

    Connectivity connectivity;
    float shrinkage;
    bool positiveOnly;
    bool centred;
    bool harmonised;
    bool regressed;

    bool adjusts() const { return harmonised || regressed; }

    /// What is really prepared, one kind each. Weights have roots in place of the forms that need correlations, and
    /// signed values are taken as they are.
    std::vector<InputSettings> kinds(ValueKind values) const;
    /// Equal for settings that prepare the scans alike.
    Settings spelled() const;
};

inline Record toRecord(const InputSettings& settings) {
    return toRecord(settings.spelled());
}

inline void readRecord(const Record& record, InputSettings& settings) {
    settings = InputSettings(fromRecord<Settings>(record));
}

struct GraphSettings {
    GraphSettings(const Settings& settings, int regions);

    bool spatial;
    int neighbours;
    std::optional<WalkOptions> walks;  ///< Empty for a method that does not walk.
};

struct LayerSettings {
    explicit LayerSettings(const Settings& settings);

    int order;
    int layers;
    int features;  ///< 0 takes as many as there are regions.
    bool lastLayerRelu;
    bool pooled;
    bool siteInput;
};

struct TrainingSettings {
    explicit TrainingSettings(const Settings& settings);

    int members;
    bool identityStart;
    Loss loss;
    bool layerwise;
    float learningRate;
    float dropout;
    float penalty;
    int batch;   ///< 0 takes all subjects.
    int epochs;  ///< 0 stops by itself.
    Stopping stopping;
};

Rule ruleOf(const Settings& settings);
double trainingShareOf(const Settings& settings);
/// For each of these, 0 is chosen on the training subjects.
int dimensionOf(const Settings& settings);
double regularisationOf(const Settings& settings);

/// No more than there are regions.
int communityCountOf(const Settings& settings, int regions);
Settings withCommunityCount(Settings settings, int count);

}  // namespace cohortex
