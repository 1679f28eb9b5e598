#include "ui/import/import_session.h"

#include "engine/core/platform.h"
#include "engine/import/answers.h"
#include "engine/import/draft_cohort.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "engine/io/staging.h"
#include "engine/store/project/drafts.h"

#include <QUuid>
#include <map>
#include <span>

namespace cohortex {
namespace {

std::vector<std::string> dependentOptions(const std::string& option) {
    static const std::map<std::string, std::vector<std::string>> dependents{
        {"glob",
         {"pattern", "measure", "for-measure", "variable", "contents", "orientation", "stack-axis", "triangle",
          "asymmetry", "scale", "mismatch"}},
        {"table",
         {"id", "label", "positive", "group-name", "site", "person", "family", "age", "sex", "motion", "covariate",
          "cut", "balance", "where", "match", "sheet", "mismatch", "visit-rows"}},
        {"scans", {"glob", "pattern", "match", "table", "id", "measure", "for-measure", "visit-rows", "visit-order"}},
        {"pattern", {"measure", "for-measure", "visit-rows", "visit-order"}},
        {"atlas", {"mismatch"}},
        {"label", {"positive", "group-name", "cut"}},
        {"target", {"positive", "group-name", "cut"}},
        {"cut", {"positive", "group-name"}},
        {"ungrouped", {"label", "positive", "group-name"}}};
    return dependents.contains(option) ? dependents.at(option) : std::vector<std::string>();
}

ImportProposal proposeOpenChoices(const Recipe& chosen, const Job& job) {
    ImportProposal proposal = proposeImport(chosen, job);
    // Left open, the importer asks which kind of file is meant, or states why one is to be preferred.
    proposal.recipe.source.glob = chosen.source.glob;
    if (proposal.recipe.target.ungrouped) {
        proposal.recipe.target.labelColumn.clear();
    } else if (chosen.target.kind == LabelKind::Groups) {
        proposal.recipe.target.kind = LabelKind::WhicheverFits;
    }
    return proposal;
}

ImportTrial tryImport(const Recipe& recipe, const Job& job) {
    try {
        const auto cohort = std::make_shared<const Cohort>(importCohort(recipe, job));
        return {cohort, checkQuality(*cohort, job)};
    } catch (const Ambiguity& ambiguity) {
        return {.question = ambiguity};
    }
}

}  // namespace

ImportSession::ImportSession(JobRunner& jobs) : task_(jobs, {}, BackgroundTask::Scope::Window) {
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { setTrial({.failure = message.toStdString()}); });
}

ImportSession::~ImportSession() {
    for (const std::filesystem::path& copy : listCopies_) {
        std::error_code absent;
        std::filesystem::remove_all(copy.parent_path(), absent);
    }
}

void ImportSession::editScan(int row, int column, const std::string& text) {
    if (!edited_) {
        edited_ = proposal_.scans;
        unedited_ = chosen_;
        Recipe listed = chosen_;
        for (const char* option : {"glob", "pattern", "match", "table", "visit-order"}) {
            recipeOption(option).clear(listed);
        }
        const Recipe& proposed = proposal_.recipe;
        if (!proposal_.scansHoldTable) {
            listed.source.table = proposed.source.table;
            listed.source.joinedTables = proposed.source.joinedTables;
        }
        listed.source.path.clear();
        listed.target.covariates = proposed.target.covariates;
        chosen_ = listed;
    }
    edited_->edit(row, column, text);
    chosen_.source.scanList =
        listCopies_.emplace_back(draftFolder().parent_path() / "scan-lists" /
                                 utf8Path(QUuid::createUuid().toString(QUuid::Id128).toStdString()) /
                                 utf8Path(fileName(edited_->root) + " (edited).csv"));
    setProposal(proposal_);
    read();
}

void ImportSession::undoEdits() {
    start(unedited_);
}

CohortPtr ImportSession::takeCohort() {
    std::erase(listCopies_, chosen_.source.scanList);
    return trial_.cohort;
}

void ImportSession::start(const Recipe& recipe) {
    edited_.reset();
    chosen_ = recipe;
    setProposal({.recipe = recipe});
    read();
}

void ImportSession::choose(const std::string& option, const std::vector<std::string>& values) {
    Recipe changed = chosen_;
    try {
        recipeOption(option).clear(changed);
        for (const std::string& value : values) {
            recipeOption(option).set(changed, value);
        }
    } catch (const UsageError& error) {
        task_.cancel();
        setTrial({.failure = error.what()});
        return;
    }
    // A table that is added, to none or to those that are read, leaves the choices as they hold.
    const Texts tables = recipeOption("table").values(proposal_.recipe);
    const bool adds = option == "table" && values.size() > tables.size() &&
                      std::ranges::equal(tables, std::span(values).first(tables.size()));
    for (const std::string& dependent : adds ? Texts() : dependentOptions(option)) {
        recipeOption(dependent).clear(changed);
    }
    if (!changed.source.scanList.empty()) {
        changed.source.path.clear();
    }
    if (changed.source.scanList != chosen_.source.scanList) {
        edited_.reset();
    }
    chosen_ = changed;
    read();
}

void ImportSession::answer(const std::string& value) {
    chosen_ = withAnswer(chosen_, *trial_.question, value);
    read();
}

void ImportSession::preview(const std::string& value) {
    const Recipe answered = withAnswer(chosen_, *trial_.question, value);
    task_.start(
        [answered](const TaskJob& job) {
            ImportPreview preview;
            try {
                preview.proposal = proposeOpenChoices(answered, job);
                preview.trial = tryImport(preview.proposal.recipe, job);
            } catch (const Error& error) {
                preview.trial.failure = error.what();  // The question stays open, for another answer.
            }
            return preview;
        },
        [this](const ImportPreview& preview) { emit previewed(preview); });
}

void ImportSession::read() {
    if (!chosen_.source.path.empty() || !chosen_.source.scanList.empty()) {
        task_.start(
            [this, chosen = chosen_, edited = edited_](const TaskJob& job) {
                if (const std::filesystem::path& list = chosen.source.scanList; edited) {
                    makePrivateFolder(list.parent_path());
                    writeFile(list, edited->text(list));
                }
                const ImportProposal proposal = proposeOpenChoices(chosen, job);
                job.post([this, proposal] { setProposal(proposal); });
                return tryImport(proposal.recipe, job);
            },
            [this](ImportTrial trial) { setTrial(std::move(trial)); });
    }
    setTrial({});
}

void ImportSession::saveScanList(const std::filesystem::path& file) {
    task_.start(
        [file, recipe = proposal_.recipe](const TaskJob& job) {
            writeScanList(recipe, file, true, job);
            return file;
        },
        [this](const std::filesystem::path&) { read(); });
}

void ImportSession::setProposal(ImportProposal proposal) {
    proposal_ = std::move(proposal);
    if (edited_) {
        proposal_.scans = *edited_;
    }
    emit proposalChanged();
}

void ImportSession::setTrial(ImportTrial trial) {
    trial_ = std::move(trial);
    emit trialChanged();
}

}  // namespace cohortex
