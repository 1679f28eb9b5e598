#include "ui/pages/person/model_panel.h"

#include "engine/analysis/prediction/privacy.h"
#include "engine/cohort/visits.h"
#include "engine/store/models/model_file.h"
#include "ui/pages/person/validation_dialog.h"
#include "ui/project/project_dialogs.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/tick_button.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace cohortex {

ModelPanel::ModelPanel(Workspace& workspace)
    : Card(tr("The model")), workspace_(workspace), task_(workspace.jobs(), tr("Preparing the model")),
      summary_(plainLabel({}, TextStyle::Muted, "modelSummary")),
      train_(primaryButton(tr("Train on this cohort"), "trainModel")), save_(plainButton(tr("Save…"), "saveModel")),
      validate_(plainButton(tr("Test it on the open cohort…"), "validateModel")),
      remove_(plainButton(tr("Remove"), "removeModel")) {
    QPushButton* openButton = plainButton(tr("Open…"), "openModel");
    train_->setToolTip(plainToolTip(tr("Trains the Train page's first method, with its settings, on every included "
                                       "subject, and calibrates it on five held-out folds.")));
    auto* grid = new QGridLayout;
    grid->addWidget(train_, 0, 0, 1, 3);
    grid->addWidget(openButton, 1, 0);
    grid->addWidget(save_, 1, 1);
    grid->addWidget(remove_, 1, 2);
    grid->addWidget(validate_, 2, 0, 1, 3);
    validate_->setToolTip(plainToolTip(
        tr("For a model that was trained on another cohort. Whoever was in its training set is left out.")));
    connect(validate_, &QPushButton::clicked, this,
            [this] { (new ValidationDialog(workspace_, model_, this))->open(); });
    body()->addWidget(summary_);
    body()->addLayout(grid);

    connect(train_, &QPushButton::clicked, this, &ModelPanel::train);
    connect(openButton, &QPushButton::clicked, this, &ModelPanel::chooseFile);
    connect(save_, &QPushButton::clicked, this, &ModelPanel::askAndSave);
    connect(remove_, &QPushButton::clicked, this, &ModelPanel::askAndRemove);
    connect(&workspace, &Workspace::cohortChanged, this, &ModelPanel::refresh);
    connect(&workspace, &Workspace::modelAdded, this, &ModelPanel::refresh);
    connect(&workspace, &Workspace::modelRemoved, this, &ModelPanel::refresh);
    connect(&task_, &BackgroundTask::runningChanged, this, &ModelPanel::refresh);
    refresh();
}

void ModelPanel::open(const QString& path) {
    task_.start([file = chosenPath(path)](const Job&) { return readModelFile(file); },
                [this](SavedModel model) { adopt(std::move(model)); });
}

void ModelPanel::train() {
    task_.start([cohort = workspace_.cohort(), plan = workspace_.plan(), view = workspace_.work().communities](
                    const Job& job) { return trainModel(*cohort, plan, job, view.settings); },
                [this](SavedModel model) { adopt(std::move(model)); });
}

void ModelPanel::chooseFile() {
    QFileDialog* dialog =
        makeFileDialog(*this, tr("Open a model"), FolderOf::Work, [this](const QString& path) { open(path); });
    dialog->setNameFilter(tr("Models (*.%1);;All files (*)").arg(kModelSuffix));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void ModelPanel::askAndSave() {
    const Predictor& predictor = model_->predictor;
    const bool forced = comparesWithEachSubject(predictor.method, predictor.settings);
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Save the model"));
    dialog->setMinimumWidth(fontMetrics().height() * 30);
    auto* replace = new QCheckBox(tr("Replace the IDs by numbers"));
    replace->setObjectName("replaceIds");
    replace->setChecked(true);
    auto* keep = new QCheckBox(forced ? tr("Keep the connectomes, without which this method cannot score")
                                      : tr("Keep the connectomes, to find who is like a person"));
    keep->setObjectName("keepScans");
    keep->setChecked(forced);
    keep->setEnabled(!forced && predictor.keepsScans());
    auto* columns = new TickButton(tr("Columns to keep with them"), "keepColumns");
    columns->setItems(predictor.people ? predictor.people->columns : Texts(), {});
    QLabel* notice = plainLabel({}, TextStyle::Body, "modelNotice");
    notice->setMinimumHeight(4 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setObjectName("confirmSaveModel");
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{
             keep, replace, plainLabel(tr("Further columns to keep with them")), columns, notice, buttons}) {
        column->addWidget(part);
    }
    const auto sharing = [=] {
        return Sharing{keep->isChecked(), !replace->isChecked(), keep->isChecked() ? columns->ticked() : Texts()};
    };
    const auto explain = [=, model = model_] {
        replace->setEnabled(keep->isChecked());
        columns->setEnabled(keep->isChecked());
        notice->setText(qText(sharingText(model->predictor, sharing())));
    };
    connect(columns, &TickButton::edited, dialog, explain);
    connect(replace, &QCheckBox::toggled, dialog, explain);
    connect(keep, &QCheckBox::toggled, dialog, explain);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, sharing, model = model_] {
        saveAs(*this, "model", kModelSuffix, [model, chosen = sharing()] {
            return modelFileContents(modelRecord({sharedForm(model->predictor, chosen), model->reading}));
        });
    });
    explain();
    dialog->open();
}

void ModelPanel::askAndRemove() {
    confirmRemoval(*this, tr("Remove"),
                   tr("Remove this model from the project, with the people that it scored? This cannot be undone."),
                   [this, model = model_] { workspace_.removeModel(model); });
}

void ModelPanel::adopt(SavedModel model) {
    workspace_.addModel(std::make_shared<const SavedModel>(std::move(model)));
}

void ModelPanel::refresh() {
    const auto& models = workspace_.work().models;
    const SavedModelPtr newest = models.empty() ? nullptr : models.back();
    train_->setEnabled(workspace_.cohort() && !analysesChange(*workspace_.cohort()) && !task_.running());
    save_->setEnabled(newest != nullptr);
    remove_->setEnabled(newest != nullptr);
    validate_->setEnabled(newest && workspace_.cohort());
    summary_->setText(newest ? qText(newest->summary())
                             : tr("Train one on the open cohort, or open one that was saved."));
    if (std::exchange(model_, newest) != newest) {
        emit modelChanged();
    }
}

}  // namespace cohortex
