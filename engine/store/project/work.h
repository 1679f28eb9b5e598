#pragma once

#include "engine/cohort/choices.h"

#include "engine/analysis/exploration/request.h"
#include "engine/analysis/robustness/request.h"
#include "engine/store/project/community_view.h"
#include <QDateTime>
#include <map>

namespace cohortex {

struct SavedModel;

/// A finished evaluation or sweep.
struct Run {
    int number = 0;  ///< From 1, in the order of finishing.
    QDateTime finished;
    CohortPtr cohort;  ///< As it was analysed; null if the result came without its scans.
    StudyResultPtr result;
};

using RunPtr = std::shared_ptr<const Run>;

/// Which of a run's models the pages look inside and which communities they show, and so the report.
struct RunView {
    std::string method;
    CommunityView communities;

    AnalysisRequest request(const StudyResult& study) const;
    AnalysisRequest communitiesRequest(const StudyResult& study) const;

    bool operator==(const RunView&) const = default;
};

/// Somebody outside the cohort who was scored, and the model that scored them.
struct Newcomer {
    Subject subject;
    std::shared_ptr<const SavedModel> model;
    bool sameScanner = false;  ///< The user says that the scan comes from a training scanner.
};

using NewcomerPtr = std::shared_ptr<const Newcomer>;
using Newcomers = std::vector<NewcomerPtr>;

Newcomers newcomersOf(const Cohort& scans, const std::shared_ptr<const SavedModel>& model, bool sameScanner);

/// Numbers the ID of each scan that a kept newcomer with another scan has already, as in "matrix (2)".
void nameApart(Cohort& scans, const Newcomers& kept);

/// With `added` at the end. Each replaces an earlier one of the same name, scan and model.
Newcomers withNewcomers(Newcomers kept, const Newcomers& added);

/// The arms of a trial, while an outcome is predicted in their place.
struct ArmsSetAside {
    std::string outcome;
    Recipe arms;  ///< Its target, and whether they were randomised.

    bool operator==(const ArmsSetAside&) const = default;

    void fields(auto& field) {
        field("outcome", outcome);
        field("arms", arms);
    }
};

/// All that a project keeps, but for what is in its ResultStore.
struct Work {
    CohortPtr imported;  ///< As it was opened; null if there are only results that came without their scans.
    Subset subset;
    StudyPlan plan;  ///< Of the Train page; it has no axes.
    std::vector<RunPtr> runs;
    std::vector<std::shared_ptr<const SavedModel>> models;  ///< For new people; the latest comes last.
    Newcomers newcomers;

    std::map<int, std::string> methods;  ///< Looked inside, by the run's number, where the user has chosen one.
    FindingsRequest findings;
    std::vector<FindingsRequest> keptFindings;   ///< The report shows these too.
    std::vector<FindingsRequest> triedFindings;  ///< Every different test that has been run.
    CommunityView communities;
    std::map<std::string, CommunityView> figures;  ///< Those that were exported, by the name of their file.
    std::string selectedSubject;                   ///< An ID, or empty.

    // The latest that were asked for, which the report shows.
    std::optional<ExplorationRequest> exploration;
    std::optional<RobustnessRequest> robustness;

    std::optional<ArmsSetAside> armsSetAside;
    Texts triedOn;  ///< For each tried test, a key of the choices that it was run under.

    RunView viewOf(const Run& run) const {
        return {methods.contains(run.number) ? methods.at(run.number) : inspectedEntry(*run.result).method,
                communities};
    }

    /// The kept tests, then the present one unless it is among them.
    std::vector<FindingsRequest> reportedFindings() const;
    /// False if the same question had been asked before, of these people, groups, visits and measure.
    bool addTriedFindings(const FindingsRequest& request);
    /// Those that were tried under the present choices.
    std::vector<FindingsRequest> triedHere() const;

    /// Of the cohort; empty if there is no work.
    std::string name() const;
    /// Such as "FA and GM: 143 people, 76 regions, by mstype". Empty without a cohort.
    std::string contents() const;
};

}  // namespace cohortex
