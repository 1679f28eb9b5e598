#include "engine/store/models/brain_tables.h"

#include "engine/core/text.h"
#include "engine/io/csv_writer.h"

namespace cohortex {

std::string groupHeading(const std::string& group) {
    return parseNumber(group) ? "Group " + group : group;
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
