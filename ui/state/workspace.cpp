#include "ui/state/workspace.h"

#include "engine/cohort/several_measures.h"
#include "engine/core/numerics.h"

#include <algorithm>
#include <fmt/format.h>

namespace cohortex {

Workspace::Workspace() : store_(std::make_shared<MemoryStore>()) {}

void Workspace::open(const CohortPtr& imported) {
    restore({.imported = imported, .subset = makeSubset(imported), .plan = work_.plan});
}

void Workspace::restore(Work work) {

    jobs_.cancelCohortWork();
    work_ = std::move(work);

    store_ = std::make_shared<MemoryStore>();
    region_ = -1;
    shownRun_ = newestRun(false);
    shownSweep_ = newestRun(true);
    for (const auto signal : {&Workspace::opened, &Workspace::cohortChanged, &Workspace::planChanged,
                              &Workspace::runsChanged, &Workspace::shownRunChanged, &Workspace::shownSweepChanged,
                              &Workspace::subjectSelected, &Workspace::regionSelected}) {
        emit(this->*signal)();
    }
}

void Workspace::setSubset(Subset subset) {
    jobs_.cancelCohortWork();
    // A selection may drop the regions that too many of its subjects lack, which renumbers the rest.
    if (subset.analysed->atlas != cohort()->atlas) {
        selectRegion(-1);
    }
    work_.subset = std::move(subset);
    emit cohortChanged();
}

void Workspace::setCohort(CohortPtr imported, Subset subset) {
    work_.imported = std::move(imported);
    setSubset(std::move(subset));
}

void Workspace::setPlan(StudyPlan plan) {
    if (plan != work_.plan) {
        work_.plan = std::move(plan);
        emit planChanged();
    }
}

RunPtr Workspace::addRun(CohortPtr cohort, StudyResultPtr result) {
    const int number = work_.runs.empty() ? 1 : work_.runs.back()->number + 1;
    auto run =
        std::make_shared<const Run>(Run{number, QDateTime::currentDateTime(), std::move(cohort), std::move(result)});
    work_.runs.push_back(run);
    emit runAdded(run);
    emit runsChanged();
    showRun(run);
    return run;
}

void Workspace::removeRun(const RunPtr& run) {
    // `run` may refer to one of the pointers that change here.
    const Run* removed = run.get();
    const int number = run->number;
    if (std::erase_if(work_.runs, [removed](const RunPtr& other) { return other.get() == removed; }) == 0) {
        return;
    }
    work_.methods.erase(number);
    if (shownRun_.get() == removed) {
        shownRun_ = newestRun(false);
        emit shownRunChanged();
    } else if (shownSweep_.get() == removed) {
        shownSweep_ = newestRun(true);
        emit shownSweepChanged();
    }
    emit runRemoved();
    emit runsChanged();
}

RunPtr Workspace::newestRun(bool sweep) const {
    const auto found = std::find_if(work_.runs.rbegin(), work_.runs.rend(),
                                    [sweep](const RunPtr& run) { return run->result->plan.isSweep() == sweep; });
    return found == work_.runs.rend() ? nullptr : *found;
}

void Workspace::addModel(std::shared_ptr<const SavedModel> model) {
    work_.models.push_back(std::move(model));
    emit modelAdded();
}

void Workspace::removeModel(const std::shared_ptr<const SavedModel>& model) {
    // `model` may refer to one of the pointers that are erased here.
    const SavedModel* removed = model.get();
    std::erase_if(work_.models, [removed](const auto& other) { return other.get() == removed; });
    if (std::erase_if(work_.newcomers, [removed](const NewcomerPtr& one) { return one->model.get() == removed; }) > 0) {
        emit newcomersChanged();
    }
    emit modelRemoved();
}

void Workspace::setNewcomers(Newcomers newcomers) {
    work_.newcomers = std::move(newcomers);
    emit newcomersChanged();
}

void Workspace::setInspectedMethod(const Run& run, const std::string& method) {
    if (work_.viewOf(run).method != method) {
        work_.methods[run.number] = method;
        emit viewChanged();
    }
}

void Workspace::setFindingsRequest(const FindingsRequest& request) {
    if (std::exchange(work_.findings, request) != request) {
        emit viewChanged();
    }
}

void Workspace::addTriedFindings(const FindingsRequest& request) {
    if (work_.addTriedFindings(request)) {
        emit viewChanged();
    }
}

void Workspace::setKeptFindings(const std::vector<FindingsRequest>& requests) {
    if (std::exchange(work_.keptFindings, requests) != requests) {
        emit viewChanged();
    }
}

void Workspace::setArmsAside(const ArmsSetAside& arms) {
    if (std::exchange(work_.armsSetAside, arms) != arms) {
        emit viewChanged();
    }
}

void Workspace::setExploration(const std::optional<ExplorationRequest>& request) {
    if (std::exchange(work_.exploration, request) != request) {
        emit viewChanged();
    }
}

void Workspace::setRobustness(const std::optional<RobustnessRequest>& request) {
    if (std::exchange(work_.robustness, request) != request) {
        emit viewChanged();
    }
}

void Workspace::setCommunityView(const CommunityView& view) {
    if (work_.communities != view) {
        work_.communities = view;
        emit viewChanged();
    }
}

void Workspace::keepFigure(const std::string& name) {
    work_.figures[name] = work_.communities;
    emit viewChanged();
}

void Workspace::showRun(const RunPtr& run) {
    if (run->result->plan.isSweep()) {
        if (std::exchange(shownSweep_, run) != run) {
            emit shownSweepChanged();
        }
    } else if (std::exchange(shownRun_, run) != run) {
        emit shownRunChanged();
    }
}

bool Workspace::matchesCohort(const StudyResult& result) const {
    const Roster& roster = *result.roster;
    const auto roles = [](const Source& source) {
        return std::tie(source.siteColumn, source.ageColumn, source.sexColumn, source.motionColumn,
                        source.familyColumn);
    };
    return cohort() && roles(roster.recipe.source) == roles(cohort()->recipe.source) &&
           roster.target == Target::of(*cohort()) && roster.regionCount == cohort()->regionCount() &&
           roster.atlasName == cohort()->atlas->name && roster.recipe.cleaning == cohort()->recipe.cleaning &&
           roster.recipe.target.covariates == cohort()->recipe.target.covariates &&
           roster.measures.value_or(Texts()) == (cohort()->measures.empty() ? Texts() : measureNames(*cohort())) &&
           roster.recipe.selection.measures == cohort()->recipe.selection.measures &&
           roster.recipe.selection.visits.change == cohort()->recipe.selection.visits.change &&
           std::ranges::equal(roster.ids, cohort()->subjects, {}, {}, &Subject::id);
}

QString Workspace::changeSince(const StudyResult& result) const {
    if (!cohort()) {
        return {};
    }
    if (!matchesCohort(result)) {
        return tr("The subjects, groups, visits or measure have changed since; train again to bring it up to date.");
    }
    return result.plan == work_.plan ? QString() : tr("The settings have changed since; train again to apply them.");
}

RunPtr Workspace::findRun(const Roster& roster, const StudyPlan& plan) const {
    const auto found = std::ranges::find_if(work_.runs, [&](const RunPtr& run) {
        const StudyResult& result = *run->result;
        return result.plan == plan && result.roster->fingerprint == roster.fingerprint &&
               result.roster->target == roster.target && result.numerics == currentNumerics() && result.finished();
    });
    return found == work_.runs.end() ? nullptr : *found;
}

void Workspace::selectSubject(const std::string& id) {
    if (id != work_.selectedSubject) {
        work_.selectedSubject = id;
        emit subjectSelected();
    }
}

void Workspace::selectRegion(int region) {
    if (std::exchange(region_, region) != region) {
        emit regionSelected();
    }
}

int subjectIndex(const Cohort& cohort, const std::string& id) {
    const auto found = std::ranges::find(cohort.subjects, id, &Subject::id);
    return found == cohort.subjects.end() ? -1 : static_cast<int>(found - cohort.subjects.begin());
}

QStringList subjectChoices(const Cohort& cohort) {
    QStringList choices;
    for (const Subject& subject : cohort.subjects) {
        choices.append(QString::fromStdString(fmt::format("{} ({})", subject.id, cohort.groups[subject.group])));
    }
    return choices;
}

}  // namespace cohortex
