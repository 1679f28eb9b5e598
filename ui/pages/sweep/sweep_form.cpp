#include "ui/pages/sweep/sweep_form.h"

#include "engine/analysis/study/study_cost.h"
#include "engine/model/method.h"
#include "ui/pages/sweep/axis_picker.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace cohortex {
namespace {

struct SweepPreset {
    const char* name;
    QString title;
    QString details;
    std::vector<std::string> methods;
    std::vector<std::string> axes;
};

std::vector<SweepPreset> sweepPresets() {
    return {{"sweepOrderPreset",
             QObject::tr("How far should the filter reach?"),
             QObject::tr("K from 1 to 8, with the walks and without, as in Figure 5 of Ma et al."),
             {"hs-gcn", "s-gcn"},
             {"order=1:8"}},
            {"sweepLayersPreset",
             QObject::tr("Do more layers help?"),
             QObject::tr("2 to 6 layers, with the walks and without, as in Figure 6 of Ma et al."),
             {"hs-gcn", "s-gcn"},
             {"layers=2:6"}},
            {"sweepWalksPreset",
             QObject::tr("Do longer or wider walks matter?"),
             QObject::tr("Walk length by window, as in Figure 8 of Ma et al."),
             {"hs-gcn"},
             {"walk-length=30:100:10", "window=1:10"}}};
}

void requireHeeded(const StudyPlan& plan) {
    for (const SweepAxis& axis : plan.axes) {
        if (axis.parameter != "communities" && std::ranges::none_of(plan.methods, [&](const auto& name) {
                return findMethod(name).heeds(axis.parameter);
            })) {
            throw UsageError("'{}' does not change the scores of the chosen methods.",
                             findParameter(axis.parameter).label);
        }
    }
}

}  // namespace

SweepForm::SweepForm(Workspace& workspace)
    : workspace_(workspace), firstAxis_(new AxisPicker(tr("First parameter"), "sweepFirst", {})),
      secondAxis_(new AxisPicker(tr("Second parameter"), "sweepSecond", tr("No second parameter"))),
      method_(choiceBox(tr("Method"), "sweepMethod")),
      rival_(choiceBox(tr("Method to compare with"), "sweepRival", {tr("None")})), repeats_(new QSpinBox),
      cost_(plainLabel({}, TextStyle::Muted, "sweepCost")), estimating_(workspace.jobs()) {
    auto* parameters = new Card(tr("Parameters to vary"));
    parameters->body()->addWidget(firstAxis_);
    parameters->body()->addWidget(secondAxis_);

    QVBoxLayout* column = nullptr;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    QScrollArea* panel = sidePanel(column);
    panel->setFixedWidth(18 * fontMetrics().height());  // The figures need the room.
    layout->addWidget(panel, 1);
    layout->addWidget(cost_);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    cost_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column->addWidget(presetsCard());
    column->addWidget(parameters);
    column->addWidget(methodsCard());
    column->addStretch();

    connect(firstAxis_, &AxisPicker::edited, this, &SweepForm::refresh);
    connect(secondAxis_, &AxisPicker::edited, this, &SweepForm::refresh);
    connect(&workspace, &Workspace::planChanged, this, &SweepForm::refresh);
    connect(&workspace, &Workspace::cohortChanged, this, &SweepForm::refresh);
    showChoices({methodTable().front().name}, {parseAxis("order=1:4")});
}

void SweepForm::showPlan(const StudyPlan& plan) {
    repeats_->setValue(plan.repeats);
    showChoices(plan.methods, plan.axes);
}

Card* SweepForm::presetsCard() {
    auto* card = new Card(tr("The papers' questions"));
    for (const SweepPreset& preset : sweepPresets()) {
        QPushButton* button = plainButton(preset.title, preset.name);
        button->setToolTip(preset.details);
        card->body()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, preset] {
            std::vector<SweepAxis> axes(preset.axes.size());
            std::ranges::transform(preset.axes, axes.begin(), parseAxis);
            showChoices(preset.methods, axes);
            emit presetChosen();
        });
    }
    return card;
}

Card* SweepForm::methodsCard() {
    for (QComboBox* box : {method_, rival_}) {
        for (const Method& method : methodTable()) {
            box->addItem(qText(method.title), qText(method.name));
        }
        connect(box, &QComboBox::activated, this, &SweepForm::refresh);
    }
    repeats_->setObjectName("sweepRepeats");
    repeats_->setRange(1, kMaxRepeats);
    repeats_->setValue(StudyPlan().repeats);
    connect(repeats_, &QSpinBox::valueChanged, this, &SweepForm::refresh);

    auto* card = new Card;
    QFormLayout* form = card->addForm();
    form->addRow(tr("Method"), method_);
    form->addRow(tr("Against"), rival_);
    form->addRow(tr("Repeats"), repeats_);
    card->body()->addWidget(plainLabel(tr("All other settings are those of the Train page."), TextStyle::Muted));
    return card;
}

void SweepForm::showChoices(const std::vector<std::string>& methods, const std::vector<SweepAxis>& axes) {
    method_->setCurrentIndex(method_->findData(qText(methods.front())));
    rival_->setCurrentIndex(methods.size() > 1 ? rival_->findData(qText(methods[1])) : 0);
    firstAxis_->setAxis(axes.front());
    secondAxis_->setAxis(axes.size() > 1 ? std::optional(axes[1]) : std::nullopt);
    refresh();
}

StudyPlan SweepForm::readPlan() const {
    StudyPlan plan = workspace_.plan();
    plan.methods = {method_->currentData().toString().toStdString()};
    if (rival_->currentIndex() > 0 && rival_->currentData() != method_->currentData()) {
        plan.methods.push_back(rival_->currentData().toString().toStdString());
    }
    plan.repeats = repeats_->value();
    plan.permutations = 0;
    plan.tune = false;
    for (const AxisPicker* picker : {firstAxis_, secondAxis_}) {
        if (const auto axis = picker->axis()) {
            plan.axes.push_back(*axis);
            plan.overrides.unset(axis->parameter);
        }
    }
    checkPlan(plan);
    requireHeeded(plan);
    return plan;
}

void SweepForm::refresh() {
    estimating_.cancel();

    for (QComboBox* box : {method_, rival_}) {
        for (const Method& method : methodTable()) {
            offerItem(*box, box->findData(qText(method.name)), method.suits(workspace_.targetKind().predicts));
        }
    }
    repeats_->setEnabled(workspace_.plan().split != SplitScheme::Site);
    try {
        plan_ = readPlan();
    } catch (const UsageError& error) {
        plan_.reset();
        cost_->setText(qText(error.what()));
    }
    if (plan_ && workspace_.cohort()) {
        estimating_.start(
            [cohort = workspace_.cohort(), plan = *plan_](const TaskJob&) { return estimateStudy(*cohort, plan); },
            [this](const StudyCost& cost) {
                cost_->setText(tr("%1. Fits that are done are not repeated.").arg(qText(cost.text())));
            });
    }
    emit changed();
}

}  // namespace cohortex
