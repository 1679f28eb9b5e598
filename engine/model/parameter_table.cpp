#include "engine/model/parameters.h"

#include <fmt/format.h>

namespace cohortex {
namespace {

/// Fills the table section by section.
class TableBuilder {
public:
    void section(const char* title, bool preparesScans = false) {
        section_ = title;
        preparesScans_ = preparesScans;
    }

    void integer(const char* name, const char* label, int value, double minimum, double maximum, const char* help) {
        rows.push_back({name,
                        label,
                        section_,
                        ParameterKind::Integer,
                        std::to_string(value),
                        minimum,
                        maximum,
                        {},
                        help,
                        preparesScans_});
    }

    void real(const char* name, const char* label, double value, double minimum, double maximum, const char* help) {
        rows.push_back({name,
                        label,
                        section_,
                        ParameterKind::Real,
                        fmt::format("{:.10g}", value),
                        minimum,
                        maximum,
                        {},
                        help,
                        preparesScans_});
    }

    /// The first choice is the default.
    void choice(const char* name, const char* label, const std::vector<std::string>& choices, const char* help) {
        rows.push_back(
            {name, label, section_, ParameterKind::Choice, choices.front(), 0, 0, choices, help, preparesScans_});
    }

    std::vector<Parameter> rows;

private:
    const char* section_ = "";
    bool preparesScans_ = false;
};

void addGraphParameters(TableBuilder& table) {
    table.section("Graph");
    table.integer("walk-length", "Walk length", 60, 2, 200,
                  "How many regions each random walk visits. Longer walks find steadier links.");
    table.integer("window", "Window", 4, 1, 20,
                  "Two regions count as visited together if they are at most this many steps apart on a walk.");
    table.integer("walks", "Walks per region", 10, 1, 100, "How many random walks start from each region.");
    table.choice("walk-edges", "Edges from walks", {"new", "literal"},
                 "'new' links each region to the most co-visited regions that are not yet its neighbours. 'literal' "
                 "chooses among all regions, as the paper reads, and adds few edges.");
    table.integer("neighbours", "Neighbours", 0, 0, 200,
                  "How many regions each region is linked to in the group graph. 0 takes a tenth of the regions.");
    table.choice("graph", "Group graph", {"connectivity", "spatial"},
                 "Link the regions that are most correlated in the training subjects, or those nearest in space.");
}

void addNetworkParameters(TableBuilder& table) {
    table.section("Network");
    table.integer("order", "Filter order K", 3, 1, 10,
                  "Each layer mixes a region with those up to K - 1 links away. With 1 the graph is not used.");
    table.integer("layers", "Layers", 1, 1, 8, "How many graph filters are stacked.");
    table.integer("features", "Features", 0, 0, 512,
                  "How many numbers describe each region after a layer. 0 takes as many as there are regions.");
    table.choice("start", "Starting filters", {"identity", "random"},
                 "Whether the layers start by passing their input on, or from random weights.");
    table.choice("activation", "Last layer", {"linear", "relu"},
                 "Whether the last layer keeps negative values ('linear') or sets them to 0, as the others do.");
    table.choice("score", "Similarity score", {"pooled", "per-region"},
                 "'pooled' adds up weak evidence from all regions before it compares two people. 'per-region' "
                 "compares them region by region, as the papers do.");
    table.choice("site-input", "Same-site input", {"off", "on"},
                 "Tells the network whether two people were scanned at one site.");
    table.integer("members", "Networks averaged", 5, 1, 50,
                  "How many networks are trained on each kind of connectivity. Their scores are averaged.");
}

void addTrainingParameters(TableBuilder& table) {
    table.section("Training");
    table.choice("loss", "Loss", {"logistic", "hinge", "constrained-variance", "global"},
                 "What training minimises over pairs of people. Ma et al. use the hinge and the constrained variance; "
                 "Ktena et al. use the global loss.");
    table.choice("optimiser", "Optimiser", {"layerwise", "adam"},
                 "'adam' scales the step of every weight by itself, as the papers do. 'layerwise' is Adam with one "
                 "scale for each layer, so that weak evidence stays weak.");
    table.real("learning-rate", "Learning rate", 0.001, 0.000001, 1, "The size of each training step.");
    table.real("dropout", "Dropout", 0, 0, 0.9,
               "The share of the regions that is left out of the score in each training step.");
    table.real("penalty", "Weight penalty", 0, 0, 10, "Pulls the weights of the output layer towards 0.");
    table.integer("batch", "Subjects per step", 128, 0, 50000,
                  "Each training step uses all pairs among this many subjects. 0 takes all subjects.");
    table.integer("epochs", "Epochs", 0, 0, 100000,
                  "Exactly this many passes over all training subjects, with none held out. 0 stops by itself.");
    table.choice("stopping", "Stopping rule", {"validation", "settled"},
                 "With epochs at 0, stop when subjects held out of the training set no longer gain, or when the "
                 "training loss has settled.");
    table.real(kTrainingShare, "Share of the training set", 1, 0.05, 1,
               "Trains on only this share of each split's training subjects. Varying it gives a learning curve.");
}

void addInputParameters(TableBuilder& table) {
    table.section("Input", true);
    table.choice("connectivity", "Connectivity",
                 {"log", "tangent", "correlation", "partial", "both", "both-log", "root"},
                 "The matrix logarithm of the Pearson correlations, their tangent-space form, the correlations "
                 "themselves, or partial correlations. The logarithm is as accurate as the tangent form, and is taken "
                 "only once. 'both' averages the results on correlations and tangent form, and 'both-log' on "
                 "correlations and logarithm. 'root' takes signed square roots, so that a few large values do not "
                 "decide. Counts, FA and other weights get those, unless 'correlation' keeps them as they are. "
                 "Statistics and changes are always taken as they are.");
    table.real("shrinkage", "Shrinkage", 0.5, 0, 0.95,
               "How far correlations are pulled towards 0 before their logarithm, tangent or partial form is taken, "
               "which calms "
               "noise. A scan's own Ledoit-Wolf estimate is used where it is larger.");
    table.choice("edges", "Connections", {"signed", "positive"}, "Keep negative connections, or set them to 0.");
    table.choice("scaling", "Scaling", {"centred", "none"},
                 "'centred' subtracts the training subjects' mean and divides by their deviation.");
    table.choice("harmonise", "Site harmonisation", {"none", "combat"},
                 "ComBat removes each site's offset and spread from every connection. It is fitted on the training "
                 "subjects, without their labels. A site that it has not seen is left as it is.");
    table.choice("regress", "Covariate regression", {"none", "covariates"},
                 "Removes what age, sex, head motion, scan length and any further covariates predict from every "
                 "connection, as fitted on the training subjects.");
}

void addReadoutParameters(TableBuilder& table) {
    table.section("Results");
    table.choice("rule", "Classification rule", {"group-mean", "vote", "nearest"},
                 "How similarities name a person's group: the group that is most similar on average, a vote of all "
                 "similar training subjects (Ma et al.), or the three most similar ones (Ktena et al.).");
    table.integer("dimension", "Baseline dimension", 0, 0, 200,
                  "How many components the PCA and spectral baselines keep. 0 chooses on the training subjects.");
    table.real(
        "regularisation", "Linear regularisation", 0, 0, 1000,
        "How strongly logistic or ridge regression keeps its weights small. 0 chooses on the training subjects.");
    table.integer("communities", "Communities", 4, 2, 10, "How many communities each brain's regions are sorted into.");
    table.choice("embedding", "Embedding for communities", {"graph", "trained"},
                 "'graph' smooths each person's connections on the higher-order graph, with no labels and no training. "
                 "'trained' takes the embedding of the trained network, as Ma et al. do.");
}

}  // namespace

const std::vector<Parameter>& parameterTable() {
    static const std::vector<Parameter> rows = [] {
        TableBuilder table;
        addGraphParameters(table);
        addNetworkParameters(table);
        addTrainingParameters(table);
        addInputParameters(table);
        addReadoutParameters(table);
        return table.rows;
    }();
    return rows;
}

}  // namespace cohortex
