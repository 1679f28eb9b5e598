#include "engine/store/analysis_folder.h"

#include "engine/io/files.h"
#include "engine/store/migration.h"
#include "engine/store/record_codec.h"
#include "engine/store/result_folder.h"

namespace cohortex {
namespace {

constexpr const char* kAnalysisFile = "analysis.bin";

void addStoredAnalyses(NamedFiles& files, Record record, MemoryStore& store) {
    record.fields["analyses"] = convertAll(store.analyses(), [](const StoredAnalysisPtr& one) {
        return Record{{{"key", one->key}, {"result", Records{one->result}}}};
    });
    files[kAnalysisFile] = encodeRecord(withFormat(std::move(record)));
}

void adoptFindings(const std::filesystem::path& folder, const Record& record, Work& work, const Job& job) {
    const Roster roster = fromRecord<Roster>(record.child("roster"));
    work.findings = fromRecord<FindingsRequest>(record.child("findings"));
    if (work.runs.empty() && !work.imported) {
        work.imported = reopenCohort(roster, job);
        if (!work.imported) {
            throw Error("The findings in {} need their cohort's files, which have moved or changed.", utf8(folder));
        }
        work.subset = makeSubset(work.imported);
    } else if (roster.fingerprint != (work.runs.empty() ? makeRoster(*work.subset.analysed).fingerprint
                                                        : work.runs.front()->result->roster->fingerprint)) {
        throw Error("The findings in {} are on other subjects or groups than the results given with them.",
                    utf8(folder));
    }
}

}  // namespace

void addAnalysisFile(NamedFiles& files, const StudyPlan& plan, MemoryStore& store, const CommunityView& view) {
    addStoredAnalyses(files, {{{"plan", Records{toRecord(plan)}}, {"view", Records{communityViewRecord(view)}}}},
                      store);
}

void addFindingsFile(NamedFiles& files, const Roster& roster, const FindingsRequest& request, MemoryStore& store) {
    addStoredAnalyses(files, {{{"roster", Records{toRecord(roster)}}, {"findings", Records{toRecord(request)}}}},
                      store);
}

bool isAnalysisFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / kAnalysisFile, ignored);
}

void adoptAnalysisFolder(const std::filesystem::path& folder, Work& work, const std::shared_ptr<ResultStore>& store,
                         const Job& job) {
    const Record record = upgraded(Stored::Analyses, decodeRecord(readFile(folder / kAnalysisFile)));
    const auto own = std::make_shared<MemoryStore>();
    for (const Record& analysis : record.get<Records>("analyses")) {
        own->keepAnalysis(std::make_shared<const StoredAnalysis>(
            StoredAnalysis{analysis.get<std::string>("key"), analysis.child("result")}));
    }
    if (record.fields.contains("findings")) {
        adoptFindings(folder, record, work, job);
        own->moveTo(*store);
        return;
    }
    const StudyPlan plan = fromRecord<StudyPlan>(record.child("plan"));
    const RunView view{plan.methods.at(0), restoreCommunityView(record.child("view"))};
    bool adopted = false;
    for (const RunPtr& run : work.runs) {
        const StudyResult& study = *run->result;
        const Analyst analyst(run->cohort, study.roster, own);
        if (analyst.hasCommunities(view.communitiesRequest(study))) {
            work.methods[run->number] = view.method;
            work.communities = view.communities;
            adopted = true;
        }
        adopted = adopted || analyst.hasExplanation(view.request(study));
    }
    if (work.runs.empty() && work.imported) {
        const auto roster = std::make_shared<const Roster>(makeRoster(*work.imported));
        adopted = Analyst(work.imported, roster, own).hasCommunities(view.communities.graphRequest(plan));
        work.communities = view.communities;
    }
    if (!adopted) {
        throw Error("{} is about other models than those of the evaluations given with it. Give both commands the same "
                    "cohort, splits, seed and settings.",
                    utf8(folder));
    }
    own->moveTo(*store);
}

}  // namespace cohortex
