#include "engine/store/project/work.h"

#include "engine/store/models/saved_model.h"

namespace cohortex {

AnalysisRequest RunView::request(const StudyResult& study) const {
    const MethodResult& usualEntry = inspectedEntry(study);
    const MethodResult* entry = study.find(method, usualEntry.cell);
    return AnalysisRequest::of(study, entry == nullptr ? usualEntry : *entry);
}

AnalysisRequest RunView::communitiesRequest(const StudyResult& study) const {
    return communities.request(request(study));
}

Newcomers newcomersOf(const Cohort& scans, const SavedModelPtr& model) {
    return convertAll(scans.subjects, [&](const Subject& subject) {
        return std::make_shared<const Newcomer>(Subject{.id = subject.id, .observation = subject.observation}, model);
    });
}

Newcomers withNewcomers(Newcomers kept, const Newcomers& added) {
    std::erase_if(kept, [&](const NewcomerPtr& earlier) {
        return std::ranges::any_of(added, [&](const NewcomerPtr& later) {
            const auto first = earlier->subject.connectivity().array();
            const auto second = later->subject.connectivity().array();
            return earlier->model == later->model && earlier->subject.id == later->subject.id &&
                   (first == second || (first.isNaN() && second.isNaN())).all();
        });
    });
    kept.insert(kept.end(), added.begin(), added.end());
    return kept;
}

std::string Work::name() const {
    if (!imported && runs.empty() && models.empty()) {
        return {};
    }
    const std::string& given = imported       ? imported->name
                               : runs.empty() ? models.back()->predictor.cohortName
                                              : runs.front()->result->roster->name;
    return given.empty() ? "Cohort" : given;
}

}  // namespace cohortex
