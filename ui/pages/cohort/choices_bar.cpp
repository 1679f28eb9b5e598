#include "ui/pages/cohort/choices_bar.h"

#include "engine/cohort/scores.h"
#include "engine/core/text.h"
#include "ui/figures/fitted_name.h"
#include "ui/pages/cohort/cohort_panel.h"
#include "ui/pages/cohort/columns_dialog.h"
#include "ui/pages/cohort/filter_dialog.h"
#include "ui/pages/cohort/new_column_dialog.h"
#include "ui/pages/cohort/score_groups_panel.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/compact_spin_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace cohortex {

namespace {

/// In the order of the box's items.
enum class Reading { Groups, Score, Cut };

/// The choice of visits and measures is made elsewhere, and stays.
Selection withEverybody(const Selection& selection) {
    return {.visits = selection.visits, .measures = selection.measures};
}

}  // namespace

ChoicesBar::ChoicesBar(CohortEditor& editor)
    : editor_(editor), source_(editor), label_(new SearchBox(tr("Compare by"), "labelColumn")),
      reading_(choiceBox(tr("Read the column as"), "labelReading",
                         {tr("as groups"), tr("as a score"), tr("cut in two at")})),
      cut_(new CompactSpinBox), positiveTitle_(new QLabel(tr("Patient group"))),
      positive_(choiceBox(tr("Patient group"), "positiveGroup")), filters_(new QHBoxLayout),
      addFilter_(plainButton(tr("Add a filter…"), "addFilter")),
      everyone_(plainButton(tr("Include everyone"), "includeEveryone")) {
    label_->setToolTip(tr("The column of the subject table that holds the diagnosis, the class or the score"));
    label_->setMinimumContentsLength(14);
    positive_->setToolTip(tr("The group that a high score and the sensitivity refer to, usually the patients"));
    addFilter_->setToolTip(tr("Keep only some subjects, such as one site or a range of ages"));
    QPushButton* columns = plainButton(tr("Columns…"), "showColumns");
    columns->setToolTip(tr("See and change what each column is taken for"));
    QPushButton* next = primaryButton(tr("Next: Findings"), "goToFindings");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    cut_->setObjectName("labelCut");
    cut_->setAccessibleName(tr("The least score of the upper group"));
    cut_->setRange(-1e9, 1e9);
    cut_->setKeyboardTracking(false);
    cut_->setFixedWidth(5 * fontMetrics().height());
    for (QWidget* part : std::initializer_list<QWidget*>{new QLabel(label_->accessibleName()), label_, reading_, cut_,
                                                         positiveTitle_, positive_}) {
        row->addWidget(part);
    }
    row->addSpacing(10);
    row->addWidget(columns);
    row->addWidget(makeNewColumnButton());
    row->addWidget(addFilter_);
    row->addLayout(filters_);
    row->addWidget(everyone_);
    row->addStretch(1);
    row->addWidget(next);
    // Many filters squeeze the row, and do not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    connect(label_, &QComboBox::activated, this,
            [this](int index) { chooseColumn(label_->itemText(index).toStdString()); });
    connect(reading_, &QComboBox::activated, this, &ChoicesBar::chooseReading);
    connect(cut_, &QDoubleSpinBox::valueChanged, this, &ChoicesBar::chooseReading);
    connect(positive_, &QComboBox::textActivated, this, [this](const QString& group) {
        editor_.change([&](Choices& choices) { choices.target.positive = group.toStdString(); });
    });
    connect(columns, &QPushButton::clicked, this, [this] { (new ColumnsDialog(editor_, source_, this))->open(); });
    connect(addFilter_, &QPushButton::clicked, this, &ChoicesBar::askForFilter);
    connect(everyone_, &QPushButton::clicked, this,
            [this] { editor_.change([](Choices& choices) { choices.selection = withEverybody(choices.selection); }); });
    connect(next, &QPushButton::clicked, this, [this] { emit editor_.workspace().pageRequested("findings"); });
    connect(&editor, &CohortEditor::choicesChanged, this, &ChoicesBar::showChoices, Qt::QueuedConnection);
}

QPushButton* ChoicesBar::makeNewColumnButton() {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const char* name, const std::function<void()>& slot) {
        QAction* action = menu->addAction(text, this, slot);
        action->setObjectName(name);
        return action;
    };
    const auto byRule = [this](ColumnRule::Kind kind) {
        return [this, kind] { (new NewColumnDialog(editor_, kind, this))->open(); };
    };
    const QList<QAction*> fromColumns{
        add(tr("Merge or rename groups…"), "renameGroups", byRule(ColumnRule::Kind::Rename)),
        add(tr("Cut a score into groups…"), "cutScore", byRule(ColumnRule::Kind::Cut)),
        add(tr("Subtract two columns…"), "subtractColumns", byRule(ColumnRule::Kind::Subtract)),
        add(tr("Divide two columns…"), "divideColumns", byRule(ColumnRule::Kind::Divide)),
        add(tr("Groups from several scores…"), "groupByScores", [this] { askForScoreGroups(); })};
    menu->addSeparator();
    QAction* join = add(tr("Join another table…"), "joinTable", [this] { askForTable(); });
    connect(menu, &QMenu::aboutToShow, this, [this, fromColumns, join] {
        for (QAction* action : fromColumns) {
            action->setEnabled(!editor_.workspace().cohort()->columns.empty());
        }
        join->setEnabled(source_.hasFiles());
    });
    QPushButton* button = plainButton(tr("New column"), "newColumn");
    button->setMenu(menu);
    return button;
}

void ChoicesBar::askForScoreGroups() {
    auto* dialog = new QDialog(this);
    dialog->setObjectName("scoreGroupsDialog");
    dialog->setWindowTitle(tr("Groups from several scores"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(620, 600);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(new ScoreGroupsPanel(editor_), 1);
    column->addWidget(buttons);
    // Enter in the number of groups only confirms that number.
    for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(&editor_.workspace(), &Workspace::opened, dialog, &QDialog::reject);
    dialog->show();
}

void ChoicesBar::askForTable() {
    choosePath(*this, tr("Choose a table with a column of the same IDs"), QFileDialog::ExistingFile, {},
               [this](const QString& path) {
                   source_.change([&](Source& source) {
                       (source.table.empty() ? source.table : source.joinedTables.emplace_back()) = chosenPath(path);
                   });
               });
}

void ChoicesBar::chooseColumn(const std::string& column) {
    editor_.change([&](Choices& choices) {
        if (editor_.workspace().cohort()->labelColumn != column) {
            const Cohort& imported = *editor_.workspace().work().imported;
            replaceTarget(choices, imported.labelColumn == column
                                       ? imported.recipe.target
                                       : TargetChoice{.labelColumn = column, .kind = LabelKind::WhicheverFits});
        }
    });
}

void ChoicesBar::chooseReading() {
    const auto reading = static_cast<Reading>(reading_->currentIndex());
    editor_.change([&](Choices& choices) {
        replaceTarget(choices,
                      {.labelColumn = choices.target.labelColumn,
                       .kind = reading == Reading::Groups ? LabelKind::Groups : LabelKind::Score,
                       .cut = reading == Reading::Cut ? std::optional(Threshold{cut_->value()}) : std::nullopt});
    });
}

void ChoicesBar::showReading(const Cohort& analysed) {
    const TargetChoice& target = analysed.recipe.target;
    const Reading reading = target.cut ? Reading::Cut : target.hasContinuousTarget() ? Reading::Score : Reading::Groups;
    reading_->setCurrentIndex(static_cast<int>(reading));
    reading_->setVisible(target.takesLabels() && (reading != Reading::Groups ||
                                                  (analysed.groupCount() > 2 && parseNumber(analysed.groups.front()))));
    if (reading != Reading::Groups) {
        const QSignalBlocker blocker(cut_);
        cut_->setValue(target.cut ? target.cut->value : halfwayScore(targetScores(analysed)));
    }
    cut_->setVisible(reading == Reading::Cut);
    positiveTitle_->setVisible(reading != Reading::Score);
    positive_->setVisible(reading != Reading::Score);
}

void ChoicesBar::askForFilter() {
    auto* dialog = new FilterDialog(editor_.workspace().work().subset.grouped, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        editor_.change([&](Choices& choices) { choices.selection.where.push_back(*dialog->condition()); });
    });
    connect(&editor_.workspace(), &Workspace::opened, dialog, &QDialog::reject);
    dialog->open();
}

void ChoicesBar::showChoices() {
    const Work& work = editor_.workspace().work();
    if (!work.subset.grouped) {
        return;
    }
    const Choices choices = editor_.choices();
    const QString label =
        qText(choices.target.takesLabels() ? choices.target.labelColumn : work.subset.grouped->labelColumn);
    QStringList columns{label, qText(work.imported->labelColumn)};
    for (const std::string& column : work.subset.grouped->columns) {
        if (!comesFromScans(*work.subset.grouped, column)) {
            columns.append(qText(column));
        }
    }
    columns.removeDuplicates();
    columns.removeAll(QString());
    label_->clear();
    label_->addItems(columns);
    label_->setCurrentIndex(columns.indexOf(label));

    const Cohort& analysed = *editor_.workspace().cohort();
    showReading(analysed);
    positive_->clear();
    for (const std::string& group : analysed.groups) {
        positive_->addItem(qText(group));
    }
    positive_->setCurrentIndex(analysed.positiveGroup);
    addFilter_->setEnabled(!analysed.columns.empty());
    showFilters(choices.selection);
}

void ChoicesBar::showFilters(const Selection& selection) {
    while (const std::unique_ptr<QLayoutItem> item{filters_->takeAt(0)}) {
        delete item->widget();
    }
    const auto addChip = [&](const QString& title, const std::function<void(Choices&)>& removal) {
        QString text = fittedName(fontMetrics(), title, 170);
        QPushButton* chip = plainButton(QStringLiteral("× ") + text.replace('&', "&&"), "removeFilter");
        chip->setProperty("kind", "chip");
        chip->setMinimumWidth(40);
        chip->setAccessibleName(tr("Remove the filter %1").arg(title));
        chip->setToolTip(plainToolTip(chip->accessibleName()));
        filters_->addWidget(chip);
        connect(chip, &QPushButton::clicked, this, [this, removal] { editor_.change(removal); });
    };
    for (const Condition& condition : selection.where) {
        addChip(qText(condition.text()),
                [condition](Choices& choices) { std::erase(choices.selection.where, condition); });
    }
    for (const std::string& name : selection.balance) {
        addChip(tr("Matched on %1").arg(qText(name)),
                [name](Choices& choices) { std::erase(choices.selection.balance, name); });
    }
    everyone_->setVisible(selection != withEverybody(selection));
}

}  // namespace cohortex
