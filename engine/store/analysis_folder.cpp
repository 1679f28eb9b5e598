#include "engine/store/analysis_folder.h"

#include "engine/io/files.h"
#include "engine/model/typed_settings.h"
#include "engine/store/migration.h"
#include "engine/store/record_codec.h"

namespace cohortex {
namespace {

constexpr const char* kAnalysisFile = "analysis.bin";

}  // namespace

void addAnalysisFile(NamedFiles& files, const StudyPlan& plan, MemoryStore& store) {
    const auto analysisRecord = [](const StoredAnalysisPtr& one) {
        return Record{{{"key", one->key}, {"result", Records{one->result}}}};
    };
    files[kAnalysisFile] = encodeRecord(withFormat(
        {{{"plan", Records{planRecord(plan)}}, {"analyses", convertAll(store.analyses(), analysisRecord)}}}));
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
    bool adopted = false;
    for (const RunPtr& run : work.runs) {
        const StudyResult& study = *run->result;
        const RunView view{plan.methods.at(0), communityCountOf(plan.overrides, study.roster->regionCount)};
        const Analyst analyst(run->cohort, study.roster, own);
        if (analyst.hasCommunities(view.request(study))) {
            work.views[run->number] = view;
            adopted = true;
        }
        adopted = adopted || analyst.hasExplanation(view.request(study));
    }
    if (!adopted) {
        throw Error("{} is about other models than those of the evaluations given with it. Give both commands the same "
                    "cohort, splits, seed and settings.",
                    utf8(folder));
    }
    own->moveTo(*store);
}

}  // namespace cohortex
