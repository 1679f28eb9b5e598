#include "ui/pages/findings/findings_form.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/core/shell.h"
#include "engine/io/csv_writer.h"
#include "engine/store/adjusted_matrices.h"
#include "engine/store/tables/findings_tables.h"
#include "engine/store/tables/wide_table.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_slider.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/tick_button.h"

#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QWidgetAction>

namespace cohortex {
namespace {

QSpinBox* findingsNumberBox(const QString& name, int least, int most, int step) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSingleStep(step);
    box->setKeyboardTracking(false);
    return box;
}

QPushButton* findingsMenuButton(const QString& text, const QString& name) {
    QPushButton* button = plainButton(text, name);
    button->setMenu(new QMenu(button));
    return button;
}

}  // namespace

FindingsForm::FindingsForm(FindingsSession& session)
    : session_(session), exporting_(session.workspace().jobs(), tr("Exporting"), BackgroundTask::Scope::Window),
      effect_(new SearchBox(tr("What is tested"), "findingsEffect")),
      adjust_(new TickButton(tr("What is adjusted for"), "findingsAdjust")),
      correction_(choiceBox(tr("Correction"), "findingsCorrection")),
      threshold_(new NumberSlider(tr("Threshold of the network-based statistic"), "findingsThreshold",
                                  kLeastReadyThreshold, kMostReadyThreshold, 1)),
      values_(choiceBox(tr("Values"), "findingsValues", {tr("Fisher z"), tr("Correlation r")})),
      tail_(choiceBox(tr("Direction"), "findingsTail",
                      {tr("Either direction"), tr("Higher, or rising"), tr("Lower, or falling")})),
      model_(choiceBox(tr("Model"), "findingsModelKind", {tr("Robust"), tr("Classical")})),
      permutations_(findingsNumberBox("findingsPermutations", FindingsRequest::kLeastPermutations,
                                      FindingsRequest::kMostPermutations, 1000)),
      seed_(findingsNumberBox("findingsSeed", 0, std::numeric_limits<int>::max(), 1)) {
    for (const Correction correction :
         {Correction::FamilyWise, Correction::ThresholdFree, Correction::Components, Correction::DiscoveryRate}) {
        correction_->addItem(qText(correctionTitle(correction)));
    }
    correction_->setMinimumContentsLength(13);
    correction_->setToolTip(tr("Which results count as surviving, in the summary, the lists, the pictures and the "
                               "report. NBS is the network-based "
                               "statistic, which applies to connections only."));
    threshold_->setToolTip(tr("Connections whose t is beyond this form the subnetworks of the network-based statistic. "
                              "Choose it before you look, or report every value that you tried."));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const auto add = [row](const QString& text, QWidget* control, int stretch) {
        auto* label = new QLabel(text);
        label->setBuddy(control);
        row->addWidget(label);
        row->addWidget(control, stretch);
        row->addSpacing(4);
    };
    add(tr("Test"), effect_, 4);
    add(tr("Adjust for"), adjust_, 5);
    add(tr("Correction"), correction_, 0);
    add(tr("NBS threshold"), threshold_, 3);
    row->addWidget(makeOptions());
    row->addWidget(makeExports());

    connect(effect_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([&](FindingsRequest& request) {
            if (request.adjust) {
                // The user's ticks stay. What was tested until now takes its place among them, if it usually has one.
                const std::string former = request.effect.empty() ? effects_.front() : request.effect;
                if (former != kMeanChange &&
                    (former == effects_.front() || contains(session_.usualAdjustment(), former))) {
                    request.adjust->push_back(former);
                }
                std::erase(*request.adjust, effects_[index]);
            }
            request.effect = index == 0 ? "" : effects_[index];
            request.contrast.reset();
            request.moderator.clear();
            request.tail = Tail::Both;
        });
    });
    connect(adjust_, &TickButton::edited, this,
            [this] { session_.editRequest([this](FindingsRequest& request) { request.adjust = adjust_->ticked(); }); });
    connect(correction_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([=](FindingsRequest& request) { request.correction = static_cast<Correction>(index); });
    });
    connect(threshold_, &NumberSlider::edited, this, [this](double value) {
        session_.editRequest([=](FindingsRequest& request) { request.threshold = value; });
    });
    connect(&session, &FindingsSession::findingsChanged, this, &FindingsForm::showModel);
    for (const auto changed : {&Workspace::viewChanged, &Workspace::cohortChanged}) {
        connect(&session.workspace(), changed, this, &FindingsForm::showOptions);
    }
}

QWidget* FindingsForm::makeOptions() {
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    tail_->setMinimumContentsLength(16);
    model_->setToolTip(tr("The robust model allows for curved covariates and unequal variance. The classical one is "
                          "least squares with straight lines and pooled variance, as in the NBS toolbox."));
    connect(model_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([=](FindingsRequest& request) { request.classical = index == 1; });
    });
    form->addRow(tr("Model"), model_);
    form->addRow(tr("Direction"), tail_);
    form->addRow(tr("Values"), values_);
    form->addRow(tr("Resamples"), permutations_);
    form->addRow(tr("Seed"), seed_);
    connect(values_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([=](FindingsRequest& request) { request.values = static_cast<TestedValues>(index); });
    });
    connect(tail_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([=](FindingsRequest& request) { request.tail = static_cast<Tail>(index); });
    });
    connect(permutations_, &QSpinBox::valueChanged, this, [this](int count) {
        session_.editRequest([=](FindingsRequest& request) { request.permutations = count; });
    });
    connect(seed_, &QSpinBox::valueChanged, this,
            [this](int seed) { session_.editRequest([=](FindingsRequest& request) { request.seed = seed; }); });
    QPushButton* button = findingsMenuButton(tr("Options"), "findingsOptions");
    auto* action = new QWidgetAction(button);
    action->setDefaultWidget(panel);
    button->menu()->addAction(action);
    return button;
}

QWidget* FindingsForm::makeExports() {
    QPushButton* button = findingsMenuButton(tr("Export"), "findingsExport");
    button->setEnabled(false);
    QMenu* menu = button->menu();
    const std::pair<QString, QString> tables[] = {
        {"mean_connectivity", tr("Mean connectivity")},
        {"connections", tr("Connections")},
        {"components", tr("NBS subnetworks")},
        {"network_pairs", tr("Pairs of networks")},
        {"regions", tr("Regions")},
        {"coupling", tr("Coupling of two measures")},
        {"graph_measures", tr("Graph measures")},
        {"graph_by_density", tr("Graph measures at each density")},
        {"graph_values", tr("Each person's graph measures")},
        {"graph_region_values", tr("Each person's graph measures by region")}};
    for (const auto& [stem, title] : tables) {
        const std::string file = stem.toStdString() + ".csv";
        QAction* action = menu->addAction(tr("%1 (CSV)…").arg(title), this, [this, name = stem, file] {
            saveAs(*this, name, "csv", findingsFiles(session_.findings()).at(file));
        });
        action->setObjectName("findingsExport_" + stem);
        connect(&session_, &FindingsSession::findingsChanged, action, [this, action, file] {
            action->setEnabled(session_.findings() && findingsFiles(session_.findings()).contains(file));
        });
    }
    QAction* wide = menu->addAction(tr("One row for each person, for SPSS or R (CSV)…"), this, [this] {
        saveAs(*this, "people", "csv", [findings = session_.findings()] {
            return csvText(wideTable(findings->cohort, findings->request.values, findings->request.focus,
                                     findings->measures.graphs()));
        });
    });
    wide->setObjectName("findingsExport_people");
    wide->setToolTip(tr("With the graph measures, if they have been listed."));
    menu->addAction(tr("Matrices, adjusted for the ticked covariates (folder)…"), this, &FindingsForm::exportMatrices)
        ->setObjectName("findingsExport_matrices");
    menu->setToolTipsVisible(true);
    menu->addSeparator();
    QAction* copy = menu->addAction(tr("Copy the command line"), this, [this] {
        const Findings& findings = *session_.findings();
        Texts words{"cohortex", "findings"};
        for (const Texts& part :
             {recipeArguments(findings.cohort->recipe), findings.request.arguments(), {"--out", "findings"}}) {
            words.insert(words.end(), part.begin(), part.end());
        }
        QGuiApplication::clipboard()->setText(qText(shellLine(words)));
    });
    copy->setObjectName("findingsCopyCommand");
    connect(&session_, &FindingsSession::findingsChanged, button,
            [this, button] { button->setEnabled(session_.findings() != nullptr); });
    return button;
}

void FindingsForm::exportMatrices() {
    askSavePath(*this, "adjusted", {}, [this, findings = session_.findings()](const QString& path) {
        exporting_.start(
            [findings, path](const TaskJob& job) {
                Texts covariates = findings->design.adjusted;
                std::erase(covariates, targetVariable(*findings->cohort).name());
                return writeAdjustedMatrices(findings->cohort, covariates, chosenPath(path), false, job);
            },
            [this](const std::string& summary) { emit session_.workspace().statusRaised(qText(summary)); });
    });
}

void FindingsForm::showModel() {
    const FindingsRequest& request = session_.workspace().work().findings;
    const FindingsPtr& findings = session_.findings();
    Texts names = session_.variables();
    const std::string usual = names.empty() ? "" : names.front();
    const std::string tested = findings && request.moderator.empty() ? findings->design.effect.name()
                               : request.effect.empty()              ? usual
                                                                     : request.effect;
    const Texts ticked = findings ? findings->design.adjusted : request.adjust.value_or(session_.usualAdjustment());
    // A project made on the command line may name a column that the form would not offer.
    for (const Texts& named : {ticked, Texts{tested}}) {
        for (const std::string& name : named) {
            if (std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
    }
    // Findings may arrive while the user searches in the box, so it is refilled only if it has to change.
    if (std::exchange(effects_, names) != names || effect_->currentData() != qText(tested)) {
        effect_->clear();
        for (const std::string& name : names) {
            effect_->addItem(qText(columnTitle(name)), qText(name));
        }
        effect_->setCurrentIndex(effect_->findData(qText(tested)));
    }
    std::erase(names, tested);
    std::erase(names, kMeanChange);
    adjust_->setItems(names, ticked, columnTitle);
    values_->setEnabled(!findings || findings->cohort->correlations);
}

void FindingsForm::showOptions() {
    const FindingsRequest& request = session_.workspace().work().findings;
    threshold_->setValue(request.threshold);
    values_->setCurrentIndex(static_cast<int>(request.values));
    tail_->setCurrentIndex(static_cast<int>(request.tail));
    model_->setCurrentIndex(request.classical ? 1 : 0);
    correction_->setCurrentIndex(static_cast<int>(request.correction));
    const QSignalBlocker permutationsBlocker(permutations_);
    const QSignalBlocker seedBlocker(seed_);
    permutations_->setValue(request.permutations);
    seed_->setValue(static_cast<int>(std::min<std::uint64_t>(request.seed, seed_->maximum())));
}

}  // namespace cohortex
