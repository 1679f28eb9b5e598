#include "ui/pages/person/newcomers_card.h"

#include "engine/analysis/prediction/assessment_text.h"
#include "engine/cohort/demo.h"
#include "ui/pages/person/particulars_dialog.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/question_dialog.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

constexpr int kMaxShownNotes = 2;

/// People drawn afresh from the demo's population.
Cohort simulatedNewcomers() {
    constexpr std::uint64_t kUnusedSeed = 0x6e657770656f706c;
    Cohort cohort = demoCohort({.subjects = 8, .seed = kUnusedSeed});
    for (int number = 0; Subject & subject : cohort.subjects) {
        subject.id = fmt::format("new-{}-{}", cohort.groups[subject.group], ++number);
    }
    cohort.notes = {{"These people are simulated; each name tells the true group"}};
    return cohort;
}

std::map<NewcomerPtr, AssessedPtr> assessKept(const AssessorCache& assessors, const Newcomers& kept, const Job& job) {
    std::map<std::pair<SavedModelPtr, bool>, Newcomers> alike;
    for (const NewcomerPtr& one : kept) {
        alike[{one->model, one->sameScanner}].push_back(one);
    }
    std::map<NewcomerPtr, AssessedPtr> assessed;
    for (const auto& [how, some] : alike) {
        for (int index = 0; const AssessedPtr& one :
                            assessors.assess(how.first, convertAll(some, &Newcomer::subject), how.second, job)) {
            assessed[some[index++]] = one;
        }
    }
    return assessed;
}

}  // namespace

NewcomersCard::NewcomersCard(Workspace& workspace)
    : Card(tr("Or new scans")), workspace_(workspace),
      task_(workspace.jobs(), tr("Scoring"), BackgroundTask::Scope::Window),
      reopening_(workspace.jobs(), {}, BackgroundTask::Scope::Window),
      simulate_(plainButton(tr("Try simulated people"), "simulateScans")),
      scans_(new TextTable(tr("New scans"), "newScans", {tr("Scan"), tr("Result")}, {0})), edits_(new QWidget),
      notes_(plainLabel({}, TextStyle::Muted, "scanNotes")) {
    const auto button = [this](const QString& text, const QString& name, const std::function<void()>& action) {
        QPushButton* made = plainButton(text, name);
        connect(made, &QPushButton::clicked, this, action);
        return made;
    };
    QPushButton* table = button(tr("Table…"), "chooseScanTable", [this] { chooseTable(); });
    table->setToolTip(plainToolTip(tr("A subject table with the new scans' ages, sexes, motion and sites.")));
    auto* sources = new QHBoxLayout;
    sources->addWidget(button(tr("Files…"), "chooseScans", [this] { chooseScans(false); }));
    sources->addWidget(button(tr("Folder…"), "chooseScanFolder", [this] { chooseScans(true); }));
    sources->addWidget(table);
    auto* edits = new QHBoxLayout(edits_);
    edits->setContentsMargins({});
    edits->addWidget(button(tr("Age, sex, site…"), "editParticulars", [this] { editParticulars(); }));
    edits->addWidget(button(tr("Remove"), "removeNewcomer", [this] { remove(); }));
    body()->addLayout(sources);
    body()->addWidget(simulate_);
    body()->addWidget(withSearch(scans_), 1);
    body()->addWidget(edits_);
    body()->addWidget(notes_);

    connect(simulate_, &QPushButton::clicked, this, &NewcomersCard::scoreSimulated);
    connect(scans_, &QTableWidget::currentCellChanged, this, &NewcomersCard::choose);
    connect(&task_, &BackgroundTask::failed, this,
            [this](QString message) { emit refused(message.replace("(--table)", tr("(Table…)"))); });
    connect(&workspace, &Workspace::modelAdded, this, &NewcomersCard::followModel);
    connect(&workspace, &Workspace::modelRemoved, this, &NewcomersCard::reopen);
    connect(&workspace, &Workspace::opened, this, &NewcomersCard::reopen);
    reopen();
}

void NewcomersCard::followModel() {
    const auto& models = workspace_.work().models;
    task_.cancel();
    paths_.clear();
    table_.clear();
    notes_->hide();
    setEnabled(!models.empty());
    simulate_->setVisible(!models.empty() && models.back()->predictor.simulated &&
                          !models.back()->predictor.atlas->name.empty());
}

void NewcomersCard::reopen() {
    followModel();
    reopening_.cancel();
    assessors_ = {};
    assessed_.clear();
    list(-1);
    if (const Newcomers& kept = workspace_.work().newcomers; !kept.empty()) {
        reopening_.start([assessors = assessors_, kept](const Job& job) { return assessKept(assessors, kept, job); },
                         [this](std::map<NewcomerPtr, AssessedPtr> assessed) {
                             assessed_.merge(assessed);
                             list(std::max(scans_->currentRow(), 0));
                         });
    }
}

void NewcomersCard::chooseScans(bool folder) {
    auto* dialog = makeFileDialog(*this, tr("Choose new scans"), FolderOf::Data);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) { scoreFiles(paths); });
    dialog->open();
}

void NewcomersCard::chooseTable() {
    choosePath(*this, tr("The new scans' subject table"), QFileDialog::ExistingFile, {}, [this](const QString& path) {
        table_ = chosenPath(path);
        if (!paths_.isEmpty()) {
            scoreFiles(paths_);
        }
    });
}

NewcomersCard::Scored NewcomersCard::scoreScans(const AssessorCache& assessors, const SavedModelPtr& model,
                                                const Cohort& scans, bool sameScanner, const Job& job) {
    Scored scored{newcomersOf(scans, model, sameScanner), assessors.assess(model, scans.subjects, sameScanner, job)};
    for (const Exclusion& one : scans.excluded) {
        scored.notes.append(tr("%1 was not scored: %2").arg(qText(one.name), qText(one.reason.phrase())));
    }
    std::ranges::transform(convertAll(scans.notes, &Note::sentence), std::back_inserter(scored.notes), qText);
    return scored;
}

void NewcomersCard::scoreFiles(const QStringList& paths, Recipe recipe) {
    paths_ = paths;
    recipe.source.table = table_;
    std::vector<std::filesystem::path> files(paths.size());
    std::ranges::transform(paths, files.begin(), chosenPath);
    task_.start(
        [assessors = assessors_, model = workspace_.work().models.back(), files, recipe,
         kept = workspace_.work().newcomers](const Job& job) -> Scored {
            try {
                Cohort scans = readScansFor(*model, files, recipe, Labels::Ignored, job);
                nameApart(scans, kept);
                return scoreScans(assessors, model, scans, false, job);
            } catch (const Ambiguity& ambiguity) {
                return {.question = ambiguity};
            }
        },
        [this, paths, recipe](const Scored& scored) {
            if (!scored.question) {
                keep(scored);
                return;
            }
            askQuestion(*this, *scored.question,
                        [this, option = scored.question->option, paths, recipe](const std::string& value) {
                            Recipe answered = recipe;
                            recipeOption(option).set(answered, value);
                            scoreFiles(paths, answered);
                        });
        });
}

void NewcomersCard::scoreSimulated() {
    task_.start([assessors = assessors_, model = workspace_.work().models.back()](
                    const Job& job) { return scoreScans(assessors, model, simulatedNewcomers(), false, job); },
                [this](const Scored& scored) { keep(scored); });
}

void NewcomersCard::keep(const Scored& scored) {
    for (std::size_t index = 0; index < scored.newcomers.size(); ++index) {
        assessed_[scored.newcomers[index]] = scored.assessed[index];
    }
    workspace_.setNewcomers(withNewcomers(workspace_.work().newcomers, scored.newcomers));
    notes_->setText(scored.notes.mid(0, kMaxShownNotes).join('\n') +
                    (scored.notes.size() > kMaxShownNotes ? " …" : ""));
    notes_->setToolTip(plainToolTip(scored.notes.join('\n')));
    notes_->setVisible(!scored.notes.empty());
    list(static_cast<int>(workspace_.work().newcomers.size() - scored.newcomers.size()));
}

void NewcomersCard::editParticulars() {
    const NewcomerPtr chosen = workspace_.work().newcomers.at(scans_->currentRow());
    askParticulars(*this, chosen->subject, chosen->model->predictor, [this, chosen](const Covariates& covariates) {
        Cohort one = chosen->model->predictor.averageBrain();
        one.subjects = {chosen->subject};
        one.subjects.front().observation.covariates = covariates;
        task_.start([assessors = assessors_, chosen, one](
                        const Job& job) { return scoreScans(assessors, chosen->model, one, chosen->sameScanner, job); },
                    [this](const Scored& scored) { keep(scored); });
    });
}

void NewcomersCard::takeAsSameScanner() {
    const SavedModelPtr model = workspace_.work().newcomers.at(scans_->currentRow())->model;
    Cohort scans = model->predictor.members();
    scans.subjects.clear();
    for (const NewcomerPtr& one : workspace_.work().newcomers) {
        if (one->model == model && assessed_.contains(one) &&
            assessed_.at(one)->person.standing.basis == Basis::UnknownScanner) {
            scans.subjects.push_back(one->subject);
        }
    }
    task_.start([assessors = assessors_, model,
                 scans](const Job& job) { return scoreScans(assessors, model, scans, true, job); },
                [this](const Scored& scored) { keep(scored); });
}

void NewcomersCard::remove() {
    const int row = scans_->currentRow();
    Newcomers kept = workspace_.work().newcomers;
    kept.erase(kept.begin() + row);
    workspace_.setNewcomers(kept);
    list(std::min(row, static_cast<int>(kept.size()) - 1));
    if (kept.empty()) {
        emit personChosen(nullptr);
    }
}

void NewcomersCard::list(int chosenRow) {
    const auto& models = workspace_.work().models;
    std::map<NewcomerPtr, AssessedPtr> listed;
    QList<QStringList> rows;
    for (const NewcomerPtr& one : workspace_.work().newcomers) {
        const AssessedPtr assessed = assessed_.contains(one) ? listed[one] = assessed_.at(one) : nullptr;
        const QString result = !assessed ? "…"
                               : assessed->person.unusual.empty()
                                   ? qText(resultText(assessed->predictor(), assessed->person.standing))
                                   : tr("Unusual scan");
        rows.append(
            {qText(one->subject.id), one->model == models.back() ? result : tr("%1 (earlier model)").arg(result)});
    }
    assessed_ = std::move(listed);
    scans_->setRows(rows);
    scans_->followRow(chosenRow);
    choose(chosenRow);
}

void NewcomersCard::choose(int row) {
    const Newcomers& kept = workspace_.work().newcomers;
    const bool chosen = row >= 0 && row < std::ssize(kept);
    edits_->setVisible(chosen);
    if (chosen && assessed_.contains(kept[row])) {
        emit personChosen(assessed_.at(kept[row]));
    }
}

void NewcomersCard::deselect() {
    list(-1);
}

std::vector<Assessment> NewcomersCard::assessedBy(const PreparedModel& prepared) const {
    std::vector<Assessment> people;
    for (const NewcomerPtr& one : workspace_.work().newcomers) {
        if (assessed_.contains(one) && assessed_.at(one)->prepared.get() == &prepared) {
            people.push_back(assessed_.at(one)->person);
        }
    }
    return people;
}

}  // namespace cohortex
