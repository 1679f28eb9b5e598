#include "engine/analysis/robustness/robustness_text.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/analysis/robustness/check.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/model/method.h"

#include <cctype>
#include <cmath>
#include <fmt/ranges.h>

#include <array>

namespace cohortex {
namespace {

constexpr std::size_t kMostNamedChoices = 3;

const char* subjectOf(Claim claim) {
    return std::array{"The prediction", "The finding", "The difference in communities"}.at(static_cast<int>(claim));
}

std::string titlesOf(const Robustness& result, const std::vector<int>& rows) {
    Texts titles = convertAll(rows, [&](int row) { return result.variants[row].title; });
    if (titles.size() > kMostNamedChoices) {
        titles.resize(kMostNamedChoices);
        titles.push_back(fmt::format("and {} more", rows.size() - kMostNamedChoices));
    }
    return fmt::to_string(fmt::join(titles, "; "));
}

/// For each cause the row that loses most by it. Those that lose the result come first.
std::vector<int> blamedRows(const Robustness& result) {
    std::vector<int> rows = result.rowsOf({Fate::Lost, Fate::Weakens});
    std::ranges::stable_sort(rows, {}, [&](int row) {
        return std::pair(result.readings[row]->significant, result.readings[row]->estimate.mean);
    });
    const Texts causes = convertAll(rows, [&](int row) { return result.variants[row].cause; });
    std::set<std::string> named;
    std::erase_if(rows, [&](int row) {
        const Variant& variant = result.variants[row];
        return std::ranges::find_first_of(variant.otherCauses, causes) != variant.otherCauses.end() ||
               !named.insert(variant.cause).second;
    });
    return rows;
}

std::string blameClause(const Robustness& result, const std::vector<int>& rows) {
    Texts wholly;
    Texts partly;
    for (const int row : rows) {
        (result.fate(row) == Fate::Lost ? wholly : partly).push_back(result.variants[row].cause);
    }
    const Reading& worst = *result.readings[rows.front()];
    const bool smaller = !std::isnan(worst.randomSubsets.low);
    return fmt::format("hangs {}{}{} ({}: {} {}, against {} {})", wholly.empty() ? "" : "on " + spokenList(wholly),
                       wholly.empty() || partly.empty() ? "" : ", and ",
                       partly.empty() ? "" : "in part on " + spokenList(partly), result.variants[rows.front()].title,
                       result.usual().scale, decimalText(worst.estimate.mean, 2),
                       decimalText(smaller ? worst.randomSubsets.mean : result.usual().estimate.mean, 2),
                       smaller ? "in random subsets of that size" : "by default");
}

std::string significantSentence(const Robustness& result, std::size_t tried) {
    const char* subject = subjectOf(result.claim);
    const std::size_t held = result.rowsOf({Fate::Holds}).size();
    if (const std::vector<int> blamed = blamedRows(result); !blamed.empty()) {
        return fmt::format("{} {}; it held under {} of {}", subject, blameClause(result, blamed), held,
                           countOf(tried, "other choice", "other choices"));
    }
    if (held == tried) {
        return fmt::format("{} held under {}", subject,
                           tried == 1 ? "the one other choice" : fmt::format("all {} other choices", tried));
    }
    if (heldThroughout(result)) {
        return fmt::format(
            "{} held under all {} other choices that leave enough people; under {} too few are left to tell ({})",
            subject, held, tried - held, titlesOf(result, result.rowsOf({Fate::LowPower})));
    }
    Texts reasons;
    if (const std::size_t count = result.rowsOf({Fate::LowPower}).size(); count > 0) {
        reasons.push_back(countOf(count, "leaves", "leave") + " too few people to tell");
    }
    if (const std::vector<int> rows = result.rowsOf({Fate::Inconclusive}); !rows.empty()) {
        reasons.push_back(fmt::format("{} short of significance with no clear loss of effect ({})",
                                      countOf(rows.size(), "falls", "fall"), titlesOf(result, rows)));
    }
    return fmt::format("{} {} {} of {}; of the rest, {}", subject,
                       2 * held < tried ? "is fragile: it held under only" : "held under", held,
                       countOf(tried, "other choice", "other choices"), fmt::join(reasons, ", and "));
}

std::string nullSentence(const Robustness& result, std::size_t tried) {
    const Reading& usual = result.usual();
    std::string opening = std::array{"The prediction is not clearly better than chance", "No connection survives",
                                     "The groups' communities do not clearly differ"}
                              .at(static_cast<int>(result.claim));
    if (usual.pooled.low > usual.chance && (std::isnan(usual.estimate.mean) || lostMuch(usual, usual.pooled.mean))) {
        opening = fmt::format("The prediction hangs on site: it reaches {:.2f} across sites, but within them it is not "
                              "clearly better than chance",
                              usual.pooled.mean);
    }
    const std::vector<int> rows = result.rowsOf({Fate::Appears});
    const std::string others = countOf(tried, "other choice", "other choices");
    if (rows.empty()) {
        return fmt::format("{}, by default or under any of {}", opening, others);
    }
    return fmt::format("{} by default; a result appears under {} of {} ({}), which is no evidence after so many tries",
                       opening, rows.size(), others, titlesOf(result, rows));
}

/// Null if the result lacks the choice, or could not make it.
const Reading* readingUnder(const Robustness& result, const Variant& variant, std::string& fate, Texts& failures) {
    const auto found = std::ranges::find(result.variants, variant.key(), &Variant::key);
    if (found == result.variants.end()) {
        return nullptr;
    }
    const int row = static_cast<int>(found - result.variants.begin());
    const Reading& reading = *result.readings[row];
    fate = fateLabel(result.fate(row)).key;
    if (!reading.failure.empty() && !contains(failures, reading.failure)) {
        failures.push_back(reading.failure);
    }
    return reading.failure.empty() ? &reading : nullptr;
}

}  // namespace

std::string defaultTitle(const RobustnessRequest& request, Claim claim, const Cohort& cohort) {
    if (claim == Claim::Findings) {
        return "Findings: " + requestTitle(*request.findings, targetVariable(cohort).name());
    }
    if (claim == Claim::Communities) {
        return fmt::format("The groups' difference in {} communities",
                           request.communities->overrides.text("communities"));
    }
    return "Prediction by " + findMethod(request.prediction->methods.front()).title;
}

std::string rowTitle(const Variant& variant) {
    std::string title = variant.title;
    // A statistic's letter stays as it is.
    if (title.at(1) != ' ') {
        title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
    }
    return title;
}

Label fateLabel(Fate fate) {
    static const std::vector<Label> labels{{"", ""},
                                           {"failed", "Not possible"},
                                           {"", ""},
                                           {"not-counted", "Not counted"},
                                           {"holds", "Holds"},
                                           {"weaker", "Much weaker"},
                                           {"lost", "Lost"},
                                           {"low-power", "Low power"},
                                           {"inconclusive", "Inconclusive"},
                                           {"absent", "Still none"},
                                           {"appears", "Appears"}};
    return labels.at(static_cast<int>(fate));
}

std::string fateReason(const Robustness& result, int row) {
    switch (result.fate(row)) {
    case Fate::Failed:
        return result.readings[row]->failure;
    case Fate::Aside:
        return "The threshold moves only the subnetworks, and this result is about single connections.";
    case Fate::Holds:
        return "Still significant, and not clearly much weaker.";
    case Fate::Weakens:
        return "Still significant, but it loses a third of its effect or more, which neither noise nor fewer people "
               "explain.";
    case Fate::Lost:
        return "Not significant, and it loses a third of its effect or more, which neither noise nor fewer people "
               "explain.";
    case Fate::LowPower:
        return "Not significant, but its effect is like that of random subsets of its size.";
    case Fate::Inconclusive:
        return "Not significant, but the drop is too small or too uncertain to blame the choice.";
    case Fate::Absent:
        return "Not significant here either.";
    case Fate::Appears:
        return "Significant here and not by default. Among many tries, some are by chance.";
    default:
        return {};
    }
}

std::string robustnessSentence(const Robustness& result) {
    const std::size_t failed = result.rowsOf({Fate::Failed}).size();
    const std::size_t tried = result.size() - result.rowsOf({Fate::Default, Fate::Failed, Fate::Aside}).size();
    if (tried == 0) {
        return fmt::format("{} could not be repeated under any other choice.", subjectOf(result.claim));
    }
    return fmt::format("{}{}.",
                       result.usual().significant ? significantSentence(result, tried) : nullSentence(result, tried),
                       failed == 0 ? "" : fmt::format("; {} more could not be made", failed));
}

std::string estimateCaption(const Robustness& result) {
    const Reading& usual = result.usual();
    if (result.claim == Claim::Prediction) {
        return fmt::format("{} on unseen people, with its 95% interval.", usual.scale);
    }
    const bool findings = result.claim == Claim::Findings;
    const std::string followed = usual.surviving > 0
                                     ? countOf(usual.surviving, findings ? "surviving connection" : "surviving result",
                                               findings ? "surviving connections" : "surviving results")
                                     : (findings ? "strongest connections" : "strongest measure");
    return fmt::format("The mean {} of the default's {}, in their own direction, with their mean 95% interval. Being "
                       "picked as the strongest inflates them, so compare the rows with each other, not with 0.",
                       usual.scale, followed);
}

Table choicesTable(const Robustness& result) {
    Table table{
        {{"", "Choice"}, {"", "People", 0}, {"", result.readings.front() ? result.usual().scale : "Estimate", 2}},
        {},
        result.simulated};
    if (result.claim == Claim::Findings) {
        append(table.columns, {{"", "Survive", 0, "How many connections survive the correction."},
                               {"", "Map r", 2, "How the t of all connections correlates with the default's."},
                               {"", "NBS p", 3, "Of the largest subnetwork, by the network-based statistic."}});
    } else if (result.claim == Claim::Communities) {
        append(table.columns,
               {{"", "Survive", 0, "How many measures and regions differ between the groups after correction."},
                {"", "Likeness", 2, "The adjusted Rand index of these communities and the default's: 1 at best."}});
    }
    table.columns.push_back({"", "Result"});
    for (int index = 0; index < result.size(); ++index) {
        auto& row = table.rows.emplace_back(1, rowTitle(result.variants[index]));
        if (const auto& reading = result.readings[index]; reading && reading->failure.empty()) {
            append(row, {static_cast<double>(reading->people), reading->estimate.estimate(),
                         static_cast<double>(reading->surviving), reading->likeness, pLabel(reading->subnetworkP)});
        }
        row.resize(table.columns.size() - 1);
        row.emplace_back(fateLabel(result.fate(index)).title);
    }
    return table;
}

Table survivalTable(const Robustness& result) {
    const Reading& usual = result.usual();
    Table table{{{"result", "Result"}, {"survived", "Survives", 0}, {"choices", "Of", 0}}, {}, result.simulated};
    for (int index = 0; index < std::ssize(usual.results); ++index) {
        const std::vector<int> rows = indicesWhere(result.size(), [&](int row) {
            const Fate fate = result.fate(row);
            // Other regions have none of the default's connections.
            return (fate >= Fate::Holds || (fate == Fate::Aside && index < usual.subnetworks)) &&
                   !std::isnan(result.readings[row]->likeness);
        });
        const auto survived =
            std::ranges::count_if(rows, [&](int row) { return contains(result.readings[row]->kept, index); });
        table.rows.push_back({usual.results[index], static_cast<double>(survived), static_cast<double>(rows.size())});
    }
    return table;
}

Table robustnessFileTable(const std::vector<Robustness>& results) {
    const std::string main = metricRow(results.front().target->main).column;
    Table table{.simulated = results.front().simulated};
    for (const std::string& key : Texts{"choice",
                                        "value",
                                        "people",
                                        main,
                                        "chance",
                                        "connections",
                                        "map_r",
                                        metricRow(results.front().target->withinSite).column,
                                        "random_subsets",
                                        "prediction",
                                        "effect",
                                        "effect_in_random_subsets",
                                        "subnetwork_p",
                                        "findings",
                                        "community_results",
                                        "community_effect",
                                        "community_effect_in_random_subsets",
                                        "community_likeness",
                                        "communities",
                                        "failure"}) {
        table.columns.push_back({key});
    }
    std::vector<Variant> variants;
    for (const Robustness& result : results) {
        std::ranges::copy_if(result.variants, std::back_inserter(variants), [&](const Variant& variant) {
            return std::ranges::count(variants, variant.key(), &Variant::key) == 0;
        });
    }
    for (const Variant& variant : variants) {
        std::array<Reading, 3> readings;
        std::array<double, 3> people{kUnknown, kUnknown, kUnknown};
        std::array<double, 3> surviving = people;
        std::array<std::string, 3> fates;
        Texts failures;
        for (const Robustness& result : results) {
            const int claim = static_cast<int>(result.claim);
            if (const Reading* reading = readingUnder(result, variant, fates[claim], failures)) {
                readings[claim] = *reading;
                people[claim] = reading->people;
                surviving[claim] = reading->surviving;
            }
        }
        const auto& [prediction, findings, communities] = readings;
        const char* known = prediction.significant ? "yes" : "no";
        const char* chance = std::isnan(prediction.estimate.mean) ? "unknown" : known;
        table.rows.push_back({variant.choice,
                              variant.value,
                              std::fmax(people[0], std::fmax(people[1], people[2])),
                              prediction.pooled.mean,
                              std::string(std::isnan(people[0]) ? "" : chance),
                              surviving[1],
                              findings.likeness,
                              prediction.estimate.estimate(),
                              prediction.randomSubsets.estimate(),
                              fates[0],
                              findings.estimate.estimate(),
                              findings.randomSubsets.estimate(),
                              findings.subnetworkP,
                              fates[1],
                              surviving[2],
                              communities.estimate.estimate(),
                              communities.randomSubsets.estimate(),
                              communities.likeness,
                              fates[2],
                              fmt::to_string(fmt::join(failures, " "))});
    }
    return table;
}

Texts robustnessArguments(const RobustnessRequest& request, Naming naming) {
    const auto listed = [](const Texts& items) { return fmt::to_string(fmt::join(items, ",")); };
    const auto shown = [&](const std::string& filter) {
        return naming == Naming::Identified ? filter : filter.substr(0, filter.rfind('=') + 1) + "VALUES";
    };
    Texts words{"--of", listed(convertAll(claimsOf(request), [](Claim claim) { return claimName(claim).key; }))};
    if (const auto& plan = request.prediction ? request.prediction : request.communities) {
        append(words, planArguments(*plan));
    }
    if (request.findings) {
        append(words, request.findings->arguments());
    }
    if (!request.only.empty()) {
        append(words, {"--choices", listed(request.only)});
    }
    for (const std::string& filter : request.filters) {
        append(words, {"--also-where", shown(filter)});
    }
    for (const std::string& column : request.covariates) {
        append(words, {"--also-adjust", column});
    }
    for (const Texts& cross : request.crosses) {
        append(words, {"--cross", listed(convertAll(cross, [&](const std::string& name) {
                           return name.starts_with("filter=") ? shown(name) : name;
                       }))});
    }
    return words;
}

}  // namespace cohortex
