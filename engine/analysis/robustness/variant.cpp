#include "engine/analysis/robustness/variant.h"

#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/findings/design.h"
#include "engine/analysis/findings/measures.h"
#include "engine/analysis/robustness/crossed_variants.h"
#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/quality.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/visits.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/model/choice_title.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

#include <cmath>
#include <fmt/ranges.h>

#include <array>

namespace cohortex {
namespace {

constexpr double kThresholdStep = 0.5;
/// The motion limits are the round numbers that keep about these shares of the scans.
constexpr std::array kSharesUnderMotionLimits{0.9, 0.7};

std::string causeOf(const VariableKey& key) {
    if (key.column == kMeanConnectivity) {
        return key.column;
    }
    return key == kMotion ? "head motion" : key.title();
}

std::string eitherOf(const Texts& causes) {
    return fmt::to_string(fmt::join(causes, " or "));
}

std::set<double, std::greater<>> motionLimits(std::vector<double> motions) {
    std::erase_if(motions, [](double motion) { return !(motion > 0); });
    std::ranges::sort(motions);
    std::set<double, std::greater<>> limits;
    for (const double share : kSharesUnderMotionLimits) {
        if (motions.empty()) {
            break;
        }
        const double quantile = motions[static_cast<std::size_t>(share * static_cast<double>(motions.size()))];
        const int power = static_cast<int>(std::floor(std::log10(quantile)));
        const auto round = convertAll(std::vector{1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0},
                                      [&](double digits) { return *parseNumber(fmt::format("{}e{}", digits, power)); });
        limits.insert(std::ranges::min(round, {}, [&](double limit) { return std::abs(limit - quantile); }));
    }
    return limits;
}

class VariantLister {
public:
    VariantLister(const Cohort& cohort, const RobustnessRequest& request, Claim claim)
        : cohort_(cohort), request_(request), claim_(claim), covariates_(covariateVariables(cohort)),
          adjusted_(adjustmentUnder({}, cohort, request, claim)), quality_(checkQuality(cohort)) {
        if (claim == Claim::Findings) {
            const LinearDesign design = makeLinearDesign(cohort, *request.findings);
            tested_ =
                design.factors.empty() ? Texts{design.effect.name()} : convertAll(design.factors, &Variable::name);
        } else {
            tested_ = {targetVariable(cohort).name()};
        }
        if (claim == Claim::Prediction) {
            const Method& method = findMethod(request.prediction->methods.front());
            settings_ = method.resolve(request.prediction->overrides);
            for (const SweepAxis& searched : searchGrid(*request.prediction, method)) {
                settings_.unset(searched.parameter);
            }
        } else if (claim == Claim::Communities) {
            settings_ = communitySettings(request.communities->overrides);
        }
        std::erase_if(covariates_,
                      [&](const Variable& one) { return one.isScarce() || contains(tested_, one.name()); });
    }

    std::vector<Variant> suggested() {
        addSites();
        addMotionLimits();
        addMatches();
        addSexes();
        addSubset({"without-flagged", "", "without flagged scans", "the flagged scans"},
                  [&](int scan) { return quality_.subjects[scan].flags.empty(); });
        addCovariates();
        addScans();
        if (claim_ == Claim::Findings) {
            addTests(*request_.findings);
        }
        addSetting("walk-length", {"30", "100"});
        addSetting("window", {"2", "10"});
        addSetting("order", {"1", "8"});
        addSetting("communities", {"3", "6"});
        return std::exchange(variants_, {});
    }

    std::vector<Variant> added(Naming naming) {
        for (const std::string& name : request_.covariates) {
            addCovariate(findTerm(cohort_, name).key, "with-covariate");
        }
        for (const std::string& text : request_.filters) {
            const Condition condition = Condition::parse(text);
            const RowTest test(condition, cohort_.columns);
            Variant filter{"filter", text,
                           naming == Naming::Identified ? "only " + text
                                                        : fmt::format("filtered by '{}'", condition.column),
                           fmt::format("'{}'", condition.column)};
            filter.change.leftOut = idsUnless([&](int scan) { return test.holds(cohort_.subjects[scan].attributes); });
            variants_.push_back(std::move(filter));
        }
        return std::exchange(variants_, {});
    }

private:
    using ScanTest = std::function<bool(int scan)>;

    Texts idsUnless(const ScanTest& stays) const {
        return convertAll(indicesWhere(cohort_.size(), std::not_fn(stays)),
                          [&](int scan) { return cohort_.subjects[scan].id; });
    }

    void addSubset(Variant variant, const ScanTest& stays) {
        variant.change.leftOut = idsUnless(stays);
        if (!variant.change.leftOut.empty()) {
            variants_.push_back(std::move(variant));
        }
    }

    /// Null unless it varies, is mostly known, and is not what is tested.
    const Variable* covariate(const VariableKey& key) const {
        const auto found = std::ranges::find(covariates_, key, &Variable::key);
        return found == covariates_.end() ? nullptr : &*found;
    }

    void addSites() {
        const Variable* sites = covariate(kSite);
        for (int site = 0; sites != nullptr && site < std::ssize(sites->classes); ++site) {
            const std::string& title = sites->classTitles[site];
            const std::string name = lowered(title).starts_with("site") ? title : "site " + title;
            addSubset({"without-site", sites->classes[site], "without " + name, name},
                      [&](int scan) { return sites->values[scan] != site; });
        }
    }

    void addMotionLimits() {
        const Variable* motion = covariate(kMotion);
        if (motion == nullptr) {
            return;
        }
        for (const double limit : motionLimits(motion->values)) {
            addSubset({"motion-limit", fmt::to_string(limit), fmt::format("motion up to {}", limit), causeOf(kMotion)},
                      [&](int scan) { return motion->values[scan] <= limit; });
        }
    }

    void addMatch(const std::vector<VariableKey>& keys) {
        const Texts names = convertAll(keys, &VariableKey::name);
        const Texts causes = convertAll(keys, causeOf);
        variants_.push_back({"matched",
                             fmt::to_string(fmt::join(names, "+")),
                             "matched in " + spokenList(convertAll(keys, &VariableKey::title)),
                             eitherOf(causes),
                             {.matchedIn = names},
                             keys.size() > 1 ? causes : Texts()});
    }

    /// Sites are left alone, since every analysis compares people within their site.
    void addMatches() {
        if (cohort_.groupCount() < 2 || !contains(tested_, targetVariable(cohort_).name())) {
            return;
        }
        std::vector<VariableKey> usual;
        for (const Variable& one : covariates_) {
            if (one.key != kSite && std::ranges::count(quality_.confounds, one.name(), &Confound::variable) > 0) {
                addMatch({one.key});
            }
            if (one.key == kAge || one.key == kSex || one.key == kMotion) {
                usual.push_back(one.key);
            }
        }
        if (usual.size() > 1) {
            addMatch(usual);
        }
    }

    void addSexes() {
        const Variable* sexes = covariate(kSex);
        for (int sex = 0; sexes != nullptr && sex < std::ssize(sexes->classes); ++sex) {
            addSubset({"sex", sexes->classes[sex], "only " + sexes->classTitles[sex], causeOf(kSex)},
                      [&](int scan) { return sexes->values[scan] == sex; });
        }
    }

    void addCovariate(const VariableKey& key, const std::string& choice) {
        if (contains(adjusted_, key.name()) || contains(tested_, key.name())) {
            return;
        }
        Variant variant{choice,
                        choice == "with-covariate" ? key.name() : "",
                        "adjusted for " + (key.column == kMeanConnectivity ? key.column : key.title()),
                        causeOf(key),
                        {.addedCovariates = {key.name()}}};
        if (claim_ == Claim::Prediction) {
            if (!settings_.contains("regress")) {
                return;
            }
            variant.change.settings = {{"regress", "covariates"}};
            // Scan length is part of the scan, and so of every regression.
            if (key != kVolumes && covariate(kVolumes) != nullptr) {
                variant.otherCauses = {causeOf(kVolumes)};
            }
        }
        variants_.push_back(std::move(variant));
    }

    void addCovariates() {
        Texts causes;
        for (const Variable& one : covariates_) {
            if (one.key != kSite || claim_ != Claim::Prediction) {
                addCovariate(one.key, "with-covariate");
                causes.push_back(causeOf(one.key));
            }
        }
        for (const std::string& name : adjusted_) {
            if (!contains(tested_, name) && (claim_ == Claim::Findings || name != kVolumes.name())) {
                const VariableKey key = findTerm(cohort_, name).key;
                variants_.push_back({"without-covariate",
                                     name,
                                     "not adjusted for " + key.title(),
                                     "the adjustment for " + causeOf(key),
                                     {.droppedCovariates = {name}},
                                     {causeOf(key)}});
            }
        }
        addCovariate({Role::Column, kMeanConnectivity}, "mean-connectivity");
        if (causes.size() > 1) {
            addSetting("regress", {"covariates"}, "adjusted for all covariates", "the covariates together", causes);
            addSetting("regress", {"none"}, "adjusted for nothing", "the adjustment for covariates");
        }
        if (covariate(kSite) != nullptr) {
            addSetting("harmonise", {"combat"}, "sites harmonised", "differences between sites");
            addSetting("harmonise", {"none"}, "sites not harmonised", "the harmonisation");
        }
    }

    void addScans() {
        if (const int volumes = commonScanLength(cohort_); volumes > 0) {
            variants_.push_back({"equal-length",
                                 fmt::to_string(volumes),
                                 fmt::format("cropped to {} volumes", volumes),
                                 causeOf(kVolumes),
                                 {.volumes = volumes}});
        }
        const Texts measures = measureNames(cohort_);
        // A model takes the measures together, and a test takes the first.
        for (std::size_t index = claim_ == Claim::Prediction ? 0 : 1; measures.size() > 1 && index < measures.size();
             ++index) {
            variants_.push_back({"measure",
                                 measures[index],
                                 "from " + measures[index] + " alone",
                                 "the measure",
                                 {.measure = measures[index]}});
        }
        if (cohort_.correlations) {
            const char* cause = "the form of connectivity";
            addSetting("connectivity", {"log"}, "from the logarithms", cause);
            addSetting("connectivity", {"correlation"}, "from plain correlations", cause);
            addSetting("connectivity", {"partial"}, "from partial correlations", cause);
        }
    }

    void addTests(const FindingsRequest& usual) {
        if (cohort_.correlations && !analysesChange(cohort_)) {
            const bool fisher = usual.values == TestedValues::R;
            const TestedValues values = fisher ? TestedValues::FisherZ : TestedValues::R;
            variants_.push_back({"values",
                                 kTestedValuesNames[static_cast<int>(values)],
                                 fisher ? "Fisher z in place of r" : "r in place of Fisher z",
                                 "the form of connectivity",
                                 {.values = values}});
        }
        variants_.push_back({"model",
                             usual.classical ? "robust" : "classical",
                             usual.classical ? "robust model" : "classical model",
                             "the statistical model",
                             {.classical = !usual.classical}});
        for (const double threshold : {usual.threshold - kThresholdStep, usual.threshold + kThresholdStep}) {
            if (threshold >= 1) {
                variants_.push_back({"threshold",
                                     fmt::format("{:g}", threshold),
                                     fmt::format("subnetworks at t above {:g}", threshold),
                                     "the threshold for subnetworks",
                                     {.threshold = threshold}});
            }
        }
    }

    /// With no title or cause, they are made from the parameter's label.
    void addSetting(const std::string& name, const Texts& values, const std::string& title = {},
                    const std::string& cause = {}, const Texts& otherCauses = {}) {
        std::string label = findParameter(name).label;
        label.replace(0, 1, lowered(label.substr(0, 1)));
        for (const std::string& value : values) {
            if (settings_.contains(name) && settings_.text(name) != value) {
                variants_.push_back({name,
                                     value,
                                     title.empty() ? fmt::format("{} = {}", label, choiceTitle(value)) : title,
                                     cause.empty() ? fmt::format("the setting '{}'", findParameter(name).label) : cause,
                                     {.settings = {{name, value}}},
                                     otherCauses});
            }
        }
    }

    const Cohort& cohort_;
    const RobustnessRequest& request_;
    Claim claim_;
    std::vector<Variable> covariates_;
    Texts adjusted_;
    QualityReport quality_;
    Texts tested_;       ///< The effect's name, or those of an interaction's factors.
    Settings settings_;  ///< Those that the analysis heeds and does not search.
    std::vector<Variant> variants_;
};

}  // namespace

std::vector<Variant> listVariants(const Cohort& cohort, const RobustnessRequest& request, Claim claim, Naming naming) {
    VariantLister lister(cohort, request, claim);
    std::vector<Variant> all = lister.suggested();
    const std::size_t suggested = all.size();
    append(all, lister.added(naming));

    std::vector<Variant> variants{{"default", "", "default"}};
    const auto add = [&](const Variant& variant) {
        if (std::ranges::count(variants, variant.key(), &Variant::key) == 0) {
            variants.push_back(variant);
        }
    };
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (request.only.empty() || index >= suggested ||
            std::ranges::any_of(request.only, [&](const std::string& name) { return all[index].isNamedBy(name); })) {
            add(all[index]);
        }
    }
    for (const Texts& names : request.crosses) {
        std::ranges::for_each(crossedVariants(all, names), add);
    }
    return variants;
}

Texts adjustmentUnder(const Change& change, const Cohort& cohort, const RobustnessRequest& request, Claim claim) {
    Texts names;
    if (claim == Claim::Findings) {
        names = makeLinearDesign(cohort, *request.findings).adjusted;
    } else if (claim == Claim::Communities) {
        Texts notes;
        names = convertAll(usualAdjustment(cohort, targetVariable(cohort), notes), &Variable::name);
    } else if (InputSettings(request.prediction->overrides).regressed) {
        names = convertAll(covariateVariables(cohort), &Variable::name);
        std::erase(names, kSite.name());
    }
    append(names, change.addedCovariates);
    std::erase_if(names, [&](const std::string& name) { return contains(change.droppedCovariates, name); });
    return names;
}

int commonScanLength(const Cohort& cohort) {
    constexpr std::size_t kScansPerShortOne = 20;
    std::vector<int> lengths =
        convertAll(cohort.subjects, [](const Subject& one) { return one.observation.scan->timePoints; });
    std::ranges::sort(lengths);
    const int common = std::max(lengths[lengths.size() / kScansPerShortOne], kFewestCleanTimePoints);
    return lengths.front() > 0 && lengths.front() < lengths.back() && common <= lengths.back() ? common : 0;
}

}  // namespace cohortex
