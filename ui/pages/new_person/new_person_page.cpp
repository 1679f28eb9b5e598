#include "ui/pages/new_person/new_person_page.h"

#include "engine/cohort/demo.h"
#include "engine/store/models/brain_tables.h"
#include "ui/pages/new_person/assessment_view.h"
#include "ui/pages/new_person/model_panel.h"
#include "ui/pages/new_person/question_dialog.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/table_exports.h"
#include "ui/widgets/text_table.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedLayout>

namespace cohortex {
namespace {

constexpr int kMaxShownNotes = 4;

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

}  // namespace

NewPersonPage::NewPersonPage(Workspace& workspace)
    : task_(workspace.jobs(), tr("Scoring"), BackgroundTask::Scope::Window), models_(new ModelPanel(workspace)),
      view_(new AssessmentView(workspace)), empty_(new EmptyState("newPersonEmpty", {}, {})),
      refusal_(new Banner("scanRefusal")), stack_(new QStackedLayout) {
    setAcceptDrops(true);
    QVBoxLayout* side = nullptr;
    QScrollArea* panel = sidePanel(side);
    side->addWidget(models_);
    side->addWidget(makeScansCard(), 1);
    auto* notice = new Banner("newPersonNotice");
    notice->setMessage(kResearchUseNotice);
    stack_->addWidget(empty_);
    stack_->addWidget(view_);
    auto* main = new QVBoxLayout;
    main->addWidget(notice);
    main->addWidget(refusal_);
    main->addLayout(stack_, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(panel);
    row->addLayout(main, 1);
    addExports();

    connect(models_, &ModelPanel::modelChanged, this, [this] {
        task_.cancel();
        paths_.clear();
        table_.clear();
        setScored({});
    });
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) {
        setScored({});
        refusal_->setMessage(message, Tone::Danger);
    });
    setScored({});
}

QWidget* NewPersonPage::makeScansCard() {
    QPushButton* files = primaryButton(tr("Choose files…"), "chooseScans");
    QPushButton* folder = plainButton(tr("A folder…"), "chooseScanFolder");
    QPushButton* table = plainButton(tr("Their subject table…"), "chooseScanTable");
    table->setToolTip(plainToolTip(tr("Ages, sexes, sites and motion, for a model that adjusts for them.")));
    connect(table, &QPushButton::clicked, this, &NewPersonPage::chooseTable);
    simulate_ = plainButton(tr("Try simulated people"), "simulateScans");
    scans_ = new TextTable(tr("New scans"), "newScans", {tr("Scan"), tr("Probability"), tr("Check")}, {0});
    notes_ = plainLabel({}, TextStyle::Muted, "scanNotes");
    auto* buttons = new QGridLayout;
    buttons->addWidget(files, 0, 0);
    buttons->addWidget(folder, 0, 1);
    buttons->addWidget(table, 1, 0, 1, 2);
    buttons->addWidget(simulate_, 2, 0, 1, 2);
    auto* card = new Card(tr("2. New scans"));
    card->body()->addLayout(buttons);
    card->body()->addWidget(scans_, 1);
    card->body()->addWidget(notes_);

    connect(files, &QPushButton::clicked, this, [this] { chooseScans(false); });
    connect(folder, &QPushButton::clicked, this, [this] { chooseScans(true); });
    connect(simulate_, &QPushButton::clicked, this, &NewPersonPage::scoreSimulated);
    connect(scans_, &QTableWidget::currentCellChanged, this, &NewPersonPage::showAssessment);
    return scansCard_ = card;
}

void NewPersonPage::addExports() {
    const QList<TableExport> tables{{"scores", tr("Every scan's probabilities (CSV)…")},
                                    {"neighbours", tr("Every scan's similar subjects (CSV)…")},
                                    {"communities", tr("Every scan's communities (CSV)…")}};
    addTableExports(*view_->exportMenu(), tables, [this] {
        return [model = models_->model(), all = assessments_] { return assessmentTables(model->predictor, all); };
    });
}

void NewPersonPage::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile());
}

void NewPersonPage::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths.append(url.toLocalFile());
    }
    if (!models_->model() || paths.front().endsWith(kModelSuffix)) {
        models_->open(paths.front());
    } else {
        scoreFiles(paths);
    }
}

void NewPersonPage::chooseScans(bool folder) {
    auto* dialog = new QFileDialog(this, tr("Choose new scans"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) { scoreFiles(paths); });
    dialog->open();
}

void NewPersonPage::chooseTable() {
    choosePath(*this, tr("The new scans' subject table"), QFileDialog::ExistingFile, {}, [this](const QString& path) {
        table_ = chosenPath(path);
        if (!paths_.isEmpty()) {
            scoreFiles(paths_);
        }
    });
}

NewPersonPage::Scored NewPersonPage::scoreScans(const Predictor& predictor, const Cohort& scans, const Job& job) {
    Scored scored{assess(predictor, scans, job)};
    for (const Exclusion& one : scans.excluded) {
        scored.notes.append(tr("%1 was not scored: %2").arg(qText(one.name), qText(one.reason.phrase())));
    }
    std::ranges::transform(convertAll(scans.notes, &Note::sentence), std::back_inserter(scored.notes), qText);
    return scored;
}

void NewPersonPage::scoreFiles(const QStringList& paths, Recipe recipe) {
    paths_ = paths;
    recipe.source.table = table_;
    std::vector<std::filesystem::path> files(paths.size());
    std::ranges::transform(paths, files.begin(), chosenPath);
    task_.start(
        [model = models_->model(), files, recipe](const Job& job) -> Scored {
            try {
                return scoreScans(model->predictor, readScansFor(*model, files, recipe, job), job);
            } catch (const Ambiguity& ambiguity) {
                return {.question = ambiguity};
            }
        },
        [this, paths, recipe](Scored scored) {
            if (scored.question) {
                ask(*scored.question, paths, recipe);
            }
            setScored(std::move(scored));
        });
}

void NewPersonPage::scoreSimulated() {
    task_.start(
        [model = models_->model()](const Job& job) { return scoreScans(model->predictor, simulatedNewcomers(), job); },
        [this](Scored scored) { setScored(std::move(scored)); });
}

void NewPersonPage::ask(const Ambiguity& ambiguity, const QStringList& paths, const Recipe& recipe) {
    askQuestion(*this, ambiguity, [this, option = ambiguity.option, paths, recipe](const std::string& value) {
        Recipe answered = recipe;
        recipeOption(option).set(answered, value);
        scoreFiles(paths, answered);
    });
}

void NewPersonPage::setScored(Scored scored) {
    const SavedModelPtr& model = models_->model();
    assessments_ = std::move(scored.assessments);
    refusal_->setMessage({});
    scansCard_->setEnabled(model != nullptr);
    simulate_->setVisible(model && model->predictor.simulated && !model->predictor.atlas->name.empty());
    notes_->setText(scored.notes.mid(0, kMaxShownNotes).join('\n') +
                    (scored.notes.size() > kMaxShownNotes ? "\n…" : ""));
    notes_->setToolTip(plainToolTip(scored.notes.join('\n')));
    if (model) {
        empty_->setText(tr("Choose new scans"),
                        tr("Choose or drop files with the model's %1 regions, in any format that a "
                           "cohort can have.")
                            .arg(model->predictor.atlas->size()));
    } else {
        empty_->setText(tr("Start with a model"),
                        tr("Train one on the open cohort, or open a saved one, on the left."));
    }
    QList<QStringList> rows;
    for (const Assessment& one : assessments_) {
        rows.append({qText(one.id), resultText(model->predictor, one), one.standing()});
    }
    scans_->horizontalHeaderItem(1)->setText(model && model->predictor.predictsScore() ? tr("Predicted")
                                                                                       : tr("Probability"));
    scans_->setRows(rows);
    scans_->followRow(0);
    stack_->setCurrentIndex(assessments_.empty() ? 0 : 1);
    showAssessment(0);
}

void NewPersonPage::showAssessment(int row) {
    if (row >= 0 && row < assessments_.size()) {
        view_->setAssessment(models_->model()->predictor, assessments_[row]);
    }
}

}  // namespace cohortex
