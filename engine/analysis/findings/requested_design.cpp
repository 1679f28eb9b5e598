// From a request to its design: which effect is meant, what it is adjusted for, and whether it can be tested.
#include "engine/analysis/findings/design.h"
#include "engine/analysis/findings/inference.h"
#include "engine/analysis/findings/statistic.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/follow_up.h"
#include "engine/cohort/periods.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/core/estimate.h"
#include "engine/core/lists.h"
#include "engine/core/projection.h"
#include "engine/core/text.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr int kLeastDesignFreedom = 3;
constexpr std::size_t kMostDesignClasses = 100;

/// Scan length mostly follows the site, and then adds nothing to the model.
bool goesWithEffect(const LinearDesign& design, const Variable& volumes) {
    if (volumes.knownCount() < volumes.values.size()) {
        return false;
    }
    const Matrix byScan = Eigen::VectorXd::Map(volumes.values.data(), std::ssize(volumes.values)).cast<float>();
    return testEffects(design, design.rowMeans(byScan)).front().p < kSignificanceLevel;
}

/// In a test of change, one of the cohort's covariates brings its own change along.
std::vector<Variable> namedAdjustment(const Cohort& cohort, const Texts& names, const Variable& effect) {
    const Texts usual = analysesChange(cohort) ? convertAll(covariateVariables(cohort), &Variable::name) : Texts();
    std::vector<Variable> covariates;
    const auto add = [&](const Variable& covariate) {
        if (!contains(convertAll(covariates, &Variable::name), covariate.name())) {
            covariates.push_back(covariate);
        }
    };
    for (const std::string& name : names) {
        const Variable covariate = findTerm(cohort, name);
        add(covariate);
        if (const std::string change = changeOfCovariate(cohort, covariate);
            contains(usual, change) && change != effect.name()) {
            add(findTerm(cohort, change));
        }
    }
    return covariates;
}

/// Puts the visit or period that this effect needs in place of those that the cohort's target needs.
void allowForOccasion(const Cohort& cohort, const Variable& effect, std::vector<Variable>& covariates, Texts& notes) {
    for (const Variable& ofTarget : occasionVariables(cohort, targetVariable(cohort))) {
        if (!findColumn(cohort.recipe.target.covariates, ofTarget.name())) {
            std::erase_if(covariates, [&](const Variable& one) { return one.key == ofTarget.key; });
        }
    }
    const bool betweenVisits =
        analysesChange(cohort) ? effect.name() == kMeanChange : poolsVisits(cohort) && tellsVisit(cohort, effect);
    if (const std::vector<Variable> occasions = occasionVariables(cohort, effect); !occasions.empty()) {
        const Texts present = convertAll(covariates, &Variable::name);
        std::ranges::copy_if(occasions, std::back_inserter(covariates),
                             [&](const Variable& occasion) { return !contains(present, occasion.name()); });
    } else if (const Texts visits = visitNames(cohort);
               betweenVisits && !namesGiveOrder(visits) && cohort.recipe.source.visitOrder.empty()) {
        notes.push_back(fmt::format(
            "Nothing says in which order each person had {}, so an effect of coming first or later was not removed.",
            spokenList(visits)));
    }
}

/// Nobody asked for these covariates, so they must neither take up the effect nor leave too few people to test it.
void keepUsableFollowUp(const Variable& effect, std::vector<Variable>& covariates, Texts& notes) {
    std::ptrdiff_t terms = std::max<std::ptrdiff_t>(2, std::ssize(effect.classes));
    for (const Variable& covariate : covariates) {
        terms += covariate.isQuantity() ? 1 : std::ssize(covariate.classes) - 1;
    }
    std::erase_if(covariates, [&](const Variable& covariate) {
        if (!isFollowUp(covariate.key)) {
            return false;
        }
        // Where nothing changes, it does not matter when people came.
        if (effect.name() == kMeanChange || measuresTheSame(covariate, effect)) {
            return true;
        }
        if (!effect.isQuantity() && mostlyFollows(covariate, effect)) {
            notes.push_back(fmt::format("The groups differ too much in their {} to adjust for that, so a change that "
                                        "they share may look like a difference between them.",
                                        covariate.name()));
            return true;
        }
        const auto left = indicesWhere(std::ssize(effect.values),
                                       [&](int row) { return effect.isKnown(row) && covariate.isKnown(row); });
        if (std::ssize(left) < terms + kLeastDesignFreedom || isScarceSomewhere(covariate, effect)) {
            notes.push_back(
                fmt::format("To adjust for {} would leave too few people, so that was not done.", covariate.name()));
            return true;
        }
        return false;
    });
}

void requireUsable(const Variable& variable) {
    if (variable.knownCount() == 0) {
        throw Error("No subject has a value for '{}'.", variable.name());
    }
    if (variable.classes.size() > kMostDesignClasses) {
        throw Error("'{}' holds text with {} different values, and the limit is {}. Choose a column of numbers or of "
                    "classes.",
                    variable.name(), variable.classes.size(), kMostDesignClasses);
    }
}

void requireTestable(const LinearDesign& design) {
    if (design.size() > 0 && design.kind != EffectKind::MeanChange &&
        (design.effects.rowwise() - design.effects.row(0)).isZero(0)) {
        throw Error("Everybody who can be tested has the same '{}'. Choose another effect, or adjust for less.",
                    design.effect.name());
    }
    const Projection covariates(design.nuisance);
    const auto needed = covariates.rank() + design.effects.cols() + kLeastDesignFreedom;
    if (design.size() < needed) {
        throw Error("Too few people have '{}' and every covariate: {}, where this model needs {}. Adjust for less.",
                    design.effect.name(), design.size(), needed);
    }
    if (design.resampling == Resampling::WildBootstrap && design.familyCount() <= kLeastDesignFreedom) {
        throw Error("The scans are of {} unrelated people or families, and a test needs {}.", design.familyCount(),
                    kLeastDesignFreedom + 1);
    }
    if (effectBasis(covariates, design.effects).cols() < design.effects.cols()) {
        throw Error("'{}' cannot be told apart from what is adjusted for ({}), as when each site has one group only, "
                    "or each group one scan length. Crop the scans, or name fewer of these to adjust for, and bear in "
                    "mind that a difference may then be due to either.",
                    design.effect.name(), fmt::join(design.adjusted, ", "));
    }
}

}  // namespace

std::vector<Variable> usualAdjustment(const Cohort& cohort, const Variable& effect, Texts& notes) {
    std::vector<Variable> covariates = covariateVariables(cohort);
    const Variable target = targetVariable(cohort);
    if (!target.isQuantity() && target.varies() &&
        std::ranges::count(cohort.recipe.target.columns(), effect.name()) == 0) {
        covariates.insert(covariates.begin(), target);
    }
    allowForOccasion(cohort, effect, covariates, notes);
    std::erase_if(covariates, [&](const Variable& covariate) {
        if (covariate.name() == effect.name()) {
            return true;
        }
        const bool scarce = covariate.isScarce();
        if (scarce) {
            notes.push_back(
                fmt::format("Most scans have no value for {}, so it was not adjusted for.", covariate.name()));
        }
        return scarce;
    });
    keepUsableFollowUp(effect, covariates, notes);
    return covariates;
}

LinearDesign makeLinearDesign(const Cohort& cohort, const FindingsRequest& request) {
    if (analysesChange(cohort) && cohort.visitSummary->correlations && request.values == TestedValues::R) {
        throw UsageError("A change is measured in Fisher z, so it cannot be tested on r.");
    }
    const bool oneArm = analysesChange(cohort) && cohort.groupCount() == 1;
    const Variable named = request.effect.empty()
                               ? findTerm(cohort, oneArm ? kMeanChange : targetVariable(cohort).name())
                           : request.contrast ? findTerm(cohort, request.effect)
                                              : effectTerm(cohort, request.effect);
    requireUsable(named);
    Variable tested = request.contrast ? contrastTerm(named, *request.contrast) : named;
    const std::vector<int> scans =
        indicesWhere(cohort.size(), [&](int scan) { return tested.isKnown(scan) || !named.isKnown(scan); });
    Texts notes;
    auto covariates =
        request.adjust ? namedAdjustment(cohort, *request.adjust, named) : usualAdjustment(cohort, tested, notes);
    if (request.classical && !request.adjust) {
        // Other programs could not repeat a model with these.
        std::erase_if(covariates, [](const Variable& one) { return isFollowUp(one.key); });
    }
    std::vector<Variable> factors;
    if (!request.moderator.empty()) {
        if (tested.name() == kMeanChange || request.moderator == kMeanChange) {
            throw UsageError("Whether the change differs with something is tested by naming that as the effect.");
        }
        factors = {tested, effectTerm(cohort, request.moderator)};
        tested = interactionTerm(factors[0], factors[1]);
        std::erase_if(covariates,
                      [&](const Variable& one) { return contains(convertAll(factors, &Variable::name), one.name()); });
        covariates.insert(covariates.begin(), factors.begin(), factors.end());
    }
    if (contains(convertAll(covariates, &Variable::name), tested.name())) {
        throw UsageError("'{}' is the effect that is tested, so it cannot also be adjusted for.", tested.name());
    }
    std::ranges::for_each(covariates, requireUsable);
    const auto testableDesign = [&] {
        LinearDesign design = designOf(cohort, scans, tested, covariates, request.classical);
        requireTestable(design);
        return design;
    };
    std::optional<Variable> volumes;
    if (const auto found =
            std::ranges::find(covariates.begin() + std::ssize(factors), covariates.end(), kVolumes, &Variable::key);
        !request.adjust && found != covariates.end()) {
        volumes = std::move(*found);
        covariates.erase(found);
    }
    LinearDesign design = testableDesign();
    if (volumes && goesWithEffect(design, *volumes)) {
        covariates.push_back(*volumes);
        design = testableDesign();
    }
    append(design.notes, notes);
    design.factors = std::move(factors);
    design.baseline = cohort.recipe.selection.visits.randomised && named.key.role == Role::Group;
    design.outsideContrast = cohort.size() - static_cast<int>(scans.size());
    if (request.contrast && request.contrast->positive.size() == 1 && request.contrast->reference.size() == 1) {
        design.comparisons = static_cast<int>(named.classes.size() * (named.classes.size() - 1) / 2);
    }
    return design;
}

}  // namespace cohortex
