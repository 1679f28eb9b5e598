#include "ui/report/methods_text.h"

#include "engine/analysis/study/nested_search.h"
#include "engine/model/method.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

using Phrases = std::map<std::string, std::string>;

std::string alternatives(std::vector<std::string> values) {
    const std::string last = values.back();
    values.pop_back();
    return values.empty() ? last : fmt::format("{} or {}", fmt::join(values, ", "), last);
}

class MethodWriter {
public:
    MethodWriter(const StudyResult& study, const MethodResult& method, Bibliography& sources)
        : study_(study), method_(method), sources_(sources), title_(findMethod(method.method).title) {}

    bool isNetwork() const { return method_.settings.contains("layers"); }

    std::string describe() {
        if (isNetwork()) {
            addNetwork();
        } else {
            addBaseline();
        }
        return text_;
    }

    /// For a further network, whose description would otherwise repeat the first one's.
    std::string describeDepartures(const MethodResult& first) {
        std::vector<std::string> departures;
        if (walks() != first.settings.contains("walks")) {
            departures.emplace_back(walks() ? "random walks added edges to its graph" : "it used no random walks");
        }
        for (const Parameter& parameter : parameterTable()) {
            if (method_.settings.contains(parameter.name) &&
                values(parameter.name) != parameterValues(study_, first, parameter.name)) {
                departures.push_back(fmt::format("{}: {}", parameter.name, value(parameter.name)));
            }
        }
        const std::string source = sources_.cite(method_.method);
        if (departures.empty()) {
            return fmt::format("{}{} had the same settings.", title_, source);
        }
        return fmt::format("{}{} was the same as {} but for this: {}.", title_, source, findMethod(first.method).title,
                           fmt::join(departures, "; "));
    }

private:
    bool walks() const { return method_.settings.contains("walks"); }
    std::vector<std::string> values(const std::string& name) const { return parameterValues(study_, method_, name); }
    bool takes(const std::string& name, const char* one) const { return std::ranges::count(values(name), one) > 0; }

    /// A value with no phrase stands for itself.
    std::string value(const std::string& name, const Phrases& phrases = {}) const {
        std::vector<std::string> words = values(name);
        for (std::string& word : words) {
            word = phrases.contains(word) ? phrases.at(word) : word;
        }
        return alternatives(words);
    }

    std::string counted(const std::string& name, const char* noun) const {
        return fmt::format("{} {}{}", value(name), noun, value(name) == "1" ? "" : "s");
    }

    /// Says so if only some cells of a sweep did it.
    void addIf(const std::string& name, const char* one, const std::string& sentence) {
        if (takes(name, one)) {
            add("{}{}.", sentence, values(name).size() > 1 ? fmt::format(" (where {} was '{}')", name, one) : "");
        }
    }

    template <typename... Words>
    void add(fmt::format_string<Words...> sentence, Words&&... words) {
        text_ += text_.empty() ? "" : " ";
        text_ += fmt::format(sentence, std::forward<Words>(words)...);
    }

    void addInput() {
        if (!study_.roster->correlations) {
            add("Its input was the connectivity values as given.");
        } else {
            const bool tangent = takes("connectivity", "tangent") || takes("connectivity", "both");
            add("Its input was {}{}.",
                value("connectivity", {{"correlation", "the correlations"},
                                       {"partial", "the partial correlations"},
                                       {"tangent", "the tangent-space form of the correlations"},
                                       {"both", "both the correlations and their tangent-space form"}}),
                tangent ? sources_.cite("tangent") : "");
            if (tangent || takes("connectivity", "partial")) {
                add("For this, correlations were shrunk towards 0 by {}, or by the Ledoit-Wolf estimate{} where a time "
                    "series gave a larger one.",
                    value("shrinkage"), sources_.cite("shrinkage"));
            }
        }
        addIf("edges", "positive", "Negative connections were set to 0");
        if (takes("harmonise", "combat")) {
            addIf("harmonise", "combat",
                  "Sites were harmonised by ComBat" + sources_.cite("combat") + ", without labels");
        }
        addIf("regress", "covariates", "Age, sex and head motion, where known, were regressed out of each connection");
        addIf("scaling", "centred", "Connections were centred and scaled on the training subjects");
    }

    void addGraph() {
        add("The group graph linked each region to the {} regions {}.",
            value("neighbours", {{"0", std::to_string(std::max(1L, std::lround(study_.roster->regionCount / 10.0)))}}),
            value("graph", {{"connectivity", "most strongly connected to it in the training subjects"},
                            {"spatial", "nearest to it in space"}}));
        if (!walks()) {
            return;
        }
        add("From every region, {} of length {} with a window of {} then linked it to its most co-visited regions "
            "among {}.",
            counted("walks", "random walk"), value("walk-length"), value("window"),
            value("walk-edges", {{"new", "those not yet linked to it"}, {"literal", "all regions"}}));
        if (!study_.plan.isSweep()) {
            add("On average this added {:.0f} edges to the {:.0f} that were there.", method_.summary.addedEdges,
                method_.summary.graphEdges);
        }
    }

    void addTraining() {
        add("Training minimised the {} loss over the pairs among {} subjects per step, using {}{} at a rate of {}, "
            "with dropout {} and a weight penalty of {}.",
            value("loss"), value("batch", {{"0", "all"}}),
            value("optimiser", {{"adam", "Adam"}, {"layerwise", "a layer-wise form of Adam"}}), sources_.cite("adam"),
            value("learning-rate"), value("dropout"), value("penalty"));
        const std::string rule =
            value("stopping", {{"validation", "until subjects held out of the training set no longer gained"},
                               {"settled", "until the training loss had settled"}});
        add("It ran {}.", value("epochs") == "0" ? rule : "for " + counted("epochs", "epoch"));
        if (value("members") != "1") {
            add("The scores of {} networks on each input were averaged.", value("members"));
        }
    }

    void addRule() {
        add("A subject was classified by {}.",
            value("rule", {{"group-mean", "their mean similarity to each group's training subjects"},
                           {"vote", "a similarity-weighted vote of the training subjects"},
                           {"nearest", "the three most similar training subjects"}}));
    }

    void addNetwork() {
        add("{}{} is a Siamese graph convolutional network, which learns to score two people as similar if they "
            "belong to one group.",
            title_, sources_.cite(method_.method));
        addInput();
        addGraph();
        add("The network had {} of Chebyshev filters{} of order K = {}, with {} features per region and a {} output, "
            "and compared two people {}.",
            counted("layers", "layer"), sources_.cite("chebyshev"), value("order"),
            value("features", {{"0", std::to_string(study_.roster->regionCount)}}),
            value("activation", {{"relu", "rectified"}}),
            value("score", {{"pooled", "after pooling over regions"}, {"per-region", "region by region"}}));
        addIf("site-input", "on", "It was also told whether the two were scanned at one site");
        addTraining();
        addRule();
    }

    void addBaseline() {
        const Phrases chosen{{"0", "chosen on the training subjects"}};
        std::string description = findMethod(method_.method).description;
        if (method_.settings.contains("regularisation")) {
            description =
                method_.settings.contains("connectivity")
                    ? "L2-regularised logistic regression on the connections."
                    : "L2-regularised logistic regression on whichever of age, sex, site and head motion were known.";
        }
        add("{}: {}", title_, description);
        if (method_.settings.contains("connectivity")) {
            addInput();
        }
        for (const char* name : {"regularisation", "dimension"}) {
            if (method_.settings.contains(name)) {
                add("The {} was {}.", name, value(name, chosen));
            }
        }
        if (method_.settings.contains("rule")) {
            addRule();
        }
    }

    const StudyResult& study_;
    const MethodResult& method_;
    Bibliography& sources_;
    std::string title_;
    std::string text_;
};

}  // namespace

std::string describeSplits(const StudyResult& study) {
    const StudyPlan& plan = study.plan;
    const char* strata = study.roster->siteCount() > 1 ? "group and site" : "group";
    if (plan.split == SplitScheme::Site) {
        return fmt::format("Each of the {} sites was left out in turn as the test set.", study.splits.size());
    }
    if (plan.split == SplitScheme::KFold) {
        return fmt::format("People were divided into {} folds, stratified by {}, and each fold was tested in turn, "
                           "for {} splits in all.",
                           plan.folds, strata, study.splits.size());
    }
    return fmt::format("People were split at random {}, stratified by {}, with {:g}% held out for testing.",
                       plan.repeats == 1 ? "once" : fmt::format("{} times", plan.repeats), strata,
                       100 * plan.testFraction);
}

std::vector<const MethodResult*> distinctMethods(const StudyResult& study) {
    std::vector<const MethodResult*> methods;
    for (const MethodResult& entry : study.methods) {
        if (std::ranges::count(methods, entry.method, &MethodResult::method) == 0) {
            methods.push_back(&entry);
        }
    }
    return methods;
}

std::vector<std::string> parameterValues(const StudyResult& study, const MethodResult& method,
                                         const std::string& name) {
    if (!method.settings.contains(name)) {
        return {"–"};
    }
    for (const auto& axes : {study.plan.axes, searchGrid(study.plan, findMethod(method.method))}) {
        if (const auto axis = std::ranges::find(axes, name, &SweepAxis::parameter); axis != axes.end()) {
            return axis->values;
        }
    }
    return {method.settings.text(name)};
}

std::vector<std::string> describeMethods(const StudyResult& study, Bibliography& sources) {
    const MethodResult* network = nullptr;
    std::vector<std::string> descriptions;
    for (const MethodResult* method : distinctMethods(study)) {
        MethodWriter writer(study, *method, sources);
        descriptions.push_back(writer.isNetwork() && network ? writer.describeDepartures(*network) : writer.describe());
        network = writer.isNetwork() && !network ? method : network;
    }
    if (descriptions.size() == 1) {
        return descriptions;
    }
    return {descriptions.front(), fmt::format("It was compared with the following, on the same splits. {}",
                                              fmt::join(descriptions.begin() + 1, descriptions.end(), " "))};
}

std::string describeValidation(const StudyResult& study) {
    std::vector<std::string> sentences{
        describeSplits(study),
        "All scans of one person stayed on one side of a split, and everything that was learned from data, "
        "preprocessing included, came from the training subjects alone."};
    if (study.plan.tune) {
        sentences.push_back(fmt::format("Where several values are given for a parameter that was not swept, {}-fold "
                                        "cross-validation inside each training set chose among them.",
                                        kInnerFolds));
    }
    sentences.push_back(fmt::format(
        "The subject AUC is that of {} among the test subjects; the pair AUC is that of same-group against "
        "different-group pairs of two test subjects.",
        study.roster->groupCount() > 2
            ? "each group against the rest, averaged,"
            : fmt::format("'{}' against the other group", study.roster->groupNames[study.roster->positiveGroup])));
    sentences.emplace_back("Figures are means over the splits. Their 95% intervals, and those of the paired "
                           "differences, come from a jackknife over people.");
    if (study.plan.permutations > 0) {
        sentences.push_back(fmt::format("For the permutation test, the methods were trained again {} times with the "
                                        "labels shuffled within site.",
                                        study.plan.permutations));
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace cohortex
