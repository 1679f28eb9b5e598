#include "engine/store/project/work.h"

namespace cohortex {

AnalysisRequest RunView::request(const StudyResult& study) const {
    const MethodResult& usualEntry = inspectedEntry(study);
    const MethodResult* entry = study.find(method, usualEntry.cell);
    return AnalysisRequest::of(study, entry == nullptr ? usualEntry : *entry);
}

AnalysisRequest RunView::communitiesRequest(const StudyResult& study) const {
    return communities.request(request(study));
}

}  // namespace cohortex
