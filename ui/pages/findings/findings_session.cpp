#include "ui/pages/findings/findings_session.h"

#include "engine/analysis/findings/findings_text.h"
#include "ui/figures/brain/blank_scene.h"

namespace cohortex {
namespace {

bool differInReadyThresholdOnly(FindingsRequest first, const FindingsRequest& second) {
    first.threshold = second.threshold;
    return first == second && isReadyThreshold(second.threshold);
}

}  // namespace

FindingsSession::FindingsSession(Workspace& workspace)
    : workspace_(workspace), task_(workspace.jobs(), tr("Testing what differs")) {
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        prepared_.reset();
        asked_.reset();
        focus_ = {focus_.correction};
        take(nullptr, {});
        refresh();
    });
    connect(&workspace, &Workspace::viewChanged, this, &FindingsSession::refresh);
    connect(&workspace, &Workspace::regionSelected, this, [this] {
        const int region = workspace_.selectedRegion();
        if (!findings_ || (focus_.picked && findings_->measures.regionOf(*focus_.picked) == region)) {
            return;
        }
        if (region >= 0) {
            pick({FindingLevel::Regions, region});
        } else if (focus_.scope && focus_.scope->level == FindingLevel::Regions) {
            clearScope();
        }
    });
}

void FindingsSession::setWatched(bool watched) {
    watched_ = watched;
    refresh();
}

void FindingsSession::setGraphsWanted(bool wanted) {
    graphsWanted_ = wanted;
    const bool coming = task_.running() && taskHasGraphs_;
    if (wanted && findings_ && !findings_->hasGraphMeasures() && !coming) {
        retry();
    }
}

void FindingsSession::retry() {
    asked_.reset();
    refresh();
}

void FindingsSession::refresh() {
    const FindingsRequest& request = workspace_.work().findings;
    if (!watched_ || !workspace_.cohort() || asked_ == request) {
        return;
    }
    asked_ = request;
    if (findings_ && !differInReadyThresholdOnly(findings_->request, request) && findings_->request != request) {
        take(nullptr, {});
    }
    if (prepared_) {
        compute(request);
    } else {
        prepare();
    }
}

void FindingsSession::prepare() {
    task_.start(
        [cohort = workspace_.cohort(), store = workspace_.resultStore()](const Job&) {
            return Prepared{
                std::make_shared<Analyst>(cohort, std::make_shared<const Roster>(makeRoster(*cohort)), store),
                blankScene(*cohort), testableNames(*cohort), convertAll(covariateVariables(*cohort), &Variable::name)};
        },
        [this](Prepared prepared) {
            prepared_ = std::move(prepared);
            emit findingsChanged();
            retry();
        });
}

void FindingsSession::compute(const FindingsRequest& request) {
    using Result = std::pair<FindingsPtr, Texts>;
    taskHasGraphs_ = graphsWanted_;
    task_.start(
        [this, analyst = prepared_->analyst, request, graphs = graphsWanted_,
         known = Result(findings_, cautions_)](const TaskJob& job) mutable {
            auto& [findings, cautions] = known;
            if (findings && findings->request != request) {
                auto moved = std::make_shared<Findings>(*findings);
                moved->setThreshold(request.threshold);
                findings = moved;
            } else if (!findings) {
                findings = analyst->findings(request, job);
                cautions = findingsCautions(*findings);
            }
            if (graphs && !findings->hasGraphMeasures()) {
                job.post([this, known] { take(known.first, known.second); });
                findings = analyst->graphFindings(request, job);
            }
            return known;
        },
        [this](const Result& result) { take(result.first, result.second); });
}

void FindingsSession::take(FindingsPtr findings, Texts cautions) {
    findings_ = std::move(findings);
    cautions_ = std::move(cautions);
    if (focus_.component >= 0 && findings_) {
        focus_.component = findings_->components.empty() ? -1 : 0;
    }
    if (focus_.picked && findings_ && !findings_->families.contains(focus_.picked->level)) {
        focus_.picked.reset();
    }
    emit findingsChanged();
}

void FindingsSession::setFocus(const FindingsFocus& focus) {
    if (std::exchange(focus_, focus) != focus) {
        emit focusChanged();
    }
}

void FindingsSession::setCorrection(Correction correction) {
    setFocus({correction, focus_.scope, focus_.picked, focus_.component});
}

void FindingsSession::pick(FindingId id) {
    FindingsFocus focus{.correction = focus_.correction, .picked = id};
    if (id.level == FindingLevel::NetworkPairs || id.level == FindingLevel::Regions) {
        focus.scope = id;
    } else if (id.level == FindingLevel::Connections && focus_.covers(findings_->measures, id.index)) {
        focus.scope = focus_.scope;
    }
    setFocus(focus);
    if (const int region = findings_->measures.regionOf(id); region >= 0 || !focus.scope || focus.scope == id) {
        workspace_.selectRegion(region);
    }
}

void FindingsSession::pickComponent(int component) {
    setFocus({.correction = focus_.correction, .component = component});
    workspace_.selectRegion(-1);
}

void FindingsSession::clearScope() {
    setFocus({focus_.correction});
    workspace_.selectRegion(-1);
}

}  // namespace cohortex
