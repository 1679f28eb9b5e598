#include "engine/store/analysis_folder.h"

#include "engine/io/files.h"
#include "engine/store/migration.h"
#include "engine/store/record_codec.h"

namespace cohortex {
namespace {

constexpr const char* kAnalysisFile = "analysis.bin";

}  // namespace

void addAnalysisFile(NamedFiles& files, const StudyPlan& plan, MemoryStore& store, const CommunityView& view) {
    const auto analysisRecord = [](const StoredAnalysisPtr& one) {
        return Record{{{"key", one->key}, {"result", Records{one->result}}}};
    };
    files[kAnalysisFile] = encodeRecord(withFormat({{{"plan", Records{planRecord(plan)}},
                                                     {"view", Records{communityViewRecord(view)}},
                                                     {"analyses", convertAll(store.analyses(), analysisRecord)}}}));
}

bool isAnalysisFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / kAnalysisFile, ignored);
}

void adoptAnalysisFolder(const std::filesystem::path& folder, Work& work, const std::shared_ptr<ResultStore>& store) {
    const Record record = upgraded(Stored::Analyses, decodeRecord(readFile(folder / kAnalysisFile)));
    const auto own = std::make_shared<MemoryStore>();
    for (const Record& analysis : record.get<Records>("analyses")) {
        own->keepAnalysis(std::make_shared<const StoredAnalysis>(
            StoredAnalysis{analysis.get<std::string>("key"), analysis.child("result")}));
    }
    const StudyPlan plan = restorePlan(record.child("plan"));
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
