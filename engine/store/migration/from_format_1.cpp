#include "engine/analysis/statistics/metric_table.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/provenance.h"
#include "engine/core/estimate.h"
#include "engine/core/fields.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/preprocess/label_volume.h"
#include "engine/store/migration/steps.h"
#include "engine/store/project/project.h"

namespace cohortex {
namespace {

// From format 1, which kept command lines for recipes, and sentences for notes.

Recipe recipeOfWords(const Texts& words) {
    Recipe recipe;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (!word->starts_with("--")) {
            recipe.source.path = utf8Path(*word);
        } else if (const RecipeOption& option = recipeOption(word->substr(2));
                   option.kind == OptionKind::Switch || ++word != words.end()) {
            option.set(recipe, *word);
        } else {
            break;
        }
    }
    return recipe;
}

/// A sentence may name anyone, so all of it counts as mentioned unless it is of a kind that never did.
Note noteOfSentence(std::string sentence) {
    if (sentence.ends_with('.')) {
        sentence.pop_back();
    }
    const auto begins = [&](std::string_view start) { return sentence.starts_with(start); };
    if (begins("Warning: ")) {
        return {.text = sentence.substr(sentence.find(' ') + 1), .kind = NoteKind::Warning};
    }
    if (begins("A high score stands for") || begins("K-means on")) {
        return {.text = sentence, .kind = NoteKind::Choice};
    }
    constexpr std::array nameless{"These data are simulated",
                                  "The scans are time series",
                                  "The time series were",
                                  "The values (up to",
                                  "Covariates are taken",
                                  "Dropped for all subjects",
                                  "Has no ",
                                  "Its scan ",
                                  "Is in the subject table",
                                  "Excluded on request"};
    return std::ranges::any_of(nameless, begins) ? Note{sentence} : Note{.mentions = {.cells = {sentence}}};
}

Record exclusionOfSentence(const std::string& name, const std::string& reason) {
    constexpr std::string_view condition = "Does not meet ";
    if (reason.starts_with(condition)) {
        const std::string text = reason.substr(condition.size());
        return toRecord(
            Exclusion{name,
                      {fmt::format("Fails a condition on '{}'", Condition::parse(text).column), {.cells = {text}}},
                      ExclusionKind::Deselected});
    }
    return toRecord(Exclusion{name, noteOfSentence(reason),
                              reason.starts_with("Has no label") ? ExclusionKind::NoLabel
                              : reason == "Excluded on request"  ? ExclusionKind::Deselected
                                                                 : ExclusionKind::Unusable});
}

void typeNotes(Record& record) {
    record.fields["notes"] =
        convertAll(record.get<Texts>("notes"), [](const std::string& text) { return toRecord(noteOfSentence(text)); });
}

/// A cohort that was packed from another project recorded only that project. Its columns are found again by what they
/// hold, and its groups become a column.
void recoverColumns(Record& cohort, Recipe& recipe) {
    Texts columns = cohort.get<Texts>("columns");
    Records subjects = cohort.get<Records>("subjects");
    for (const auto& [field, member] :
         {std::pair("age", &Source::ageColumn), std::pair("motion", &Source::motionColumn),
          std::pair("sex", &Source::sexColumn)}) {
        recipe.source.*member = kNoColumn;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const auto gave = [&, field = std::string(field)](const Record& subject) {
                const std::string key = valueKey(subject.get<Texts>("attributes").at(column));
                if (field == "sex") {
                    const std::string sex = valueKey(subject.get<std::string>(field));
                    return key.starts_with(sex) && key.empty() == sex.empty();
                }
                return subject.fields.contains(field) ? parseNumber(key) == subject.get<double>(field)
                                                      : !parseNumber(key);
            };
            const auto known = [&, field = field](const Record& subject) {
                return subject.fields.contains(field) && !subject.get<Texts>("attributes")[column].empty();
            };
            if (std::ranges::all_of(subjects, gave) && std::ranges::any_of(subjects, known)) {
                recipe.source.*member = columns[column];
            }
        }
    }
    const auto& site = cohort.get<std::string>("siteColumn");
    recipe.source.siteColumn = site.empty() ? kNoColumn : site;
    recipe.target = {.labelColumn = columns.emplace_back(cohort.get<std::string>("labelColumn") + " (groups)")};
    for (Record& subject : subjects) {
        std::get<Texts>(subject.fields["attributes"])
            .push_back(cohort.get<Texts>("groups").at(subject.integer("group")));
    }
    cohort.fields["columns"] = columns;
    cohort.fields["subjects"] = subjects;
}

void upgradeCohort(Record& cohort) {
    Recipe recipe = recipeOfWords(cohort.get<Texts>("arguments"));
    if (isProjectFile(recipe.source.path)) {
        recoverColumns(cohort, recipe);
    }
    if (recipe.target.takesLabels() && recipe.target.labelColumn.empty()) {
        recipe.target.labelColumn = cohort.get<std::string>("labelColumn");
    }
    if (!recipe.target.ungrouped) {
        recipe.target.positive = cohort.get<Texts>("groups").at(cohort.integer("positiveGroup"));
    }
    cohort.fields["recipe"] = Records{recipeRecord(recipe)};
    cohort.fields["excluded"] = convertAll(cohort.get<Records>("excluded"), [](const Record& one) {
        return exclusionOfSentence(one.get<std::string>("name"), one.get<std::string>("reason"));
    });
    typeNotes(cohort);
}

void upgradeStudy(Record& study) {
    study.fields["numerics"] = study.get<std::string>("version");
    Record& roster = childOf(study, "roster");
    const Recipe recipe = recipeOfWords(roster.get<Texts>("arguments"));
    roster.fields["recipe"] = Records{recipeRecord(recipe)};
    Texts covariates;
    for (const auto& [title, column] :
         {std::pair("age", recipe.source.ageColumn), std::pair("sex", recipe.source.sexColumn),
          std::pair("motion", recipe.source.motionColumn)}) {
        if (recipe.source.demo || (!column.empty() && column != kNoColumn)) {
            covariates.emplace_back(title);
        }
    }
    roster.fields["covariates"] = covariates;
    const auto unpair = [&](const char* name, const auto& join) {
        const Texts flat = roster.get<Texts>(name);
        Records records;
        for (std::size_t second = 1; second < flat.size(); second += 2) {
            records.push_back(join(flat[second - 1], flat[second]));
        }
        roster.fields[name] = records;
    };
    unpair("excluded", exclusionOfSentence);
    unpair("inputs", [](const std::string& path, const std::string& hash) { return toRecord(InputFile{path, hash}); });
    typeNotes(roster);
}

/// Design matrices had four fixed covariates.
void listTerms(Record& record) {
    if (record.fields.contains("sexes")) {
        const std::array classes{Texts(), Texts(), record.get<Texts>("sexes"), record.get<Texts>("sites")};
        Records terms;
        for (const Texts& own : classes) {
            terms.push_back(
                {{{"role", static_cast<double>(terms.size())}, {"column", std::string()}, {"classes", own}}});
        }
        record.fields["terms"] = terms;
    }
}

void upgradeModel(Record& model) {
    Recipe recipe = recipeOfWords(model.get<Texts>("preprocessing"));
    if (const auto volume = utf8Path(recipe.source.atlas); isVolumeFile(volume)) {
        recipe.source.atlas.clear();
        if (std::error_code missing; std::filesystem::is_regular_file(volume, missing)) {
            model.fields["label-volume"] = Records{labelVolumeRecord(readLabelVolume(volume))};
        }
    }
    model.fields["reading"] = Records{recipeRecord(recipe)};
    forEachRecord(childOf(model, "weights"), listTerms);
    model.fields.insert({{"numerics", model.get<std::string>("version")},
                         {"label-volume", Records()},
                         {"known-people", Texts()},
                         {"sexes", Texts()},
                         {"sex-titles", Texts()},
                         {"score-name", std::string()},
                         {"known-scores", std::vector<double>()},
                         {"signatures", Matrix()},
                         {"held-out", Records()},
                         {"reference", Records()},
                         {"kept", Records()},
                         {"reference-group", -1.0},
                         {"community-settings", Records(1)},
                         {"reference-communities", model.get<std::vector<int>>("consensus")}});
}

void upgradeWork(Record& work, const CohortRows& cohorts) {
    Recipe choices{.selection = {convertAll(work.get<Texts>("where"), Condition::parse), work.get<Texts>("exclude")}};
    if (const auto& grouped = work.get<std::string>("grouped"); !grouped.empty()) {
        choices.target = restoreRecipe(upgraded(Stored::Cohort, cohorts(grouped)).child("recipe")).target;
    }
    work.fields.insert({{"choices", Records{recipeRecord(choices)}},
                        {"views", Records()},
                        {"figures", Records()},
                        {"newcomers", Records()}});
}

/// What records gained in format 2, by a field that marks their kind.
void addLaterFields(Record& record) {
    static const std::map<std::string, Record> later{
        {"fingerprint", {{{"scores", std::vector<double>()}, {"confounds", Records()}, {"series", 1.0}}}},
        {"whitening", {{{"meanLogarithm", Matrix()}}}},
        {"laplacian",
         {{{"boundaries", Matrix()}, {"boundaryIntercepts", Matrix()}, {"groupShares", Matrix()}, {"scoreGain", 0.0}}}},
        {"embeddings", {{{"scale", std::vector<double>()}}}},
        {"pairRoc", {{{"partialShifts", std::vector<double>()}}}},
        {"entries", {{{"tiedFilters", 0.0}}}}};
    for (const auto& [mark, more] : later) {
        if (record.fields.contains(mark)) {
            record.fields.insert(more.fields.begin(), more.fields.end());
        }
    }
    for (int metric = 0; metric < kMetricCount && record.fields.contains("pairRoc"); ++metric) {
        record.fields.try_emplace(metricRow(Metric{metric}).column, kUnknown);
    }
}

}  // namespace

void upgradeFrom1(Stored kind, Record& record, const CohortRows& cohorts) {
    if (kind == Stored::Cohort) {
        upgradeCohort(record);
    } else if (kind == Stored::Study) {
        upgradeStudy(record);
    } else if (kind == Stored::Model) {
        upgradeModel(record);
    } else if (kind == Stored::Work) {
        upgradeWork(record, cohorts);
    }
    forEachRecord(record, addLaterFields);
}

}  // namespace cohortex
