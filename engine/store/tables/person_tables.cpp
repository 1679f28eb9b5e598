#include "engine/store/tables/person_tables.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/lists.h"
#include "engine/io/csv_writer.h"

namespace cohortex {
namespace {

Label basisLabel(Basis basis) {
    static const std::array<Label, 9> labels{{{"held_out", "member, held out"},
                                              {"possible_member", "possible member"},
                                              {"known_site", "training site"},
                                              {"assumed_site", "same scanner"},
                                              {"across_sites", "sites left out"},
                                              {"unknown_scanner", "scanner not known"},
                                              {"unseen_site", "unseen site"},
                                              {"trained_on", "trained on"},
                                              {"out_of_range", "out of range"}}};
    return labels.at(static_cast<std::size_t>(basis));
}

/// Whatever the model does not know of any of its subjects is for files alone.
Table emptyNeighbours(const Predictor& predictor, const NeighbourListing& listing) {
    const auto ifKept = [&](const char* title, const VariableKey& key) {
        return predictor.keepsScans() && std::ranges::count(predictor.covariates, key, &TrainedCovariate::key) > 0
                   ? title
                   : "";
    };
    Table table{
        .columns = {{"id"},
                    {"rank", "", 0},
                    {"known_id", "Person"},
                    {"label", predictor.continuous ? predictor.targetName : "Group"},
                    {"similarity"},
                    {"percentile", "Percentile", 1, "The percentage of pairs of unrelated people who are less alike."},
                    {"age", ifKept("Age", kAge), 0},
                    {"sex", ifKept("Sex", kSex)},
                    {"site", predictor.covariate(kSite).classes.size() > 1 ? "Site" : ""},
                    {"score", predictor.continuous ? "Predicted" : "Score", 2,
                     predictor.withinSites.hasIntervals() ? "What a model that had not seen them made of their scan."
                                                          : "What the model made of their scan in training."}},
        .simulated = predictor.simulated};
    for (const std::string& column : predictor.people ? predictor.people->columns : Texts()) {
        table.columns.push_back({"table_" + column, column == listing.column ? column : ""});
    }
    return table;
}

void addNeighbours(Table& table, const Assessor& assessor, const std::string& id,
                   const std::vector<Neighbour>& nearest) {
    const Predictor& predictor = assessor.predictor();
    for (double rank = 0; const auto& [known, similarity, percentile] : nearest) {
        const TrainingPeople& people = *predictor.people;
        const Subject& kept = people.subjects[known];
        const std::string& sex = kept.observation.covariates.className(kSex);
        auto& row = table.rows.emplace_back(
            std::vector<TableCell>{id, ++rank, kept.id, people.target.valueText(known), similarity, percentile,
                                   kept.observation.number(kAge), Label{sex, predictor.covariate(kSex).titleOf(sex)},
                                   plainValue(kept.site()), double{people.scores(known, predictor.positiveGroup)}});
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
    CsvStream csv(
        {.columns = {{"id"}, {"region"}, {"community"}, {"region_number"}, {"community_name"}, {"reference_community"}},
         .simulated = predictor.simulated});
    for (const Assessment& one : people) {
        for (int region = 0; region < predictor.atlas->size(); ++region) {
            const int community = one.communities[region];
            csv.add({one.id, predictor.atlas->regions[region].name, community + 1.0, region + 1.0,
                     assessor.communityNames()[community].title, predictor.referenceCommunities[region] + 1.0});
        }
    }
    return std::move(csv).finish();
}

}  // namespace

Table scoresTable(const Predictor& predictor, const std::vector<Assessment>& people) {
    const bool score = predictor.continuous;
    Table table{.columns = {{"id", "Scan"},
                            {"score"},
                            {"predicted", score ? "Predicted " + predictor.targetName : "Likeliest", 2}},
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
    const bool visits = std::ranges::any_of(people, [](const Assessment& one) { return !one.identity.visit.empty(); });
    add({{"person"}, {"visit", visits ? "Visit" : ""}});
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
                   {"research only", basisLabel(standing.basis),
                    one.deviations.isCorrected() ? static_cast<double>(one.deviations.flagged().size()) : kUnknown});
        if (!score) {
            row.insert(row.end(), {standing.result.low, standing.result.high});
        }
        row.insert(row.end(), {one.identity.person.name, one.identity.visit.name});
    }
    return table;
}

Table neighboursTable(const Assessor& assessor, const Assessment& person, const NeighbourListing& listing) {
    Table table = emptyNeighbours(assessor.predictor(), listing);
    std::vector<Neighbour> others = person.neighbours(listing.likeness);
    std::erase_if(others, [&](const Neighbour& one) { return one.known == person.member(); });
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
                              assessor.measures().label(item), double{person.deviations.z[place]},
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
