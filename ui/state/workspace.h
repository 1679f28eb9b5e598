#pragma once

#include "engine/store/project/work.h"
#include "ui/state/background_task.h"

#include <QStringList>

namespace cohortex {

/// What the window shows, with no widget in it. Use it from the window's thread only.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    JobRunner& jobs() { return jobs_; }
    const Work& work() const { return work_; }

    /// The subjects that are analysed: the grouped cohort after the selection. Null until one is open.
    const CohortPtr& cohort() const { return work_.subset.analysed; }
    const TargetKind& targetKind() const { return TargetKind::of(cohort() && cohort()->hasContinuousTarget()); }

    /// Starts new work, with no runs and the same plan.
    void open(const CohortPtr& imported);

    /// Replaces everything, as when a project opens.
    void restore(Work work);

    /// Changes who is analysed, and in which groups. The runs stay.
    void setSubset(Subset subset);
    /// As setSubset(), and also replaces the imported cohort, as after its scans were cropped.
    void setCohort(CohortPtr imported, Subset subset);

    const StudyPlan& plan() const { return work_.plan; }
    void setPlan(StudyPlan plan);

    /// Adds to the history and shows it.
    RunPtr addRun(CohortPtr cohort, StudyResultPtr result);
    void showRun(const RunPtr& run);
    /// If it was shown, the newest run of its kind takes its place.
    void removeRun(const RunPtr& run);

    void setInspectedMethod(const Run& run, const std::string& method);
    void setFindingsRequest(const FindingsRequest& request);
    void addTriedFindings(const FindingsRequest& request);
    void setKeptFindings(const std::vector<FindingsRequest>& requests);
    void setArmsAside(const ArmsSetAside& arms);
    void setExploration(const std::optional<ExplorationRequest>& request);
    void setRobustness(const std::optional<RobustnessRequest>& request);
    void setCommunityView(const CommunityView& view);
    /// Remembers the view as it is now, as the figure of that name.
    void keepFigure(const std::string& name);
    void addModel(std::shared_ptr<const SavedModel> model);
    /// The newcomers whom it scored go with it, since they hold it.
    void removeModel(const std::shared_ptr<const SavedModel>& model);
    void setNewcomers(Newcomers newcomers);

    /// The evaluation on the Results page, and the sweep on the Sweep page; each may be null.
    const RunPtr& shownRun() const { return shownRun_; }
    const RunPtr& shownSweep() const { return shownSweep_; }

    /// Whether a result was computed on the subjects and groups that are analysed now.
    bool matchesCohort(const StudyResult& result) const;

    /// A sentence on why an evaluation no longer matches the cohort or the plan; empty if it does.
    QString changeSince(const StudyResult& result) const;

    /// The run of this plan on these subjects by these numerics, or null.
    RunPtr findRun(const Roster& roster, const StudyPlan& plan) const;

    /// Where studies and analyses keep their results. A job must hold a copy of the pointer. Opening other work puts an
    /// empty one in place before `opened` is emitted.
    const std::shared_ptr<ResultStore>& resultStore() const { return store_; }
    void setResultStore(std::shared_ptr<ResultStore> store) { store_ = std::move(store); }

    /// A Subject::id, or empty.
    const std::string& selectedSubject() const { return work_.selectedSubject; }
    void selectSubject(const std::string& id);

    /// An index into the atlas, or -1.
    int selectedRegion() const { return region_; }
    void selectRegion(int region);

signals:
    /// Other work has replaced the old. It comes first, and all the signals of change follow.
    void opened();
    void cohortChanged();
    void planChanged();
    void runAdded(const cohortex::RunPtr& run);
    void runRemoved();
    void runsChanged();
    void modelAdded();
    void modelRemoved();
    void newcomersChanged();
    void viewChanged();
    void shownRunChanged();
    void shownSweepChanged();
    void subjectSelected();
    void regionSelected();
    void storedWorkChanged();  ///< The drafts on the disk, or the list of recent work.

    // Requests to the frame, which any page may emit.
    void pageRequested(const QString& id);
    void openRequested(const QString& path);  ///< A project, a result folder or a cohort; empty asks for a cohort.
    void demoRequested();
    void trialRequested();  ///< The demo with two visits.
    void downloadRequested();
    void trainingRequested();
    /// These choices can be made once the question is answered.
    void questionRaised(const cohortex::Ambiguity& question, const cohortex::Choices& choices);
    void errorRaised(const QString& message);   ///< Stays above the page until dismissed.
    void statusRaised(const QString& message);  ///< Shows in the status bar for a while.

private:
    RunPtr newestRun(bool sweep) const;

    Work work_;

    RunPtr shownRun_;
    RunPtr shownSweep_;
    std::shared_ptr<ResultStore> store_;
    int region_ = -1;
    JobRunner jobs_;
};

/// The position of a Subject::id in the cohort, or -1.
int subjectIndex(const Cohort& cohort, const std::string& id);

/// Such as "sub-01 (autism)", for a box that chooses among a cohort's subjects.
QStringList subjectChoices(const Cohort& cohort);

}  // namespace cohortex
