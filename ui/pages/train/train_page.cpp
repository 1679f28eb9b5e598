#include "ui/pages/train/train_page.h"

#include "ui/cluster/cluster_dialog.h"
#include "ui/pages/train/covariate_button.h"
#include "ui/pages/train/method_card.h"
#include "ui/pages/train/train_bar.h"
#include "ui/pages/train/training_view.h"
#include "ui/pages/train/validation_card.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/disclosure.h"
#include "ui/widgets/parameter_form.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

namespace cohortex {
namespace {

void setOverrides(Workspace& workspace, const Settings& overrides) {
    StudyPlan plan = workspace.plan();
    plan.overrides = overrides;
    workspace.setPlan(std::move(plan));
}

ParameterForm* planForm(Workspace& workspace, const std::vector<std::string>& names, ParameterForm::Style style) {
    auto* form = new ParameterForm(names, style);
    const auto showPlan = [form, &workspace] {
        form->setSettings(workspace.plan().overrides, workspace.plan().methods);
    };
    QObject::connect(&workspace, &Workspace::planChanged, form, showPlan);
    QObject::connect(form, &ParameterForm::edited, &workspace,
                     [&workspace](const Settings& overrides) { setOverrides(workspace, overrides); });
    showPlan();
    return form;
}

/// The parameters that no other card of the page shows.
QWidget* advancedSettings(Workspace& workspace, const std::vector<std::string>& elsewhere) {
    std::vector<std::string> names;
    for (const Parameter& parameter : parameterTable()) {
        if (std::ranges::count(elsewhere, parameter.name) == 0) {
            names.push_back(parameter.name);
        }
    }
    QPushButton* reset = plainButton(QObject::tr("Reset all settings"), "resetSettings");
    QObject::connect(reset, &QPushButton::clicked, &workspace, [&workspace] { setOverrides(workspace, {}); });
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(planForm(workspace, names, ParameterForm::Style::Sections));
    column->addWidget(reset);
    return new Disclosure(QObject::tr("Advanced"), "advanced", content);
}

QWidget* settingsPanel(Workspace& workspace) {
    std::vector<std::string> sliders{"walk-length", "window", "order"};
    const std::vector<std::string> confounds{"harmonise", "regress"};

    auto* network = new Card(QObject::tr("Network"), planForm(workspace, sliders, ParameterForm::Style::Sliders));
    auto* testing = new ValidationCard(workspace);
    auto* adjusting = new Card(QObject::tr("Confounds"), planForm(workspace, confounds, ParameterForm::Style::Boxes));
    adjusting->body()->addWidget(new CovariateButton(workspace));
    QPushButton* cluster = plainButton(QObject::tr("Run on a cluster…"), "trainCluster");
    QObject::connect(cluster, &QPushButton::clicked, &workspace,
                     [&workspace, cluster] { ClusterDialog::offer(workspace, workspace.plan(), cluster->window()); });
    testing->body()->addWidget(cluster);
    sliders.insert(sliders.end(), confounds.begin(), confounds.end());
    network->body()->addWidget(advancedSettings(workspace, sliders));

    QVBoxLayout* column = nullptr;
    QScrollArea* panel = sidePanel(column);
    column->addWidget(new MethodCard(workspace));
    column->addWidget(adjusting);
    column->addWidget(network);
    column->addWidget(testing);
    column->addStretch(1);
    return panel;
}

}  // namespace

TrainPage::TrainPage(Workspace& workspace) : trainer_(workspace) {
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(10);
    grid->addWidget(settingsPanel(workspace), 0, 0);
    grid->addWidget(new TrainBar(workspace, trainer_), 1, 0);
    grid->addWidget(new TrainingView(workspace, trainer_), 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    (new QVBoxLayout(this))
        ->addWidget(new CohortGate(workspace, tr("Open a cohort to train on, or try the demo first."), content));
    connect(&workspace, &Workspace::trainingRequested, &trainer_, &Trainer::start);
}

}  // namespace cohortex
