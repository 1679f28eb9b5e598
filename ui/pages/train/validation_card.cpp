#include "ui/pages/train/validation_card.h"

#include "ui/state/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>
#include <limits>

namespace cohortex {

ValidationCard::ValidationCard(Workspace& workspace)
    : Card(tr("Testing")), workspace_(workspace), form_(addForm()),
      scheme_(choiceBox(tr("Splits"), "splitScheme", {tr("Random hold-out"), tr("K-fold"), tr("Leave one site out")})),
      tune_(new QCheckBox(tr("Search for the best settings"))) {
    scheme_->setToolTip(plainToolTip(tr("How people are divided into those that a model learns from and those that it "
                                        "is tested on. Leaving out a site shows how it fares at a new scanner.")));
    form_->addRow(tr("Splits"), scheme_);
    testShare_ = addNumber(tr("People tested"), "testShare", 5, 95, tr("The share of people held out of training."));
    testShare_->setSuffix("%");
    folds_ = addNumber(tr("Folds"), "folds", 2, 100, tr("Each fold is tested once, on a model of the others."));
    repeats_ = addNumber(tr("Repeats"), "repeats", 1, kMaxRepeats,
                         tr("How often the people are divided afresh. More repeats give steadier results."));
    permutations_ = addNumber(tr("Permutations"), "permutations", 0, kMaxPermutations,
                              tr("Trains again this many times with the groups shuffled within site, to give a "
                                 "p-value. 99 is the least that can show p = 0.01."));
    permutations_->setSpecialValueText(tr("None"));
    seed_ = addNumber(tr("Seed"), "seed", 0, std::numeric_limits<int>::max(),
                      tr("The same seed always gives the same splits and results."));
    tune_->setObjectName("nestedSearch");
    tune_->setToolTip(plainToolTip(tr("A nested search: tries walk lengths, windows, K and the baselines' dimension "
                                      "on five folds of each training set. It never sees the people tested.")));
    form_->addRow(tune_);

    const auto bind = [this]<typename Number>(const QSpinBox* box, Number StudyPlan::* member, double divisor = 1) {
        connect(box, &QSpinBox::valueChanged, this, [this, member, divisor](int value) {
            change([&](StudyPlan& plan) { plan.*member = static_cast<Number>(value / divisor); });
        });
    };
    bind(testShare_, &StudyPlan::testFraction, 100);
    bind(folds_, &StudyPlan::folds);
    bind(repeats_, &StudyPlan::repeats);
    bind(permutations_, &StudyPlan::permutations);
    bind(seed_, &StudyPlan::seed);
    connect(scheme_, &QComboBox::activated, this, [this](int index) {
        change([&](StudyPlan& plan) {
            if (const auto scheme = static_cast<SplitScheme>(index); std::exchange(plan.split, scheme) != scheme) {
                plan.repeats = scheme == SplitScheme::KFold ? 1 : StudyPlan().repeats;
            }
        });
    });
    connect(tune_, &QCheckBox::clicked, this, [this](bool on) { change([&](StudyPlan& plan) { plan.tune = on; }); });
    connect(&workspace, &Workspace::planChanged, this, &ValidationCard::showPlan);
    showPlan();
}

QSpinBox* ValidationCard::addNumber(const QString& label, const QString& name, int minimum, int maximum,
                                    const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(minimum, maximum);
    box->setKeyboardTracking(false);
    form_->addRow(label, box);
    box->setToolTip(plainToolTip(help));
    form_->labelForField(box)->setToolTip(box->toolTip());
    return box;
}

void ValidationCard::change(const std::function<void(StudyPlan&)>& edit) {
    StudyPlan plan = workspace_.plan();
    edit(plan);
    workspace_.setPlan(std::move(plan));
}

void ValidationCard::showPlan() {
    const StudyPlan& plan = workspace_.plan();
    const auto display = [](QSpinBox* box, double value) {
        const QSignalBlocker blocker(box);
        box->setValue(qRound(std::min<double>(value, box->maximum())));
    };
    display(testShare_, 100 * plan.testFraction);
    display(folds_, plan.folds);
    display(repeats_, plan.repeats);
    display(permutations_, plan.permutations);
    display(seed_, plan.seed);
    scheme_->setCurrentIndex(static_cast<int>(plan.split));
    tune_->setChecked(plan.tune);
    form_->setRowVisible(testShare_, plan.split == SplitScheme::Holdout);
    form_->setRowVisible(folds_, plan.split == SplitScheme::KFold);
    form_->setRowVisible(repeats_, plan.split != SplitScheme::Site);
}

}  // namespace cohortex
