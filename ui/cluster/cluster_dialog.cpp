#include "ui/cluster/cluster_dialog.h"

#include "engine/analysis/robustness/robustness_text.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/cohort/visits.h"
#include "engine/model/method.h"
#include "engine/store/project/loading.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr auto kHowToSubmitElsewhere = "This computer has no Slurm. Copy the folder to the cluster, run "
                                       "\"cohortex cluster-submit FOLDER\" there, and copy it back to merge it.";

std::string studyText(const Cohort& cohort, const StudyPlan& plan) {
    return fmt::format(
        "{} of {}{}{} on {}{}. On this computer: {}.", plan.isSweep() ? "A sweep" : "An evaluation",
        fmt::join(convertAll(plan.methods, [](const std::string& method) { return findMethod(method).title; }), ", "),
        plan.tune ? ", with a nested search," : "",
        plan.permutations > 0 ? fmt::format(" with {} permutations", plan.permutations) : "", headCount(cohort),
        cohort.simulated ? " (simulated)" : "", estimateStudy(cohort, plan).text());
}

std::string studyText(const Cohort& cohort, const RobustnessRequest& request) {
    const Claim claim = claimsOf(request).front();
    return fmt::format("{}, on {}{}, under {} other choices.", defaultTitle(request, claim, cohort), headCount(cohort),
                       cohort.simulated ? " (simulated)" : "", listVariants(cohort, request, claim).size() - 1);
}

}  // namespace

/// A study's result, or else a check's request and readings.
struct ClusterDialog::Merged {
    CohortPtr cohort;
    StudyResultPtr study;
    RobustnessRequest request;
    std::vector<StoredAnalysisPtr> readings;
};

void ClusterDialog::offer(Workspace& workspace, const StudyPlan& plan, QWidget* parent) {
    (new ClusterDialog(workspace, plan, parent))->open();
}

void ClusterDialog::offer(Workspace& workspace, const RobustnessRequest& request, QWidget* parent) {
    (new ClusterDialog(workspace, request, parent))->open();
}

ClusterDialog::ClusterDialog(Workspace& workspace, NewJob newJob, QWidget* parent)
    : QDialog(parent), workspace_(workspace), newJob_(std::move(newJob)), study_(new Banner("clusterStudy")),
      status_(new Banner("clusterStatus")), estimate_(workspace.jobs()),
      task_(workspace.jobs(), {}, BackgroundTask::Scope::Window) {
    setObjectName("clusterDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Run on a cluster");
    setMinimumWidth(680);
    QWidget* form = makeForm();
    QWidget* actions = makeActions();
    auto* column = new QVBoxLayout(this);
    column->addWidget(study_);
    column->addWidget(form);
    column->addWidget(status_);
    column->addStretch();
    column->addWidget(actions);

    const auto allowActions = [this, actions] { actions->setEnabled(!task_.running() && !folder().empty()); };
    connect(folder_, &QLineEdit::textChanged, this, allowActions);
    connect(&task_, &BackgroundTask::runningChanged, this, allowActions);
    connect(&task_, &BackgroundTask::progressed, this, [this](const QString& stage) { status_->setMessage(stage); });
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { status_->setMessage(message, Tone::Danger); });
    connect(&estimate_, &BackgroundTask::failed, this,
            [this](const QString& message) { study_->setMessage(message, Tone::Danger); });
    status_->setMessage(hasSlurm() ? "" : kHowToSubmitElsewhere);
    describeStudy();
}

QWidget* ClusterDialog::makeForm() {
    folder_ = new QLineEdit(QDir::home().filePath("cohortex-job"));
    folder_->setObjectName("clusterFolder");
    folder_->setAccessibleName("Job folder");
    QPushButton* browse = plainButton("Choose…", "clusterBrowse");
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        QFileDialog* dialog = makeFileDialog(*this, "An empty folder, or that of an earlier job", FolderOf::Work,
                                             [this](const QString& folder) { folder_->setText(folder); });
        dialog->setFileMode(QFileDialog::Directory);
        dialog->open();
    });
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(folder_);
    folderRow->addWidget(browse);

    parts_ = new QSpinBox;
    parts_->setObjectName("clusterParts");
    parts_->setRange(1, kMaxParts);
    parts_->setValue(kDefaultParts);
    parts_->setToolTip("The cluster runs the parts side by side.");

    auto* card = new Card;
    QFormLayout* form = card->addForm();
    form->addRow("Job folder", folderRow);
    form->addRow("", plainLabel("A new folder that the cluster can reach, or that of an earlier job. It will hold the "
                                "cohort's matrices and subject table.",
                                TextStyle::Muted));
    form->addRow("Parts", parts_);
    for (const SlurmField& field : slurmFields()) {
        auto* edit = fields_.emplace_back(new QLineEdit);
        edit->setObjectName(qText("cluster-" + field.name));
        edit->setPlaceholderText(qText("The cluster's default, or for example " + field.example));
        edit->setToolTip(qText(field.help));
        form->addRow(qText(field.label), edit);
    }
    return card;
}

QWidget* ClusterDialog::makeActions() {
    auto* actions = new QWidget;
    auto* row = new QHBoxLayout(actions);
    row->setContentsMargins({});
    const auto add = [&](QPushButton* button, void (ClusterDialog::*action)(), bool enabled) {
        button->setEnabled(enabled);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
    };
    add(plainButton("1. Write the job", "clusterWrite"), &ClusterDialog::writeJob, workspace_.cohort() != nullptr);
    add(plainButton("2. Submit missing parts", "clusterSubmit"), &ClusterDialog::submitJob, hasSlurm());
    add(plainButton("3. Check progress", "clusterCheck"), &ClusterDialog::checkJob, true);
    add(plainButton("4. Merge and open", "clusterMerge"), &ClusterDialog::mergeJob, true);
    return actions;
}

void ClusterDialog::describeStudy() {
    if (!workspace_.cohort()) {
        study_->setMessage("Open a cohort to write a new job. An earlier job needs only its folder.");
        return;
    }
    estimate_.start(
        [cohort = workspace_.cohort(), newJob = newJob_](const Job&) {
            return std::visit([&](const auto& one) { return studyText(*cohort, one); }, newJob);
        },
        [this](const std::string& text) { study_->setMessage(qText(text)); });
}

std::filesystem::path ClusterDialog::folder() const {
    const QString typed = folder_->text().trimmed();
    return utf8Path(
        typed.isEmpty() ? "" : QDir::home().filePath(typed.startsWith("~/") ? typed.mid(2) : typed).toStdString());
}

SlurmResources ClusterDialog::resources() const {
    SlurmResources resources;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        resources.*slurmFields()[index].member = fields_[index]->text().trimmed().toStdString();
    }
    return resources;
}

void ClusterDialog::announce(std::function<std::string(const Job&)> work) {
    task_.start(std::move(work), [this](const std::string& text) { status_->setMessage(qText(text)); });
}

void ClusterDialog::writeJob() {
    announce([folder = folder(), cohort = workspace_.cohort(), newJob = newJob_, parts = parts_->value(),
              resources = resources()](const Job& job) {
        const auto* plan = std::get_if<StudyPlan>(&newJob);
        const ClusterJob written = plan != nullptr
                                       ? ClusterJob::write(folder, *cohort, *plan, parts, resources, job)
                                       : ClusterJob::write(folder, cohort, std::get<RobustnessRequest>(newJob),
                                                           loadCohort, parts, resources, job);
        return fmt::format("Wrote {} parts. {}", written.partCount(),
                           hasSlurm() ? "Submit them next." : kHowToSubmitElsewhere);
    });
}

void ClusterDialog::submitJob() {
    announce([folder = folder(), changes = resources()](const Job& job) {
        return ClusterJob(folder).submit(changes, job) + " The job goes on if you close Cohortex.";
    });
}

void ClusterDialog::checkJob() {
    announce([folder = folder()](const Job& job) { return ClusterJob(folder).status(job).text(); });
}

void ClusterDialog::mergeJob() {
    task_.start(
        [folder = folder(), open = workspace_.cohort()](const Job& job) {
            const ClusterJob cluster(folder);
            const CohortPtr own = std::make_shared<const Cohort>(cluster.readCohort());
            const Roster written = makeRoster(*own);
            // The open cohort's scans need not be kept twice, if they are the very same.
            const Roster roster = open ? makeRoster(*open) : Roster();
            const bool same = roster.fingerprint == written.fingerprint && roster.ids == written.ids &&
                              roster.target == written.target && *open->atlas == *own->atlas;
            if (!cluster.robustness()) {
                return Merged{same ? open : own, cluster.merge(*own, job)};
            }
            if (open && !same) {
                throw Error("The job is about other subjects or groups than are chosen now. Choose those again, or "
                            "merge it in a window with no cohort.");
            }
            return Merged{own, nullptr, *cluster.robustness(), cluster.mergeReadings(job)};
        },
        [this](const Merged& merged) { openResult(merged); });
}

void ClusterDialog::openResult(const Merged& merged) {
    if (!workspace_.cohort()) {
        workspace_.open(merged.cohort);
    }
    if (merged.study) {
        workspace_.addRun(merged.cohort, merged.study);
        emit workspace_.pageRequested(merged.study->plan.isSweep() ? "sweep" : "results");
        accept();
        return;
    }
    task_.start(
        [readings = merged.readings, store = workspace_.resultStore()](const Job& /*job*/) {
            std::ranges::for_each(readings, [&](const StoredAnalysisPtr& reading) { store->keepAnalysis(reading); });
        },
        [this, request = merged.request] {
            const RobustnessRequest before = workspace_.work().robustness.value_or(RobustnessRequest());
            RobustnessRequest both = request;
            both.prediction = request.prediction ? request.prediction : before.prediction;
            both.findings = request.findings ? request.findings : before.findings;
            both.communities = request.communities ? request.communities : before.communities;
            workspace_.setRobustness(both);
            emit workspace_.pageRequested("robustness");
            accept();
        });
}

}  // namespace cohortex
