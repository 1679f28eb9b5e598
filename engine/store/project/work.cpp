#include "engine/store/project/work.h"

#include "engine/cohort/several_measures.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "engine/store/models/saved_model.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

bool haveOneScan(const Subject& one, const Subject& other) {
    const auto first = one.connectivity().array();
    const auto second = other.connectivity().array();
    return first.size() == second.size() && (first == second || (first.isNaN() && second.isNaN())).all();
}

std::string keyOfChoices(const Subset& subset) {
    if (!subset.analysed) {
        return {};
    }
    const Cohort& cohort = *subset.analysed;
    Selection selection = cohort.recipe.selection;
    selection.measures = {shownMeasure(cohort)};
    return fmt::format("{} {}", cohort.labelColumn, recipeArguments({.selection = selection}));
}

}  // namespace

AnalysisRequest RunView::request(const StudyResult& study) const {
    const MethodResult& usualEntry = inspectedEntry(study);
    const MethodResult* entry = study.find(method, usualEntry.cell);
    return AnalysisRequest::of(study, entry == nullptr ? usualEntry : *entry);
}

AnalysisRequest RunView::communitiesRequest(const StudyResult& study) const {
    return communities.request(request(study));
}

Newcomers newcomersOf(const Cohort& scans, const SavedModelPtr& model, bool sameScanner) {
    return convertAll(scans.subjects, [&](const Subject& subject) {
        return std::make_shared<const Newcomer>(Subject{.id = subject.id,
                                                        .identity = subject.identity,
                                                        .observation = subject.observation,
                                                        .otherScans = subject.otherScans},
                                                model, sameScanner);
    });
}

void nameApart(Cohort& scans, const Newcomers& kept) {
    for (Subject& subject : scans.subjects) {
        const auto isAnother = [&](const NewcomerPtr& one) {
            return one->subject.id == subject.id && !haveOneScan(one->subject, subject);
        };
        const std::string id = subject.id;
        for (int number = 2; std::ranges::any_of(kept, isAnother); ++number) {
            subject.id = fmt::format("{} ({})", id, number);
        }
    }
}

Newcomers withNewcomers(Newcomers kept, const Newcomers& added) {
    std::erase_if(kept, [&](const NewcomerPtr& earlier) {
        return std::ranges::any_of(added, [&](const NewcomerPtr& later) {
            return earlier->model == later->model && earlier->subject.id == later->subject.id &&
                   haveOneScan(earlier->subject, later->subject);
        });
    });
    kept.insert(kept.end(), added.begin(), added.end());
    return kept;
}

std::vector<FindingsRequest> Work::reportedFindings() const {
    std::vector<FindingsRequest> reported = keptFindings;
    if (!contains(reported, findings)) {
        reported.push_back(findings);
    }
    return reported;
}

bool Work::addTriedFindings(const FindingsRequest& request) {
    if (std::ranges::any_of(triedHere(), [&](const FindingsRequest& tried) { return tried.asksSameAs(request); })) {
        return false;
    }
    triedOn.resize(triedFindings.size());
    triedFindings.push_back(request);
    triedOn.push_back(keyOfChoices(subset));
    return true;
}

std::vector<FindingsRequest> Work::triedHere() const {
    const std::string key = keyOfChoices(subset);
    return itemsAt(triedFindings, indicesWhere(std::ssize(triedFindings), [&](int test) {
                       return test >= std::ssize(triedOn) || triedOn[test].empty() || triedOn[test] == key;
                   }));
}

std::string Work::contents() const {
    const CohortPtr& cohort = subset.analysed;
    if (!cohort) {
        return {};
    }
    const Texts measures = measureNames(*cohort);
    return fmt::format("{}: {} people, {} regions{}", measures.empty() ? name() : spokenList(measures),
                       personCount(*cohort), cohort->regionCount(),
                       cohort->labelColumn.empty() ? "" : ", by " + cohort->labelColumn);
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
