#include "engine/model/description/method_text.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

void describeDepartures(MethodText& text, const MethodUse& first) {
    const MethodUse& use = text.use();
    Texts departures;
    if (use.method->walks != first.method->walks) {
        departures.emplace_back(use.method->walks ? "random walks added edges to its graph"
                                                  : "it used no random walks");
    }
    for (const Parameter& parameter : parameterTable()) {
        const std::string& name = parameter.name;
        if (use.values.contains(name) &&
            (!first.values.contains(name) || use.values.at(name) != first.values.at(name))) {
            departures.push_back(fmt::format("{}: {}", name, text.value(name)));
        }
    }
    if (departures.empty()) {
        text.add("{} had the same settings.", text.title());
    } else {
        text.add("{} was the same as {} but for this: {}.", text.title(), first.method->title,
                 fmt::join(departures, "; "));
    }
}

}  // namespace

void MethodText::addIf(const std::string& name, const char* one, const std::string& sentence) {
    if (takes(name, one)) {
        add("{}{}.", sentence, use_.values.at(name).size() > 1 ? fmt::format(" (where {} was '{}')", name, one) : "");
    }
}

bool MethodText::takes(const std::string& name, const char* one) const {
    return std::ranges::count(use_.values.at(name), one) > 0;
}

std::string MethodText::value(const std::string& name, const Phrases& phrases) const {
    const Texts words = convertAll(use_.values.at(name),
                                   [&](const auto& word) { return phrases.contains(word) ? phrases.at(word) : word; });
    return words.size() == 1 ? words.front()
                             : fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string MethodText::counted(const std::string& name, const char* noun) const {
    return fmt::format("{} {}{}", value(name), noun, value(name) == "1" ? "" : "s");
}

Texts describeUses(const std::vector<MethodUse>& uses, Bibliography& sources) {
    const MethodUse* network = nullptr;
    return convertAll(uses, [&](const MethodUse& use) {
        MethodText text(use, sources);
        const MethodFamily& family = *use.method->family;
        if (family.learnsGraphFilters && network != nullptr) {
            describeDepartures(text, *network);
        } else {
            family.describe(text);
            network = family.learnsGraphFilters ? &use : network;
            if (use.values.contains(kTrainingShare) && text.value(kTrainingShare) != "1") {
                text.add("It was trained on a share of {} of each training set.", text.value(kTrainingShare));
            }
        }
        return text.text();
    });
}

}  // namespace cohortex
