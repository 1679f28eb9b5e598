#pragma once

#include "engine/core/bibliography.h"
#include "engine/model/method.h"

#include <limits>
#include <map>

namespace cohortex {

/// How a method was used in a study.
struct MethodUse {
    const Method* method = nullptr;
    std::map<std::string, Texts> values;  ///< Of each parameter that it heeds: several if it was swept or searched.
    int regions = 0;
    bool correlations = true;
    Texts covariates;       ///< The titles of those that vary, but for the site.
    double graphEdges = 0;  ///< The mean over splits; 0 in a sweep.
    double addedEdges = 0;
    bool tiedFilters = true;      ///< See StudyResult::tiedFilters.
    bool lowRankFilters = true;   ///< Whether fine atlases had them.
    bool rootsOfWeights = false;  ///< Whether values that are no correlations entered by their square roots.
    int sites = 1;
    int trainingSubjects = std::numeric_limits<int>::max();  ///< In the largest training set.
    bool score = false;                                      ///< The target is continuous.
    bool series = true;                                      ///< Some scans were time series.
    bool change = false;                                     ///< Each subject is a change between visits.
};

/// The paragraph in which a method describes itself.
class MethodText {
public:
    using Phrases = std::map<std::string, std::string>;

    MethodText(const MethodUse& use, Bibliography& sources) : use_(use), sources_(sources) {}

    const MethodUse& use() const { return use_; }
    const std::string& text() const { return text_; }

    template <typename... Words>
    void add(fmt::format_string<Words...> sentence, Words&&... words) {
        text_ += text_.empty() ? "" : " ";
        text_ += fmt::format(sentence, std::forward<Words>(words)...);
    }
    /// Adds the sentence if a parameter took that value, and says so if only some cells of a sweep did.
    void addIf(const std::string& name, const char* one, const std::string& sentence);

    std::string cite(std::string_view source) { return sources_.cite({source}); }
    /// With its sources.
    std::string title() { return use_.method->title + sources_.cite(use_.method->sources); }

    bool takes(const std::string& name, const char* one) const;
    /// Such as "2, 3 or 4". A value with no phrase stands for itself.
    std::string value(const std::string& name, const Phrases& phrases = {}) const;
    /// Such as "2 layers".
    std::string counted(const std::string& name, const char* noun) const;

private:
    const MethodUse& use_;
    Bibliography& sources_;
    std::string text_;
};

/// One description for each. A further network is described by how it departs from the first.
Texts describeUses(const std::vector<MethodUse>& uses, Bibliography& sources);

}  // namespace cohortex
