#include "engine/store/project/community_view.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string brainName(const Cohort& cohort, BrainChoice choice) {
    return choice.isGroup ? "group " + cohort.groups[choice.index] : "subject " + cohort.subjects[choice.index].id;
}

template <typename Choice>
std::vector<int> choiceNumbers(const std::set<Choice>& choices) {
    return convertAll(std::vector(choices.begin(), choices.end()), [](Choice one) { return static_cast<int>(one); });
}

template <typename Choice>
std::string choiceList(const std::set<Choice>& choices, const Texts& names) {
    const Texts chosen = convertAll(choiceNumbers(choices), [&](int number) { return names[number]; });
    return fmt::format("{}", fmt::join(chosen, ","));
}

struct FigureSwitch {

    const char* flag;  ///< Turns it from its default.
    bool FigurePlan::* member;
};

constexpr std::array<FigureSwitch, 6> kFigureSwitches{{{"--pial", &FigurePlan::pial},
                                                       {"--no-letters", &FigurePlan::letters},
                                                       {"--no-titles", &FigurePlan::titles},
                                                       {"--no-legend", &FigurePlan::legend},
                                                       {"--region-labels", &FigurePlan::regionLabels},
                                                       {"--identify", &FigurePlan::identify}}};

}  // namespace

Settings CommunityView::settingsFor(const StudyPlan& plan) const {
    return Settings{{"communities", plan.overrides.text("communities")},
                    {"embedding", plan.overrides.text("embedding")}}
        .changedBy(settings);
}

AnalysisRequest CommunityView::graphRequest(const StudyPlan& plan) const {
    Settings chosen = settingsFor(plan);
    chosen.unset("embedding");
    return AnalysisRequest::of({.overrides = chosen, .seed = seed});
}

AnalysisRequest CommunityView::request(AnalysisRequest model) const {
    const Settings chosen = settingsFor(model.plan);
    if (!usesTrainedEmbedding(chosen)) {
        return graphRequest(model.plan);
    }
    for (const char* name : {"communities", "embedding"}) {
        model.plan.overrides.set(name, chosen.text(name));
    }
    return model;
}

void CommunityView::chooseBrains(const Cohort& cohort, const BrainChoices& choices) {
    const BrainChoices before = brainsIn(cohort);
    for (int side = 0; side < 2; ++side) {
        if (choices[side] != before[side]) {
            figure.headings[side].clear();
        }
    }
    brains = brainNames(cohort, choices);
}

BrainChoices CommunityView::brainsIn(const Cohort& cohort) const {
    BrainChoices choices;
    int found = 0;
    for (int index = -cohort.groupCount(); index < cohort.size() && brains.size() == 2; ++index) {
        const BrainChoice choice{index < 0, index < 0 ? index + cohort.groupCount() : index};
        for (int side = 0; side < 2; ++side) {
            if (brains[side] == brainName(cohort, choice)) {
                choices[side] = choice;
                ++found;
            }
        }
    }
    return found == 2 ? choices : usualBrains(cohort);
}

Texts brainNames(const Cohort& cohort, const BrainChoices& choices) {
    return {brainName(cohort, choices[0]), brainName(cohort, choices[1])};
}

Texts figureArguments(const CommunityView& view, const Cohort& cohort) {
    const FigurePlan& figure = view.figure;
    Texts words{"--panels", choiceList(figure.panels, kSheetPanelNames),
                "--views",  choiceList(figure.views, kSphereViewNames),
                "--width",  std::to_string(figure.millimetres)};
    if (const BrainChoices brains = view.brainsIn(cohort); brains != usualBrains(cohort)) {
        for (const auto [isGroup, index] : brains) {
            words.insert(words.end(), {"--compare", isGroup ? cohort.groups[index] : cohort.subjects[index].id});
        }
    }
    if (figure.headings != FigurePlan().headings) {
        words.insert(words.end(), {"--title", figure.headings[0], "--title", figure.headings[1]});
    }
    if (view.connections >= 0) {
        words.insert(words.end(), {"--connections", std::to_string(view.connections)});
    }
    for (const auto& [flag, member] : kFigureSwitches) {
        if (figure.*member != FigurePlan().*member) {
            words.emplace_back(flag);
        }
    }
    return words;
}

}  // namespace cohortex
