#include "ui/pages/train/method_card.h"

#include "engine/model/method.h"
#include "ui/state/workspace.h"
#include "ui/widgets/disclosure.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace cohortex {
namespace {

struct MethodPreset {
    const char* title;
    const char* description;
    std::vector<std::string> methods;
};

const std::vector<MethodPreset>& methodPresets() {
    static const std::vector<MethodPreset> presets = [] {
        std::vector<std::string> all;
        std::ranges::transform(methodTable(), std::back_inserter(all), &Method::name);
        return std::vector<MethodPreset>{
            {"Recommended", "HS-GCN, compared with a linear model.", StudyPlan().methods},
            {"Do the walks help?", "HS-GCN, and the same network without the random walks.", {"hs-gcn", "s-gcn"}},
            {"As in Ma et al.",
             "The paper's networks with its own settings, and its two baselines.",
             {"hs-gcn-paper", "s-gcn-paper", "pca", "se"}},
            {"As in Ktena et al.", "The first Siamese graph network, and its baseline.", {"s-gcn-ktena", "pca-ktena"}},
            {"All methods", "Everything, on the same splits. This takes longest.", all}};
    }();
    return presets;
}

}  // namespace

MethodCard::MethodCard(Workspace& workspace)
    : Card(tr("Methods")), workspace_(workspace), presets_(choiceBox(tr("Method preset"), "methodPreset")),
      description_(plainLabel({}, TextStyle::Muted)) {
    presets_->setPlaceholderText(tr("Your own choice"));
    for (const MethodPreset& preset : methodPresets()) {
        presets_->addItem(preset.title);
    }
    body()->addWidget(presets_);
    body()->addWidget(description_);
    body()->addWidget(new Disclosure(tr("Choose one by one"), "chooseMethods", makeTicks()));

    connect(presets_, &QComboBox::activated, this,
            [this](int index) { setMethods(suited(methodPresets()[index].methods)); });
    connect(&workspace, &Workspace::planChanged, this, &MethodCard::showPlan);
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        const Texts suitable = suited(workspace_.plan().methods);
        setMethods(suitable.empty() ? StudyPlan().methods : suitable);
    });
    showPlan();
}

QWidget* MethodCard::makeTicks() {
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins(0, 0, 0, 0);
    for (const Method& method : methodTable()) {
        QCheckBox* tick = ticks_.emplace_back(new QCheckBox(qText(method.title)));
        tick->setObjectName(qText(method.name));
        tick->setToolTip(plainToolTip(qText(method.description)));
        column->addWidget(tick);
        connect(tick, &QCheckBox::clicked, this, [this] {
            std::vector<std::string> methods;
            for (const QCheckBox* each : ticks_) {
                if (each->isChecked()) {
                    methods.push_back(each->objectName().toStdString());
                }
            }
            setMethods(std::move(methods));
        });
    }
    return list;
}

Texts MethodCard::suited(Texts methods) const {
    std::erase_if(methods, [&](const std::string& method) {
        return !findMethod(method).suits(workspace_.targetKind().predicts);
    });
    return methods;
}

void MethodCard::setMethods(std::vector<std::string> methods) {
    if (!methods.empty()) {
        StudyPlan plan = workspace_.plan();
        plan.methods = std::move(methods);
        workspace_.setPlan(std::move(plan));
    }
    showPlan();
}

void MethodCard::showPlan() {
    const std::vector<std::string>& methods = workspace_.plan().methods;
    QStringList titles;
    for (QCheckBox* tick : ticks_) {
        tick->setEnabled(!suited({tick->objectName().toStdString()}).empty());
        tick->setChecked(std::ranges::count(methods, tick->objectName().toStdString()) > 0);
        if (tick->isChecked()) {
            titles.append(tick->text());
        }
    }
    const auto preset =
        std::ranges::find(methodPresets(), methods, [this](const MethodPreset& one) { return suited(one.methods); });
    const bool known = preset != methodPresets().end();
    presets_->setCurrentIndex(known ? preset - methodPresets().begin() : -1);
    description_->setText(known ? preset->description : titles.join(", "));
}

}  // namespace cohortex
