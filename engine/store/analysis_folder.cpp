#include "engine/store/analysis_folder.h"

#include "engine/cohort/visit_step.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/io/run_file.h"
#include "engine/store/migration/migration.h"
#include "engine/store/record_codec.h"
#include "engine/store/result_folder.h"

namespace cohortex {
namespace {

constexpr const char* kAnalysisFile = "analysis.bin";

struct AnalysisFile {
    std::optional<Roster> roster;
    std::optional<FindingsRequest> findings;
    std::optional<ExplorationRequest> exploration;
    std::optional<RobustnessRequest> robustness;

    // Of communities or an explanation.
    std::optional<StudyPlan> plan;
    std::optional<CommunityView> view;
    std::vector<StoredAnalysisPtr> analyses;

    void fields(auto& field) {
        field("roster", roster);
        field("findings", findings);
        field("exploration", exploration);
        field("robustness", robustness);
        field("plan", plan);
        field("view", view);
        field("analyses", analyses);
    }
    bool isOfCohort() const { return findings || exploration || robustness; }
    void checkStored() const {
        requireMatch(isOfCohort() ? roster.has_value() : plan && view && !plan->methods.empty());
    }
};

void addFile(NamedFiles& files, AnalysisFile file, MemoryStore& store) {
    file.analyses = store.analyses();
    files[kAnalysisFile] = encodeRecord(withFormat(toRecord(file)));
}

AnalysisFile readAnalysisFile(const std::filesystem::path& folder) {
    const std::string bytes = readFile(folder / kAnalysisFile);
    try {
        return fromRecord<AnalysisFile>(upgraded(Stored::Analyses, decodeRecord(bytes)));
    } catch (const Error& error) {
        throw Error("Cannot open {}. {}", utf8(folder / kAnalysisFile), error.what());
    }
}

void openCohortOf(const std::filesystem::path& folder, const AnalysisFile& file, Work& work, const Job& job) {
    if (!file.roster) {
        throw Error("{} does not say which cohort it is about. Give an evaluation of that cohort with it.",
                    utf8(folder));
    }
    work.imported = reopenCohort(*file.roster, folder, job);
    if (!work.imported) {
        throw Error("The results in {} need their cohort's files, which have moved or changed.", utf8(folder));
    }
    work.subset = makeSubset(work.imported, file.exploration ? Choices() : pooledIfUnchosen(work.imported));
}

/// False if they are about none of the work's models.
bool showAnalyses(const AnalysisFile& file, Work& work, const std::shared_ptr<ResultStore>& own) {
    const RunView view{file.plan->methods.front(), *file.view};
    bool shown = false;
    for (const RunPtr& run : work.runs) {
        const StudyResult& study = *run->result;
        const Analyst analyst(run->cohort, study.roster, own);
        if (analyst.hasCommunities(view.communitiesRequest(study))) {
            work.methods[run->number] = view.method;
            work.communities = view.communities;
            shown = true;
        }
        shown = shown || analyst.hasExplanation(view.request(study));
    }
    if (work.runs.empty()) {
        const auto roster = std::make_shared<const Roster>(makeRoster(*work.imported));
        work.communities = view.communities;
        work.communities.settings = view.communities.settingsFor(*file.plan);
        shown = Analyst(work.imported, roster, own).hasCommunities(work.communities.graphRequest(*file.plan));
    }
    return shown;
}

}  // namespace

void addAnalysisFile(NamedFiles& files, const Roster& roster, const StudyPlan& plan, MemoryStore& store,
                     const CommunityView& view) {
    addFile(files, {.roster = roster, .plan = plan, .view = view}, store);
}

void addAnalysisFile(NamedFiles& files, const Roster& roster, const FindingsRequest& request, MemoryStore& store) {
    addFile(files, {.roster = roster, .findings = request}, store);
}

void addAnalysisFile(NamedFiles& files, const Roster& roster, const ExplorationRequest& request, MemoryStore& store) {
    addFile(files, {.roster = roster, .exploration = request}, store);
}

void addAnalysisFile(NamedFiles& files, const Roster& roster, const RobustnessRequest& request, MemoryStore& store) {
    addFile(files, {.roster = roster, .robustness = request}, store);
}

bool isAnalysisFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / kAnalysisFile, ignored);
}

void adoptAnalysisFolder(const std::filesystem::path& folder, Work& work, const std::shared_ptr<ResultStore>& store,
                         const Job& job) {
    const AnalysisFile file = readAnalysisFile(folder);
    const auto own = std::make_shared<MemoryStore>();
    std::ranges::for_each(file.analyses, [&](const StoredAnalysisPtr& analysis) { own->keepAnalysis(analysis); });
    if (work.runs.empty() && !work.imported) {
        openCohortOf(folder, file, work, job);
    }
    if (file.isOfCohort()) {
        if (!haveSameSubjects(*file.roster, work.runs.empty() ? makeRoster(*work.subset.analysed)
                                                              : *work.runs.front()->result->roster)) {
            throw Error("The results in {} are on other subjects or groups than the results given with them.",
                        utf8(folder));
        }
        if (file.findings) {
            work.findings = *file.findings;
            work.keptFindings = work.reportedFindings();
            work.addTriedFindings(work.findings);
        } else if (file.exploration) {
            work.exploration = file.exploration;
        } else {
            work.robustness = file.robustness;
        }
    } else {
        const Work asStored{
            .imported = work.imported, .plan = *file.plan, .runs = work.runs, .communities = *file.view};
        upgradeAnalyses(asStored, *own, *own, {storedRun(folder)["numerics"].toString().toStdString()});
        if (!showAnalyses(file, work, own)) {
            if (work.runs.empty()) {
                throw Error("{} is about a trained model. Give the folder of its evaluation with it.", utf8(folder));
            }
            throw Error("{} is about other models than those of the evaluations given with it. Give both commands the "
                        "same cohort, splits, seed and settings.",
                        utf8(folder));
        }
    }
    own->moveTo(*store);
}

}  // namespace cohortex
