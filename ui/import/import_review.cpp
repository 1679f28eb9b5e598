#include "ui/import/import_review.h"

#include "ui/import/column_roles.h"
#include "ui/import/import_session.h"
#include "ui/import/option_form.h"
#include "ui/import/path_pointer.h"
#include "ui/import/text_rows.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/plot.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTextCursor>
#include <algorithm>
#include <limits>

namespace cohortex {
namespace {

QTableView* makeTextTable(const QString& label, const QString& name) {
    auto* table = new QTableView;
    table->setModel(new TextRows(table));
    styleTable(*table, label, name);
    return table;
}

void appendPassage(QPlainTextEdit& account, const QString& heading, const std::vector<std::string>& paragraphs) {
    if (paragraphs.empty()) {
        return;
    }
    QTextCursor cursor(account.document());
    cursor.movePosition(QTextCursor::End);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    cursor.insertText(heading + "\n", bold);
    for (const std::string& paragraph : paragraphs) {
        cursor.insertText(withFieldTitles(qText(paragraph)) + "\n\n", QTextCharFormat());
    }
}

}  // namespace

ImportReview::ImportReview(ImportSession& session)
    : session_(session), account_(new QPlainTextEdit), matrix_(new Plot("importMatrix")),
      matchRule_(plainLabel({}, TextStyle::Body, "importMatchRule")),
      matches_(makeTextTable(tr("Who is who"), "importMatches")), matching_(new QWidget),
      excluded_(makeTextTable(tr("Left out"), "importExcluded")),
      flagged_(makeTextTable(tr("Flagged"), "importFlagged")) {
    setObjectName("importReview");
    account_->setObjectName("importAccount");
    account_->setAccessibleName(tr("What was decided, dropped or repaired"));
    account_->setReadOnly(true);
    account_->setFrameShape(QFrame::NoFrame);
    matrix_->setPlaceholder(tr("The first scan's matrix will show here."));

    auto* overview = new QWidget;
    auto* halves = new QHBoxLayout(overview);
    halves->addWidget(account_, 1);
    halves->addWidget(matrix_, 1);
    addTab(overview, tr("Overview"));
    matches_->setSelectionBehavior(QAbstractItemView::SelectItems);
    matches_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                              QAbstractItemView::AnyKeyPressed);
    matches_->setTextElideMode(Qt::ElideMiddle);
    matches_->horizontalHeader()->setMaximumSectionSize(fontMetrics().height() * 18);
    auto* column = new QVBoxLayout(matching_);
    QPushButton* undo = plainButton(tr("Undo the edits"), "importUndoEdits");
    connect(undo, &QPushButton::clicked, &session, &ImportSession::undoEdits);
    connect(&session, &ImportSession::proposalChanged, undo, [this, undo] { undo->setVisible(session_.hasEdits()); });
    QPushButton* save = plainButton(tr("Save the scan list…"), "importSaveList");
    save->setToolTip(
        plainToolTip(tr("To keep it, or to correct it in a spreadsheet and choose it in place of the folder.")));
    connect(save, &QPushButton::clicked, this, [this] {
        QFileDialog* dialog = makeFileDialog(*this, tr("Save the scan list"), FolderOf::Data,
                                             [this](const QString& file) { session_.saveScanList(chosenPath(file)); });
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix("csv");
        dialog->selectFile("scans.csv");
        dialog->open();
    });
    auto* heading = new QHBoxLayout;
    heading->addWidget(matchRule_, 1);
    heading->addWidget(undo, 0, Qt::AlignTop);
    heading->addWidget(save, 0, Qt::AlignTop);
    column->addWidget(new PathPointer(session));
    column->addLayout(heading);
    column->addWidget(withSearch(matches_), 1);
    addTab(matching_, matches_->accessibleName());
    addTab(makeColumnRoles(session), tr("Columns"));
    addTab(withSearch(excluded_), excluded_->accessibleName());
    addTab(withSearch(flagged_), flagged_->accessibleName());

    connect(&session, &ImportSession::proposalChanged, this, [this] { showProposal(session_.proposal()); });
    connect(&session, &ImportSession::trialChanged, this, [this] {
        showTrial(session_.trial());
        if (const auto& question = session_.trial().question; question && question->option == "pattern") {
            showScanList();
        }
    });
    connect(&session, &ImportSession::previewed, this, [this](const ImportPreview& preview) {
        showProposal(preview.proposal);
        static_cast<TextRows*>(matches_->model())->onEdit = nullptr;
        showTrial(preview.trial);
    });
}

void ImportReview::showScanList() {
    setCurrentWidget(matching_);
}

void ImportReview::showProposal(const ImportProposal& proposal) {
    const auto shown = [](const Texts& cells) {
        QStringList texts;
        std::ranges::transform(cells, std::back_inserter(texts), [](const std::string& cell) { return qText(cell); });
        return texts;
    };
    QList<QStringList> rows;
    int scans = 0;
    int matched = 0;
    for (const Texts& row : proposal.scans.rows) {
        rows.append(shown(row));
        scans += row[ScanTable::File].empty() ? 0 : 1;
        matched += row[ScanTable::File].empty() || row[ScanTable::Person].empty() ? 0 : 1;
    }
    const QString title =
        rows.isEmpty() ? matches_->accessibleName() : tr("Who is who (%1 of %2)").arg(matched).arg(scans);
    fill(matches_, title, shown(proposal.scans.columns), rows);
    auto& onEdit = static_cast<TextRows*>(matches_->model())->onEdit;
    onEdit = nullptr;
    QString advice;
    // An edit would fix the list as it stands, with whatever an open question keeps apart pooled.
    if (!rows.isEmpty() && !proposal.fieldsAreOpen) {
        onEdit = [this](int row, int column, const QString& text) {
            session_.editScan(row, column, text.toStdString());
        };
        advice = tr(" Double-click a cell to change it. A row without a file or a person is left out.");
    }
    matchRule_->setText((qText(proposal.matchRule) + advice).trimmed());
    showMatrix(proposal.matrix, nullptr);
}

void ImportReview::showTrial(const ImportTrial& trial) {
    const auto& [cohort, quality, question, failure] = trial;
    QList<QStringList> excluded;
    QList<QStringList> flagged;
    account_->clear();
    if (cohort) {
        std::vector<std::string> warnings(quality.confounds.size());
        std::ranges::transform(quality.confounds, warnings.begin(), &Confound::warning);
        std::vector<std::string> notes;
        for (const Note& note : cohort->notes) {
            (note.kind == NoteKind::Warning ? warnings : notes).push_back(note.sentence());
        }
        appendPassage(*account_, tr("Warnings"), warnings);
        appendPassage(*account_, tr("Decided, dropped or repaired"), notes);
        account_->moveCursor(QTextCursor::Start);
        for (const Exclusion& one : cohort->excluded) {
            excluded.append({qText(one.name), qText(one.reason.phrase())});
        }
        for (int index = 0; index < cohort->size(); ++index) {
            if (const auto& flags = quality.subjects[index].flags; !flags.empty()) {
                flagged.append({qText(cohort->subjects[index].id), qText(fmt::format("{}", fmt::join(flags, "; ")))});
            }
        }
        showMatrix(cohort->subjects.front().connectivity(), cohort.get());
    }
    const auto counted = [&](const QTableView* table, qsizetype count) {
        return table->accessibleName() + (trial.cohort ? QString(" (%1)").arg(count) : QString());
    };
    fill(excluded_, counted(excluded_, excluded.size()), {tr("Scan or subject"), tr("Reason")}, excluded);
    fill(flagged_, counted(flagged_, flagged.size()), {tr("Subject"), tr("Kept, but worth a look")}, flagged);
}

void ImportReview::showMatrix(Matrix values, const Cohort* cohort) {
    if (values.size() == 0) {
        matrix_->setFigure({});
        return;
    }
    values.diagonal().setConstant(std::numeric_limits<float>::quiet_NaN());
    FigureAxis regions{tr("Region")};
    HeatMap map{.values = values, .label = tr("Connectivity"), .centre = 0};
    if (cohort) {
        for (const Region& region : cohort->atlas->regions) {
            regions.hoverNames.append(qText(region.name));
        }
        map.label = cohort->correlations ? tr("Correlation") : map.label;
    }
    while (regions.hoverNames.size() < values.rows()) {
        regions.hoverNames.append(tr("Region %1").arg(regions.hoverNames.size() + 1));
    }
    matrix_->setFigure({.title = cohort ? qText(cohort->subjects.front().id) : tr("First scan"),
                        .x = regions,
                        .y = regions,
                        .heatMap = map,
                        .simulated = cohort && cohort->simulated,
                        .square = true});
}

void ImportReview::fill(QTableView* table, const QString& title, const QStringList& columns, QList<QStringList> rows) {
    static_cast<TextRows*>(table->model())->setRows(columns, std::move(rows));
    table->resizeColumnsToContents();
    for (int tab = 0; tab < count(); ++tab) {
        if (widget(tab)->isAncestorOf(table)) {
            setTabText(tab, title);
        }
    }
}

}  // namespace cohortex
