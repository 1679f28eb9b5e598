#include "ui/pages/communities/community_finder.h"

namespace cohortex {
namespace {

/// What all requests on one cohort share. Each part is made by the first job that needs it.
struct CommunityTools {
    CohortPtr cohort;
    std::shared_ptr<ResultStore> store;
    std::shared_ptr<Memo> memo;

    Analyst& analyst() const {
        return **memo->get("analyst", [this] {
            return std::make_shared<Analyst>(cohort, std::make_shared<const Roster>(makeRoster(*cohort)), store);
        });
    }

    RegionLayoutPtr layout() const {
        return *memo->get("layout", [this] { return makeRegionLayout(*cohort->atlas); });
    }

    FoundCommunities whole(const CommunitiesPtr& communities, const BrainChoices& brains) const {
        return {layout(), brainPair(*communities, brains), communities};
    }
};

bool sameButForCount(StudyPlan first, StudyPlan second) {
    first.overrides.unset("communities");
    second.overrides.unset("communities");
    return first == second;
}

}  // namespace

CommunityFinder::CommunityFinder(Workspace& workspace)
    : workspace_(workspace), previewing_(workspace.jobs()), finding_(workspace.jobs(), tr("Finding communities")) {
    connect(&workspace, &Workspace::cohortChanged, this, &CommunityFinder::forget);
    for (const auto changed : {&Workspace::viewChanged, &Workspace::shownRunChanged, &Workspace::planChanged}) {
        connect(&workspace, changed, this, &CommunityFinder::follow);
    }
    connect(&previewing_, &BackgroundTask::failed, this, [this](const QString& reason) {
        take({});
        emit stopped(reason);
        follow();
    });
    connect(&finding_, &BackgroundTask::failed, this, &CommunityFinder::stopped);
    connect(&finding_, &BackgroundTask::cancelled, this,
            [this] { emit stopped(tr("Stopped before everybody's communities were found.")); });
}

RunPtr CommunityFinder::run() const {
    const RunPtr& shown = workspace_.shownRun();
    return shown && workspace_.matchesCohort(*shown->result) ? shown : nullptr;
}

AnalysisRequest CommunityFinder::request() const {
    const Work& work = workspace_.work();
    const RunPtr shown = run();
    return shown ? work.viewOf(*shown).communitiesRequest(*shown->result)
                 : work.communities.request(AnalysisRequest::of(work.plan));
}

void CommunityFinder::setWatched(bool watched) {
    watched_ = watched;
    follow();
}

void CommunityFinder::retry() {
    pursued_.reset();
    follow();
}

void CommunityFinder::changeView(const std::function<void(CommunityView&)>& change) {
    CommunityView view = workspace_.work().communities;
    change(view);
    workspace_.setCommunityView(view);
}

void CommunityFinder::forget() {
    tools_ = std::make_shared<Memo>();
    take({});
    retry();
}

void CommunityFinder::follow() {
    // A preview is left to end, or a slider that keeps moving would never show one.
    if (!watched_ || !workspace_.cohort() || previewing_.running()) {
        return;
    }
    const AnalysisRequest asked = request();
    const Wish wish{asked.plan, asked.numerics, workspace_.work().communities.brainsIn(*workspace_.cohort())};
    if (wish == pursued_) {
        return;
    }
    const std::optional<Wish> before = std::exchange(pursued_, wish);
    const bool shown = before && found_.layout && before->numerics == wish.numerics;
    const CommunitiesPtr known = shown && before->plan == wish.plan ? found_.communities : nullptr;
    if (usesTrainedEmbedding(wish.plan.overrides) && !(shown && sameButForCount(before->plan, wish.plan))) {
        // Training may take long, so it belongs where it can be cancelled.
        take({});
        findEverybody(asked);
        return;
    }
    {
        const QSignalBlocker notByTheUser(finding_);
        finding_.cancel();
    }
    previewing_.start(
        [tools = CommunityTools{workspace_.cohort(), workspace_.resultStore(), tools_}, asked, known,
         brains = wish.brains](const Job& job) {
            Analyst& analyst = tools.analyst();
            if (known || analyst.hasCommunities(asked)) {
                return tools.whole(known ? known : analyst.communities(asked, job), brains);
            }
            return FoundCommunities{tools.layout(), analyst.preview(asked, brains, job)};
        },
        [this, wish, asked](FoundCommunities found) {
            take(std::move(found));
            follow();
            if (pursued_ == wish && !found_.communities) {
                findEverybody(asked);
            }
        });
}

void CommunityFinder::findEverybody(const AnalysisRequest& asked) {
    finding_.start([tools = CommunityTools{workspace_.cohort(), workspace_.resultStore(), tools_}, asked,
                    brains = pursued_->brains](
                       const Job& job) { return tools.whole(tools.analyst().communities(asked, job), brains); },
                   [this](FoundCommunities found) { take(std::move(found)); });
}

void CommunityFinder::take(FoundCommunities found) {
    found_ = std::move(found);
    emit foundChanged();
}

}  // namespace cohortex
