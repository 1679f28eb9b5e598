#include "engine/store/project/work.h"

#include "engine/model/typed_settings.h"

namespace cohortex {

RunView RunView::usual(const StudyResult& study) {
    const MethodResult& entry = inspectedEntry(study);
    return {entry.method,
            communityCountOf(withCell(study.plan.overrides, study.plan.axes, entry.cell), study.roster->regionCount)};
}

AnalysisRequest RunView::request(const StudyResult& study) const {
    const MethodResult& usualEntry = inspectedEntry(study);
    const MethodResult* entry = study.find(method, usualEntry.cell);
    AnalysisRequest request = AnalysisRequest::of(study, entry == nullptr ? usualEntry : *entry);
    request.plan.overrides = withCommunityCount(request.plan.overrides, communities);
    return request;
}

}  // namespace cohortex
