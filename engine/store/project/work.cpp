#include "engine/store/project/work.h"

#include "engine/model/typed_settings.h"

namespace cohortex {

AnalysisRequest RunView::request(const StudyResult& study) const {
    const MethodResult& usualEntry = inspectedEntry(study);
    const MethodResult* entry = study.find(method, usualEntry.cell);
    return AnalysisRequest::of(study, entry == nullptr ? usualEntry : *entry);
}

AnalysisRequest RunView::communitiesRequest(const StudyResult& study) const {
    const Settings settings = communities.settingsFor(study.plan);
    if (!usesTrainedEmbedding(settings)) {
        return communities.graphRequest(study.plan);
    }
    AnalysisRequest request = this->request(study);
    request.plan.overrides = withCommunityCount(request.plan.overrides, settings.integer("communities"));
    request.plan.overrides.set("embedding", settings.text("embedding"));
    return request;
}

}  // namespace cohortex
