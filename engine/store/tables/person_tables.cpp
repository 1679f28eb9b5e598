#include "engine/store/tables/person_tables.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/lists.h"
#include "engine/io/csv_writer.h"

namespace cohortex {
namespace {

Label basisLabel(const Predictor& predictor, const Assessment& person) {
    constexpr std::array kKeys{"held_out",     "possible_member", "known_site",
                               "assumed_site", "across_sites",    "unseen_site"};
    constexpr std::array kTitles{"member, held out", "possible member", "training site",
                                 "site assumed",     "sites left out",  "unseen site"};
    const auto basis = static_cast<std::size_t>(person.standing.basis);
    return person.member >= 0 && !predictor.heldOut ? Label{"trained_on", "trained on"}
                                                    : Label{kKeys.at(basis), kTitles.at(basis)};
}

/// Whatever the model does not know of any of its subjects is for files alone.
Table emptyNeighbours(const Predictor& predictor, const NeighbourListing& listing) {
    const auto ifKept = [&](const char* title, const auto& has) {
        return predictor.kept &&
                       std::ranges::any_of(predictor.kept->subjects,
                                           [&](const Subject& one) { return has(one.observation.covariates); })
                   ? title
                   : "";
    };
    Table table{
        .columns = {{"id"},
                    {"rank", listing.identify ? "" : "Rank", 0},
                    {"known_id", listing.identify ? "Person" : ""},
                    {"label", predictor.predictsScore() ? predictor.scoreName : "Group"},
                    {"similarity"},
                    {"percentile", "Percentile", 1, "The percentage of pairs of unrelated people who are less alike."},
                    {"age", ifKept("Age", [](const Covariates& one) { return one.age.has_value(); }), 0},
                    {"sex", ifKept("Sex", [](const Covariates& one) { return !one.sex.empty(); })},
                    {"site", predictor.siteNames().size() > 1 ? "Site" : ""},
                    {"score", predictor.predictsScore() ? "Predicted" : "Score", 2,
                     predictor.heldOut ? "What a model that had not seen them made of their scan."
                                       : "What the model made of their scan in training."}},
        .simulated = predictor.simulated};
    for (const std::string& column : predictor.kept ? predictor.kept->columns : Texts()) {
        table.columns.push_back({"table_" + column, column == listing.column ? column : ""});
    }
    return table;
}

void addNeighbours(Table& table, const Assessor& assessor, const std::string& id,
                   const std::vector<Neighbour>& nearest) {
    const Predictor& predictor = assessor.predictor();
    for (double rank = 0; const auto& [known, similarity, percentile] : nearest) {
        const Subject kept = predictor.kept ? predictor.kept->subjects[known] : Subject();
        const Covariates& covariates = kept.observation.covariates;
        auto& row = table.rows.emplace_back(std::vector<TableCell>{
            id, ++rank, predictor.knownIds[known], predictor.knownLabel(known), similarity, percentile,
            covariates.age.value_or(kUnknown), Label{covariates.sex, predictor.sexTitle(covariates.sex)},
            predictor.heldOut ? plainValue(predictor.heldOut->sites[known]) : "",
            double{assessor.knownScores()(known, predictor.positiveGroup)}});
        row.insert(row.end(), kept.attributes.begin(), kept.attributes.end());
    }
}

std::string neighboursCsv(const Assessor& assessor, const std::vector<Assessment>& people, NeighboursBy likeness) {
    Table table = emptyNeighbours(assessor.predictor(), {});
    for (const Assessment& one : people) {
        addNeighbours(table, assessor, one.id, one.neighbours(likeness));
    }
    return csvText(table);
}

std::string deviationsCsv(const Assessor& assessor, const std::vector<Assessment>& people) {
    Table table = deviationsTable(assessor, {}, {});
    for (const Assessment& one : people) {
        std::vector<int> all = indicesBelow(one.deviations.z.size());
        std::ranges::move(deviationsTable(assessor, one, all).rows, std::back_inserter(table.rows));
    }
    return csvText(table);
}

std::string personCommunitiesCsv(const Assessor& assessor, const std::vector<Assessment>& people) {
    const Predictor& predictor = assessor.predictor();
    CsvWriter csv({"id", "region", "community", "region_number", "community_name", "reference_community"},
                  predictor.simulated);
    for (const Assessment& one : people) {
        for (int region = 0; region < predictor.atlas->size(); ++region) {
            const int community = one.communities[region];
            csv.text(one.id).text(predictor.atlas->regions[region].name).number(community + 1).number(region + 1);
            csv.text(assessor.communityNames()[community].title)
                .number(predictor.referenceCommunities[region] + 1)
                .endRow();
        }
    }
    return csv.contents();
}

}  // namespace

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& people) {
    const bool score = predictor.predictsScore();
    Table table{.columns = {{"id", "Scan"},
                            {"score"},
                            {"predicted", score ? "Predicted " + predictor.scoreName : "Likeliest", 2}},
                .simulated = predictor.simulated};
    const auto add = [&](const std::vector<TableColumn>& more) {
        std::ranges::copy(more, std::back_inserter(table.columns));
    };
    if (!score) {
        add({{"probability"}, {"", "Probability of " + groupHeading(predictor.groups[predictor.positiveGroup]), 2}});
    }
    add({{"unusual"}, {"cautions"}});
    for (const std::string& group : score ? Texts() : predictor.groups) {
        add({{"probability_of_" + group}});
    }
    add({{"use"}, {"basis", "Basis"}, {"flags", "Flags", 0}});
    if (!score) {
        add({{"probability_low"}, {"probability_high"}});
    }
    for (const Assessment& one : people) {
        const Standing& standing = one.standing;
        auto& row =
            table.rows.emplace_back(std::vector<TableCell>{one.id, double{standing.scores[predictor.positiveGroup]}});
        if (!score) {
            row.insert(row.end(), {standing.isCalibrated() ? predictor.groups[standing.likeliestGroup()] : "",
                                   standing.result.mean});
        }
        row.insert(row.end(), {standing.result, one.unusual.empty() ? "no" : "yes", cautionsText(one)});
        row.insert(row.end(), standing.probabilities.begin(),
                   score ? standing.probabilities.begin() : standing.probabilities.end());
        row.insert(row.end(),
                   {"research only", basisLabel(predictor, one),
                    one.deviations.isCorrected() ? static_cast<double>(one.deviations.flagged().size()) : kUnknown});
        if (!score) {
            row.insert(row.end(), {standing.result.low, standing.result.high});
        }
    }
    return table;
}

Table neighboursTable(const Assessor& assessor, const Assessment& person, const NeighbourListing& listing) {
    Table table = emptyNeighbours(assessor.predictor(), listing);
    std::vector<Neighbour> others = person.neighbours(listing.likeness);
    std::erase_if(others, [&](const Neighbour& one) { return one.known == person.member; });
    addNeighbours(table, assessor, person.id, others);
    return table;
}

Table deviationsTable(const Assessor& assessor, const Assessment& person, const std::vector<int>& places) {
    Table table{
        .columns = {{"id"},
                    {"level"},
                    {"name", "Networks or region"},
                    {"z", "z", 1, "How far it lies from what is expected, in standard deviations."},
                    {"p_fwe", "Corrected p", 3, "The share of the reference group with a larger deviation anywhere."}},
        .simulated = assessor.predictor().simulated};
    for (const int place : places) {
        const FindingId item = assessor.items()[place];
        table.rows.push_back({person.id, item.level == FindingLevel::Regions ? "region" : "network_pair",
                              assessor.measures().name(item), double{person.deviations.z[place]},
                              pLabel(person.deviations.familyP[place])});
    }
    return table;
}

NamedFiles assessmentTables(const Assessor& assessor, const std::vector<Assessment>& people) {
    return {{"scores.csv", csvText(scoresTable(assessor.predictor(), people))},
            {"neighbours.csv", neighboursCsv(assessor, people, assessor.likeness())},
            {"similar_scores.csv", neighboursCsv(assessor, people, NeighboursBy::Score)},
            {"deviations.csv", deviationsCsv(assessor, people)},
            {"communities.csv", personCommunitiesCsv(assessor, people)}};
}

}  // namespace cohortex
