#include "engine/store/result_folder.h"

#include "engine/cohort/former_positions.h"
#include "engine/core/platform.h"
#include "engine/import/answers.h"
#include "engine/io/files.h"
#include "engine/store/migration/migration.h"
#include "engine/store/moved_files.h"
#include "engine/store/output.h"
#include "engine/store/project/loading.h"
#include "engine/store/record_codec.h"
#include "engine/store/tables/result_tables.h"

namespace cohortex {
namespace {

constexpr const char* kStudyFile = "study.bin";

OutputFolder studyFolder(const std::filesystem::path& folder, bool overwrite, const StudyResult& study,
                         const Inputs& inputs) {
    Texts names = resultTableNames(study);
    names.emplace_back(kStudyFile);
    inputs.guardRunFolder(folder, names);
    QJsonObject run = describeRun(study.arguments().front(), *study.roster, study.plan);
    run["numerics"] = QString::fromStdString(study.numerics);
    return {folder, run, overwrite, inputs};
}

void finishStudyFolder(const OutputFolder& folder, const StudyResult& result, NamedFiles files = {}) {
    files.merge(resultTables(result));
    files[kStudyFile] = encodeRecord(withFormat(toRecord(result)));
    folder.finish(files);
}

/// The work in progress, and behind it the outcomes of the study that the folder held before.
class ResumingStore : public FolderOutcomeStore {
public:
    explicit ResumingStore(const OutputFolder& folder) : FolderOutcomeStore(folder.beginWork()) {
        if (const StudyResultPtr earlier = earlierStudy(folder.path())) {
            keepOutcomes(*earlier, earlier_);
        }
    }

    OutcomePtr find(const std::string& key) override {
        const OutcomePtr outcome = earlier_.find(key);
        return outcome ? outcome : FolderOutcomeStore::find(key);
    }

private:
    static StudyResultPtr earlierStudy(const std::filesystem::path& folder) {
        try {
            return readResultFolder(folder);
        } catch (const Error&) {
            return nullptr;
        }
    }

    MemoryStore earlier_;
};

}  // namespace

OutcomePtr FolderOutcomeStore::find(const std::string& key) {
    const std::filesystem::path file = folder_ / utf8Path(key + ".bin");
    if (std::error_code absent; !std::filesystem::exists(file, absent)) {
        return nullptr;
    }
    try {
        return std::make_shared<const Outcome>(fromRecord<Outcome>(decodeRecord(readFile(file))));
    } catch (const Error&) {
        return nullptr;
    }
}

void FolderOutcomeStore::keep(const OutcomePtr& outcome) {
    writeFile(folder_ / utf8Path(outcome->key + ".bin"), encodeRecord(toRecord(*outcome)));
}

StudyResultPtr runStudyInto(const std::filesystem::path& folder, bool overwrite, const Cohort& cohort,
                            const StudyPlan& plan, const Job& job, const MoreFiles& more) {
    const StudyTasks work = listTasks(cohort, plan);
    const OutputFolder output = studyFolder(folder, overwrite, work.blank, Inputs::of(cohort));
    ResumingStore store(output);
    StudyResultPtr result;
    try {
        result = runStudy(cohort, work, store, job);
    } catch (const Error&) {
        output.abandon();
        throw;
    }
    finishStudyFolder(output, *result, more ? more(*result) : NamedFiles());
    return result;
}

void writeResultFolder(const std::filesystem::path& folder, bool overwrite, const StudyResult& result,
                       const Inputs& inputs, const MoreFiles& more) {
    if (!result.finished()) {
        throw Error("The study has not finished, so there are no results to write yet.");
    }
    finishStudyFolder(studyFolder(folder, overwrite, result, inputs), result, more ? more(result) : NamedFiles());
}

void keepOutcomes(const StudyResult& result, OutcomeStore& store) {
    for (const MethodResult& entry : result.methods) {
        for (const OutcomePtr& outcome : entry.outcomes) {
            store.keep(outcome);
        }
    }
}

bool isResultFolder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / kStudyFile, ignored) || holdsUnfinishedRun(folder);
}

StudyResultPtr readResultFolder(const std::filesystem::path& folder) {
    if (!isResultFolder(folder)) {
        throw Error("{} is not a folder written by 'cohortex evaluate' or 'cohortex sweep': it has no {}.",
                    utf8(folder), kStudyFile);
    }
    if (!std::filesystem::exists(folder / kStudyFile)) {
        throw Error("The run in {} has not finished. Give its command again, and it goes on where it stopped.",
                    utf8(folder));
    }
    const std::string bytes = readFile(folder / kStudyFile);
    try {
        StudyResultPtr result = restoreStudy(upgraded(Stored::Study, decodeRecord(bytes)));
        if (!result->finished()) {
            throw Error("Some of its fits are missing.");
        }
        return result;
    } catch (const Error& error) {
        throw Error("Cannot open the results in {}. {}", utf8(folder), error.what());
    }
}

CohortPtr reopenCohort(const Roster& roster, const std::filesystem::path& folder, const Job& job) {
    constexpr int kMostReadings = 12;
    // The files may raise a question that the release which read them did not ask. The roster tells the right answer.
    std::vector<Recipe> readings{roster.recipe};
    if (Recipe moved = withFilesNear(roster.recipe, folder); moved != roster.recipe) {
        readings.push_back(std::move(moved));
    }
    for (int next = 0; next < std::min<int>(std::ssize(readings), kMostReadings); ++next) {
        try {
            auto cohort = std::make_shared<Cohort>(loadCohort(readings[next], job));
            if (haveSameSubjects(makeRoster(*cohort), roster)) {
                return cohort;
            }
            // The fingerprint covers the regions' positions.
            cohort->atlas = std::make_shared<const Atlas>(withFormerPositions(*cohort->atlas));
            if (haveSameSubjects(makeRoster(*cohort), roster)) {
                return cohort;
            }
        } catch (const Ambiguity& question) {
            for (const Ambiguity::Choice& choice : question.choices) {
                readings.push_back(withAnswer(readings[next], question, choice.value));
            }
        } catch (const Error&) {
            continue;
        }
    }
    return nullptr;
}

}  // namespace cohortex
