#include "ui/import/import_assistant.h"

#include "engine/cohort/measure_options.h"
#include "engine/cohort/recipe_options.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "ui/import/import_review.h"
#include "ui/import/option_form.h"
#include "ui/import/task_progress.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

#include <QDropEvent>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <algorithm>

namespace cohortex {
namespace {

QString sizesText(const Cohort& cohort) {
    constexpr int mostGroupsListed = 6;
    QStringList groups;
    const std::vector<int> sizes = cohort.groupSizes();
    for (int group = 0; group < std::min(cohort.groupCount(), mostGroupsListed); ++group) {
        groups.append(QObject::tr("%1 in group %2").arg(sizes[group]).arg(qText(cohort.groups[group])));
    }
    if (cohort.groupCount() > mostGroupsListed) {
        groups.append(QObject::tr("and %1 more groups").arg(cohort.groupCount() - mostGroupsListed));
    }
    const QString measures =
        cohort.measures.empty() ? "" : QObject::tr(" in the first of %1 measures").arg(cohort.measures.size());
    return QObject::tr("%1 scans of %2 regions%3; %4")
        .arg(cohort.size())
        .arg(cohort.regionCount())
        .arg(measures)
        .arg(cohort.hasContinuousTarget() ? QObject::tr("the score is '%1'").arg(qText(cohort.labelColumn))
                                          : groups.join(", "));
}

QString previewText(const ImportTrial& trial) {
    if (trial.cohort) {
        return QObject::tr("This gives %1.").arg(sizesText(*trial.cohort));
    }
    return trial.question ? QObject::tr("Another question would follow. %1").arg(qText(trial.question->question))
                          : QObject::tr("That is not enough. %1").arg(withFieldTitles(qText(trial.failure)));
}

/// A choice's own word, such as "fisher-z", is the command line's. Other values are the user's files and columns.
QString answerText(const std::string& option, const Ambiguity::Choice& choice) {
    if (option == "for-measure") {
        const MeasureOption own = MeasureOption::parse(choice.value);
        return answerText(own.option, {own.value, choice.meaning});
    }
    const OptionKind kind = recipeOption(option).kind;
    QString meaning = qText(choice.meaning);
    if (option == "pattern") {
        return meaning;
    }
    if (kind == OptionKind::Choice || option == "visit-rows" || option == "where" ||
        (option == "variable" && choice.value.find(',') != std::string::npos)) {
        return meaning.replace(0, 1, meaning.left(1).toUpper());
    }
    return kind == OptionKind::File ? meaning : QString("%1: %2").arg(qText(choice.value), meaning);
}

Texts warningsOf(const Cohort& cohort) {
    const auto warnings =
        indicesWhere(std::ssize(cohort.notes), [&](int note) { return cohort.notes[note].kind == NoteKind::Warning; });
    return convertAll(itemsAt(cohort.notes, warnings), &Note::text);
}

QString readyText(const Cohort& cohort) {
    if (const Texts warnings = warningsOf(cohort); !warnings.empty()) {
        return QObject::tr("Read, but with a warning: %1. %2. Overview has the details.")
            .arg(sizesText(cohort), withFieldTitles(qText(warnings.front())));
    }
    QString text = QObject::tr("Ready to open: %1.").arg(sizesText(cohort));
    if (!cohort.hasContinuousTarget() &&
        std::ranges::all_of(cohort.groups, [](const std::string& group) { return parseNumber(group).has_value(); })) {
        text += QObject::tr(" Name the groups on the left, or figures and reports will show these codes.");
    }
    if (!cohort.atlas->hasPositions()) {
        text += QObject::tr(" To see the regions on a brain, choose their atlas or coordinates.");
    }
    return text;
}

}  // namespace

ImportAssistant::ImportAssistant(JobRunner& jobs, const Recipe& recipe, QWidget* parent)
    : QDialog(parent), session_(jobs), path_(plainLabel({}, TextStyle::Heading, "importPath")),
      status_(new Banner("importStatus")), mend_(status_->addButton({}, "importMend")),
      readAgain_(status_->addButton(tr("Read again"), "importAgain")),
      useAtlas_(status_->addButton({}, "importUseAtlas")), pages_(new QStackedWidget),
      question_(plainLabel({}, TextStyle::Heading, "importQuestion")), answers_(new QListWidget),
      questionCard_(makeQuestionCard()), open_(primaryButton(tr("Open cohort"), "importOpen")) {
    setObjectName("importAssistant");
    setWindowTitle(tr("Open a cohort"));
    setAcceptDrops(true);
    resize(QSize(1240, 720).boundedTo(screen()->availableSize() - QSize(40, 70)));

    auto* outcome = new QVBoxLayout;
    outcome->addWidget(status_);
    outcome->addWidget(questionCard_);
    auto* review = new ImportReview(session_);
    outcome->addWidget(review, 1);
    auto* halves = new QHBoxLayout;
    halves->addWidget(makeOptionForm(session_));
    halves->addLayout(outcome, 1);
    auto* form = new QWidget;
    auto* rows = new QVBoxLayout(form);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addLayout(makeSourceRow());
    rows->addLayout(halves, 1);
    pages_->addWidget(makeInvitation());
    pages_->addWidget(form);
    auto* column = new QVBoxLayout(this);
    column->addWidget(pages_, 1);
    column->addLayout(makeButtonRow());

    connect(mend_, &QPushButton::clicked, this, [this, review] {
        if (QWidget* field = faultyField()) {
            revealField(*field);
        } else if (session_.proposal().scans.rows.empty()) {
            chooseFolder();
        } else {
            review->showScanList();
        }
    });
    connect(useAtlas_, &QPushButton::clicked, this,
            [this] { session_.choose("atlas", {session_.proposal().namedAtlas}); });
    connect(readAgain_, &QPushButton::clicked, &session_, &ImportSession::read);
    connect(&session_, &ImportSession::trialChanged, this, &ImportAssistant::showStatus);
    connect(&session_, &ImportSession::trialChanged, this, &ImportAssistant::showQuestion);
    connect(&session_.task(), &BackgroundTask::cancelled, this, &ImportAssistant::showStatus);
    session_.start(recipe);
}

QWidget* ImportAssistant::makeInvitation() {
    auto* invitation = new EmptyState(
        "importInvitation", tr("Drop the folder of your study here"),
        tr("It needs a connectivity matrix or a time series for each scan, and usually a table that says who is in "
           "which group. Folders from CONN, XCP-D, DPABI, MRtrix3 and other tools open as they are.\n\n"
           "You will see what was found before it opens. Your files are only read, and stay on this computer."));
    invitation->addButton(tr("Choose a folder…"), "importFirstFolder", [this] { chooseFolder(); });
    invitation->addButton(tr("Choose one file…"), "importFirstFile", [this] { chooseFile(); });
    invitation->addButton(tr("Choose a scan list…"), "importFirstList", [this] { chooseList(); });
    return invitation;
}

QLayout* ImportAssistant::makeSourceRow() {
    QPushButton* folder = plainButton(tr("Choose a folder…"), "importChooseFolder");
    QPushButton* file = plainButton(tr("Choose one file…"), "importChooseFile");
    file->setToolTip(plainToolTip(tr("For a stack or a table of edges that holds the whole cohort.")));
    connect(folder, &QPushButton::clicked, this, &ImportAssistant::chooseFolder);
    connect(file, &QPushButton::clicked, this, &ImportAssistant::chooseFile);
    QPushButton* list = plainButton(tr("Choose a scan list…"), "importChooseList");
    list->setToolTip(plainToolTip(tr("A table with a row for each scan, which says whose it is.")));
    connect(list, &QPushButton::clicked, this, &ImportAssistant::chooseList);
    path_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout;
    row->addWidget(folder);
    row->addWidget(file);
    row->addWidget(list);
    row->addWidget(path_, 1);
    return row;
}

QWidget* ImportAssistant::makeQuestionCard() {
    answers_->setObjectName("importAnswers");
    answers_->setAccessibleName(tr("Answers"));
    QPushButton* confirm = primaryButton(tr("Use this answer"), "importAnswer");
    confirm->setEnabled(false);
    QLabel* outcome = plainLabel({}, TextStyle::Body, "importPreview");
    connect(&session_, &ImportSession::previewed, outcome,
            [outcome](const ImportPreview& preview) { outcome->setText(previewText(preview.trial)); });
    connect(answers_, &QListWidget::itemSelectionChanged, confirm, [this, confirm, outcome] {
        const auto selected = answers_->selectedItems();
        confirm->setEnabled(!selected.isEmpty());
        outcome->setText(selected.isEmpty() ? QString() : tr("Reading the files this way…"));
        if (!selected.isEmpty() && session_.trial().question) {
            session_.preview(selected.front()->data(Qt::UserRole).toString().toStdString());
        }
    });
    connect(confirm, &QPushButton::clicked, this, [this] {
        session_.answer(answers_->selectedItems().front()->data(Qt::UserRole).toString().toStdString());
    });
    auto* card = new Card;
    card->body()->addWidget(question_);
    card->body()->addWidget(answers_);
    auto* row = new QHBoxLayout;
    row->addWidget(confirm, 0, Qt::AlignTop);
    row->addWidget(outcome, 1);
    card->body()->addLayout(row);
    return card;
}

QLayout* ImportAssistant::makeButtonRow() {
    QPushButton* cancel = plainButton(tr("Cancel"), "importCancel");
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, [this] {
        const CohortPtr cohort = session_.takeCohort();
        accept();
        emit imported(cohort);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(makeTaskProgress(session_.task(), "import"), 2);
    row->addStretch(1);
    row->addWidget(cancel);
    row->addWidget(open_);
    return row;
}

void ImportAssistant::chooseFolder() {
    choosePath(*this, tr("The folder of scans"), QFileDialog::Directory, {},
               [this](const QString& path) { openPath(path); });
}

void ImportAssistant::chooseFile() {
    choosePath(*this, tr("The file that holds the cohort"), QFileDialog::ExistingFile, {},
               [this](const QString& path) { openPath(path); });
}

void ImportAssistant::chooseList() {
    choosePath(*this, tr("The scan list"), QFileDialog::ExistingFile, {},
               [this](const QString& path) { session_.start({.source = {.scanList = chosenPath(path)}}); });
}

void ImportAssistant::openPath(const QString& path) {
    session_.start({.source = {.path = chosenPath(path)}});
}

// Where nothing was found and nothing chosen, the folder is at fault.
QWidget* ImportAssistant::faultyField() const {
    const ImportProposal& proposal = session_.proposal();
    const bool bare = proposal.recipe == Recipe{.source = {.path = proposal.recipe.source.path}};
    return bare && proposal.fileSets.empty() ? nullptr
                                             : fieldAtFault(qText(session_.trial().failure), proposal.recipe, *this);
}

void ImportAssistant::showStatus() {
    const ImportTrial& trial = session_.trial();
    const Source& source = session_.proposal().recipe.source;
    const QString path = qText(utf8(source.path.empty() ? source.scanList : source.path));
    const bool reading = session_.task().running();
    if (trial.cohort) {
        status_->setMessage(readyText(*trial.cohort), warningsOf(*trial.cohort).empty() ? Tone::Good : Tone::Warning);
    } else if (trial.question) {
        status_->setMessage(tr("The files leave a question open, and a wrong guess would spoil the results. Select an "
                               "answer to preview it."),
                            Tone::Warning);
    } else if (!trial.failure.empty()) {
        status_->setMessage(withFieldTitles(qText(trial.failure)), Tone::Danger);
    } else {
        status_->setMessage(reading ? tr("Reading the files. You can change the choices meanwhile.") : tr("Stopped."));
    }
    const QWidget* field = faultyField();
    mend_->setText(field                                    ? tr("Set “%1”").arg(field->accessibleName())
                   : session_.proposal().scans.rows.empty() ? tr("Choose another folder…")
                                                            : tr("Edit the scan list"));
    mend_->setVisible(!trial.failure.empty());
    useAtlas_->setText(tr("Use %1").arg(qText(session_.proposal().namedAtlas)));
    useAtlas_->setVisible(trial.cohort && !session_.proposal().namedAtlas.empty());
    pages_->setCurrentIndex(path.isEmpty() ? 0 : 1);
    path_->setText(session_.hasEdits()
                       ? tr("%1, with an edited scan list").arg(qText(utf8(session_.proposal().scans.root)))
                       : path);
    readAgain_->setVisible(!reading && !trial.cohort && !trial.question);
    // Pressing the button ends the typing in a field, which reads the files again before the press is a click.
    const bool pressed = open_->hasFocus() && QGuiApplication::mouseButtons().testFlag(Qt::LeftButton);
    const bool wanted = std::exchange(opensWhenRead_, reading && !trial.cohort && (pressed || opensWhenRead_));
    open_->setEnabled(trial.cohort != nullptr);
    if (wanted && trial.cohort) {
        QMetaObject::invokeMethod(open_, &QPushButton::click, Qt::QueuedConnection);
    }
}

void ImportAssistant::showQuestion() {
    const int mostAnswersInView = session_.trial().question && session_.trial().question->option == "pattern" ? 3 : 6;
    const auto& question = session_.trial().question;
    questionCard_->setVisible(question.has_value());
    answers_->clear();
    if (!question) {
        return;
    }
    question_->setText(qText(question->question));
    for (const Ambiguity::Choice& choice : question->choices) {
        auto* item = new QListWidgetItem(answerText(question->option, choice), answers_);
        item->setData(Qt::UserRole, qText(choice.value));
    }
    answers_->setFixedHeight(answers_->sizeHintForRow(0) * std::min(answers_->count(), mostAnswersInView) + 8);
}

void ImportAssistant::done(int result) {
    QDialog::done(result);
    session_.task().cancel();
}

void ImportAssistant::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void ImportAssistant::dropEvent(QDropEvent* event) {
    openPath(event->mimeData()->urls().value(0).toLocalFile());
}

// Return ends the typing in a field, and must not also press a button.
void ImportAssistant::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QDialog::keyPressEvent(event);
    }
}

}  // namespace cohortex
