#include "engine/store/models/brain_tables.h"

#include "engine/core/text.h"
#include "engine/io/csv_writer.h"

namespace cohortex {
namespace {

/// Such as "3 of 5" to people, and the share to scripts.
Label stabilityCell(double share, const Explanation& explanation) {
    const auto splits = static_cast<double>(explanation.splits.size());
    return {fmt::format("{:.9g}", share), fmt::format("{:.0f} of {}", share * splits, splits)};
}

}  // namespace

std::string groupHeading(const std::string& group) {
    return parseNumber(group) ? "Group " + group : group;
}

Table regionInfluenceTable(const Explanation& explanation) {
    Table table{.columns = {{"rank", "Rank", 0},
                            {"region", "Region"},
                            {"influence", "Influence", 3, "The root mean square effect of its connections."},
                            {"stability", "Stability", 2, "In how many splits it is among the top tenth of regions."},
                            {"region_number"}},
                .simulated = explanation.cohort->simulated};
    for (const RegionInfluence& one : explanation.regions) {
        table.rows.push_back({static_cast<double>(table.rows.size() + 1),
                              explanation.cohort->atlas->regions[one.region].name, one.influence,
                              stabilityCell(one.stability, explanation), one.region + 1.0});
    }
    return table;
}

Table connectionInfluenceTable(const Explanation& explanation) {
    const std::vector<Region>& names = explanation.cohort->atlas->regions;
    Table table{.columns = {{"rank", "Rank", 0},
                            {"from", "Between"},
                            {"to", "And"},
                            {"effect", "Effect", 2,
                             "Its correlation with the model's score among held-out people, as far as it also goes "
                             "with their true group."},
                            {"deviation"},
                            {"stability", "Stability", 2,
                             "In how many splits it is among the top twentieth, with the same sign."},
                            {"from_number"},
                            {"to_number"}},
                .simulated = explanation.cohort->simulated};
    for (const ConnectionInfluence& one : explanation.connections) {
        table.rows.push_back({static_cast<double>(table.rows.size() + 1), names[one.from].name, names[one.to].name,
                              one.effect, one.deviation, stabilityCell(one.stability, explanation), one.from + 1.0,
                              one.to + 1.0});
    }
    return table;
}

NamedFiles explanationTables(const Explanation& explanation) {
    return {{"regions.csv", csvText(regionInfluenceTable(explanation))},
            {"connections.csv", csvText(connectionInfluenceTable(explanation))}};
}

Table pairTable(const Cohort& cohort, const PairComparison& comparison) {
    Table table{.columns = {{"first"},
                            {"second"},
                            {"region", "Region"},
                            {"", "The two are"},
                            {"contribution", "Contribution", 4,
                             "How far their similarity falls when this region is hidden in both."},
                            {"region_number"}},
                .simulated = cohort.simulated};
    for (const auto& [region, contribution] : comparison.regions) {
        table.rows.push_back({cohort.subjects[comparison.subjects[0]].id, cohort.subjects[comparison.subjects[1]].id,
                              cohort.atlas->regions[region].name, contribution >= 0 ? "alike" : "different",
                              contribution, region + 1.0});
    }
    return table;
}

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    const bool score = predictor.predictsScore();
    Table table{.columns = {{"id", "Scan"},
                            {"score"},
                            {"predicted", score ? "Predicted " + predictor.scoreName : "Likeliest", 2}},
                .simulated = predictor.simulated};
    if (!score) {
        table.columns.push_back({"probability", "Probability of " + predictor.groups[predictor.positiveGroup], 2});
    }
    table.columns.insert(table.columns.end(), {{"", "Most similar"}, {"", "Check"}, {"unusual"}, {"cautions"}});
    for (const std::string& group : score ? Texts() : predictor.groups) {
        table.columns.push_back({"probability_of_" + group});
    }
    table.columns.push_back({"use"});
    for (const Assessment& one : assessments) {
        const int nearest = one.neighbours.front().known;
        auto& row = table.rows.emplace_back(std::vector<TableCell>{one.id, one.score});
        if (score) {
            row.emplace_back(
                Estimate{.mean = one.score, .low = one.score - predictor.reach, .high = one.score + predictor.reach});
        } else {
            row.insert(row.end(), {predictor.groups[one.likeliestGroup], one.probabilities[predictor.positiveGroup]});
        }
        row.insert(row.end(), {fmt::format("{} ({})", predictor.knownIds[nearest], predictor.knownLabel(nearest)),
                               one.standing(), one.unusual.empty() ? "no" : "yes", one.cautions(predictor)});
        row.insert(row.end(), one.probabilities.begin(), score ? one.probabilities.begin() : one.probabilities.end());
        row.emplace_back("research only");
    }
    return table;
}

Table neighboursTable(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    Table table{.columns = {{"id"},
                            {"rank"},
                            {"known_id", "Most similar known subjects"},
                            {"label", predictor.predictsScore() ? predictor.scoreName : "Group"},
                            {"similarity", "Similarity", 2}},
                .simulated = predictor.simulated};
    for (const Assessment& one : assessments) {
        for (double rank = 0; const auto& [known, similarity] : one.neighbours) {
            table.rows.push_back({one.id, ++rank, predictor.knownIds[known], predictor.knownLabel(known), similarity});
        }
    }
    return table;
}

NamedFiles assessmentTables(const Predictor& predictor, const std::vector<Assessment>& assessments) {
    CsvWriter communities({"id", "region", "community", "region_number"}, predictor.simulated);
    for (const Assessment& one : assessments) {
        for (int region = 0; region < predictor.atlas->size(); ++region) {
            communities.text(one.id).text(predictor.atlas->regions[region].name);
            communities.number(one.network.partition[region] + 1).number(region + 1).endRow();
        }
    }
    return {{"scores.csv", csvText(scoresTable(predictor, assessments))},
            {"neighbours.csv", csvText(neighboursTable(predictor, assessments))},
            {"communities.csv", communities.contents()}};
}

}  // namespace cohortex
