#include "ui/pages/findings/findings_session.h"

#include "engine/analysis/findings/findings_text.h"
#include "ui/figures/brain/blank_scene.h"

namespace cohortex {
namespace {

/// Findings hold their permutations at a range of thresholds, and every correction, so moving among those needs
/// no new ones.
bool canServe(const Findings& findings, const FindingsRequest& request) {
    FindingsRequest served = findings.request;
    served.correction = request.correction;
    if (isReadyThreshold(request.threshold)) {
        served.threshold = request.threshold;
    }
    return served == request;
}

}  // namespace

FindingsSession::FindingsSession(Workspace& workspace, QWidget& page)
    : workspace_(workspace), task_(page, workspace.jobs(), tr("Testing what differs")) {
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        prepared_.reset();
        task_.clear();
        focus_ = {focus_.correction};
        setFindings(nullptr, {});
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

void FindingsSession::setGraphsWanted(bool wanted) {
    graphsWanted_ = wanted;
    if (wanted) {
        refresh();
        task_.retry();
    }
}

void FindingsSession::refresh() {
    const FindingsRequest& request = workspace_.work().findings;
    // Graph measures are slow, so leaving their list does not cancel them.
    if (!workspace_.cohort() || task_.latest() == Request{request, true}) {
        return;
    }
    const FindingsPtr reusable = findings_ && canServe(*findings_, request) ? findings_ : nullptr;
    auto compute = [this, cohort = workspace_.cohort(), store = workspace_.resultStore(), prepared = prepared_, request,
                    withGraphs = graphsWanted_, findings = reusable, cautions = cautions_](const TaskJob& job) mutable {
        if (!prepared) {
            prepared = Prepared{
                std::make_shared<Analyst>(cohort, std::make_shared<const Roster>(makeRoster(*cohort)), store),
                blankScene(*cohort), testableNames(*cohort), convertAll(covariateVariables(*cohort), &Variable::name),
                cohortex::focusNames(*cohort->atlas)};
            for (const std::string& name : prepared->variables) {
                prepared->classes[name] = findTerm(*cohort, name).classes;
            }
            job.post([this, prepared] {
                prepared_ = prepared;
                emit findingsChanged();
            });
        }
        if (!findings) {
            findings = prepared->analyst->findings(request, job);
            cautions = findingsCautions(*findings);
        } else if (findings->request != request) {
            auto moved = std::make_shared<Findings>(*findings);
            moved->request.correction = request.correction;
            moved->setThreshold(request.threshold);
            findings = moved;
        }
        if (withGraphs && !findings->hasGraphMeasures()) {
            job.post([this, findings, cautions] { setFindings(findings, cautions); });
            findings = prepared->analyst->graphFindings(request, job);
        }
        return std::pair(findings, cautions);
    };
    const auto show = [this](const auto& result) { setFindings(result.first, result.second); };
    if (task_.ask({request, graphsWanted_}, compute, show) && !reusable) {
        setFindings(nullptr, {});
    }
}

void FindingsSession::setFindings(FindingsPtr findings, std::vector<FindingsCaution> cautions) {
    // Results are numbered within the focus, so what was picked means nothing under another.
    if (findings && std::exchange(numbering_, findings->request.focus) != findings->request.focus) {
        focus_ = {};
    }
    findings_ = std::move(findings);
    cautions_ = std::move(cautions);
    if (focus_.component >= 0 && findings_) {
        focus_.component = findings_->components.empty() ? -1 : 0;
    }
    if (focus_.picked && findings_ && !findings_->families.contains(focus_.picked->level)) {
        focus_.picked.reset();
    }
    if (findings_) {
        focus_.correction = findings_->request.correction;
    }
    emit findingsChanged();
    if (findings_) {
        workspace_.addTriedFindings(findings_->request);
    }
}

void FindingsSession::setFocus(const FindingsFocus& focus) {
    if (std::exchange(focus_, focus) != focus) {
        emit focusChanged();
    }
}

void FindingsSession::editRequest(const std::function<void(FindingsRequest&)>& change) {
    FindingsRequest request = workspace_.work().findings;
    change(request);
    workspace_.setFindingsRequest(request);
}

Texts FindingsSession::classesOf(const std::string& variable) const {
    return prepared_ && prepared_->classes.contains(variable) ? prepared_->classes.at(variable) : Texts();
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
