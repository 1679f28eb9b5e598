#include "ui/pages/person/validation_dialog.h"

#include "engine/cohort/recipe_options.h"
#include "engine/store/tables/study_tables.h"
#include "ui/figures/qt_text.h"
#include "ui/figures/score_figures.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/question_dialog.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/text_table.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>
#include <variant>

namespace cohortex {

ValidationDialog::ValidationDialog(Workspace& workspace, SavedModelPtr model, QWidget* parent)
    : QDialog(parent), workspace_(workspace), model_(std::move(model)),
      task_(workspace.jobs(), tr("Testing the model")), verdict_(new Banner("validationVerdict")),
      cautions_(new Banner("validationCautions")),
      metrics_(new TextTable(tr("How the model did"), "validationMetrics", {})), curve_(new Plot("validationRoc")),
      calibration_(new Plot("calibration")), sites_(new Plot("validationSites")),
      export_(plainButton(tr("Export results…"), "exportValidation")) {
    setObjectName("validationDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("The model on another cohort"));
    resize(1240, 660);
    metrics_->setFixedHeight(4 * fontMetrics().height());
    metrics_->setSelectionMode(QAbstractItemView::NoSelection);
    export_->setEnabled(false);
    QPushButton* done = primaryButton(tr("Close"), "closeValidation");
    auto* figures = new QHBoxLayout;
    for (Plot* plot : {curve_, calibration_, sites_}) {
        figures->addWidget(new Card({}, plot), 1);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(plainLabel(qText(model_->summary()), TextStyle::Muted), 1);
    buttons->addWidget(export_);
    buttons->addWidget(done);
    auto* column = new QVBoxLayout(this);
    column->addWidget(verdict_);
    column->addWidget(cautions_);
    column->addWidget(metrics_);
    column->addLayout(figures, 1);
    column->addLayout(buttons);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    connect(export_, &QPushButton::clicked, this, &ValidationDialog::exportFolder);
    connect(&workspace, &Workspace::cohortChanged, this, &QDialog::reject);
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { verdict_->setMessage(message, Tone::Danger); });
    validate();
}

void ValidationDialog::validate() {
    verdict_->setMessage(tr("Testing the model on the open cohort…"));
    task_.start(
        [model = model_, cohort = workspace_.cohort(), answers = answers_,
         scale = reading_.source.scale](const TaskJob& job) -> std::variant<Validation, Ambiguity> {
            try {
                return validatePredictor(model->predictor, conformedTo(*model, *cohort, scale, job), answers, job);
            } catch (const Ambiguity& ambiguity) {
                return ambiguity;
            }
        },
        [this](const std::variant<Validation, Ambiguity>& outcome) {
            const auto* question = std::get_if<Ambiguity>(&outcome);
            if (question == nullptr) {
                showValidation(std::get<Validation>(outcome));
                return;
            }
            verdict_->setMessage(qText(question->question), Tone::Warning);
            askQuestion(*this, *question, [this, option = question->option](const std::string& value) {
                if (option == kSameIdsQuestion) {
                    answers_.sameIdsAreOthers = true;
                } else if (option == kPositiveQuestion) {
                    answers_.positive = value;
                } else {
                    recipeOption(option).set(reading_, value);
                }
                validate();
            });
        });
}

void ValidationDialog::showValidation(const Validation& validation) {
    using enum Metric;
    const StudyResult& study = *validation.study;
    verdict_->setMessage(
        qText(fmt::format("{} {} {}", study.verdict, study.measuresVerdict, validation.remarks)).simplified());
    cautions_->setMessage(qText(fmt::format("{}", fmt::join(validationCautions(validation), " "))), Tone::Warning);
    metrics_->setTable(
        summaryTable(study).only(headlineKeys(*study.roster, {PartialR, Sensitivity, Specificity, Mae})).rounded(2),
        Uncertainty::Interval);
    Figure curve = mainFigure(study);
    curve.caption.clear();
    curve_->setFigure(std::move(curve));
    calibration_->setFigure(calibrationFigure(validation));
    sites_->setFigure(siteFigure(study, study.methods.front()));
    sites_->parentWidget()->setVisible(study.roster->siteCount() > 1);
    validation_ = validation;
    export_->setEnabled(true);
}

void ValidationDialog::exportFolder() {
    askSavePath(*this, "validation", {}, [this](const QString& path) {
        task_.start([path, model = model_, validation = *validation_](
                        const TaskJob&) { writeValidation(chosenPath(path), false, *model, validation, {}); },
                    [this, path] { emit workspace_.statusRaised(tr("The results are in %1").arg(path)); });
    });
}

}  // namespace cohortex
