#include "engine/store/project/work_tables.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/store/cohort_record.h"
#include "engine/store/migration/migration.h"
#include "engine/store/models/model_file.h"
#include "engine/store/project/rows.h"
#include "engine/store/record_codec.h"

#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

// The rows of these tables are keyed by the hash of their record, so cohorts share their scans and runs their cohort.
constexpr std::array kObjectTables{"scans", "cohorts", "runs", "models"};
const std::string kWorkKey = "work";
const std::string kReusedKey = "reused";

/// Analyses can be computed again, so beyond this size the oldest make room.
constexpr std::size_t kAnalysisCacheBytes = 256 << 20;

bool hasAnalyses(Database& database) {
    return !database.query("SELECT name FROM sqlite_master WHERE name = 'analyses'").empty();
}

struct StoredView {
    int run = 0;
    std::string method;

    void fields(auto& field) {
        field("run", run);
        field("method", method);
    }
};

struct StoredFigure {
    std::string name;
    CommunityView view;

    void fields(auto& field) {
        field("name", name);
        field("view", view);
    }
};

struct StoredNewcomer {
    Newcomer newcomer;
    std::string scan;
    std::string model;
    std::optional<Texts> otherScans;

    void fields(auto& field) {
        newcomer.subject.fields(field);
        field("sameScanner", newcomer.sameScanner);
        field("scan", scan);
        field("model", model);
        field("otherScans", otherScans);
    }
};

/// Its cohort, runs, models and scans are the keys of their rows.
struct StoredWork {
    std::string name;
    std::string imported;
    Recipe choices;
    StudyPlan plan;
    FindingsRequest findings;
    std::vector<FindingsRequest> keptFindings;
    std::vector<FindingsRequest> triedFindings;
    CommunityView communities;
    Texts runs;
    Texts models;
    std::vector<StoredView> views;
    std::vector<StoredFigure> figures;
    std::vector<StoredNewcomer> newcomers;
    std::optional<ExplorationRequest> exploration;
    std::optional<RobustnessRequest> robustness;
    std::optional<std::string> selectedSubject;
    std::optional<ArmsSetAside> armsSetAside;
    std::optional<Texts> triedOn;

    void fields(auto& field) {
        field("name", name);
        field("imported", imported);
        field("choices", choices);
        field("plan", plan);
        field("findings", findings);
        field("keptFindings", keptFindings);
        field("triedFindings", triedFindings);
        field("communities", communities);
        field("runs", runs);
        field("models", models);
        field("views", views);
        field("figures", figures);
        field("newcomers", newcomers);
        field("exploration", exploration);
        field("robustness", robustness);
        field("selectedSubject", selectedSubject);
        field("armsSetAside", armsSetAside);
        field("triedOn", triedOn);
    }
};

/// Runs `decode`, and names the file if it finds fault with a record.
template <typename Decode>
auto decodeFrom(const Database& database, const Decode& decode) {
    try {
        return decode();
    } catch (const Error&) {
        throw DamagedFile("{} is damaged: a part of it no longer matches its checksum. It was left as it is; use "
                          "another copy.",
                          utf8(database.path()));
    }
}

/// Null if the row is missing or damaged: either way it is computed again.
template <typename Object, typename Restore>
std::shared_ptr<const Object> readCached(Database& database, const char* table, const std::string& key,
                                         const Restore& restore) {
    const std::optional<std::string> bytes = findRow(database, table, key);
    try {
        return bytes ? std::make_shared<const Object>(restore(decodeRecord(*bytes))) : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

class WorkWriter {
public:
    WorkWriter(Database& database, const RowKeys& stored) : database_(database), stored_(stored) {}

    RowKeys write(const Work& work) {
        const Choices choices = work.subset.grouped ? work.subset.choices() : Choices();
        StoredWork stored{work.name(),
                          cohortKey(work.imported),
                          {.target = choices.target, .selection = choices.selection},
                          work.plan,
                          work.findings,
                          work.keptFindings,
                          work.triedFindings,
                          work.communities,
                          keysOf(work.runs, &WorkWriter::runKey),
                          keysOf(work.models, &WorkWriter::modelKey)};
        stored.exploration = work.exploration;
        stored.robustness = work.robustness;
        stored.selectedSubject = work.selectedSubject;
        stored.armsSetAside = work.armsSetAside;
        stored.triedOn = work.triedOn;
        for (const auto& [run, method] : work.methods) {
            stored.views.push_back({run, method});
        }
        for (const auto& [name, view] : work.figures) {
            stored.figures.push_back({name, view});
        }
        for (const NewcomerPtr& one : work.newcomers) {
            stored.newcomers.push_back({*one, scanKey(one->subject.observation.scan), modelKey(one->model),
                                        keysOf(one->subject.otherScans, &WorkWriter::scanKey)});
        }
        if (const std::string bytes = encodeRecord(withFormat(toRecord(stored)));
            bytes != findRow(database_, "work", kWorkKey)) {
            putRow(database_, "work", kWorkKey, bytes);
            removeLeftovers();
        }
        return std::move(used_);
    }

private:
    template <typename Items, typename KeyOf>
    Texts keysOf(const Items& items, KeyOf keyOf) {
        Texts keys;
        keys.reserve(items.size());
        for (const auto& item : items) {
            keys.push_back((this->*keyOf)(item));
        }
        return keys;
    }

    std::string store(const char* table, const std::shared_ptr<const void>& object,
                      const std::function<Record()>& makeRecord) {
        std::string& key = used_[object];
        if (const auto known = stored_.find(object); known != stored_.end()) {
            key = known->second;
        } else if (key.empty()) {
            const std::string bytes = encodeRecord(makeRecord());
            key = sha256(bytes);
            putRow(database_, table, key, bytes);
        }
        return key;
    }

    std::string scanKey(const std::shared_ptr<const Scan>& scan) {
        return store("scans", scan, [&] { return scanRecord(scan); });
    }

    std::string cohortKey(const CohortPtr& cohort) {
        if (!cohort) {
            return {};
        }
        if (used_.contains(cohort)) {
            return used_[cohort];
        }
        const Texts scans = keysOf(scansOfCohort(*cohort), &WorkWriter::scanKey);
        return store("cohorts", cohort, [&] {
            Record record = cohortOutline(*cohort);
            record.fields["scans"] = scans;
            return record;
        });
    }

    std::string runKey(const RunPtr& run) {
        const std::string cohort = cohortKey(run->cohort);
        return store("runs", run, [&] {
            return Record{{{"number", static_cast<double>(run->number)},
                           {"finished", run->finished.toUTC().toString(Qt::ISODateWithMs).toStdString()},
                           {"cohort", cohort},
                           {"result", std::vector{withFormat(toRecord(*run->result))}}}};
        });
    }

    std::string modelKey(const SavedModelPtr& model) {
        if (used_.contains(model)) {
            return used_[model];
        }
        const Texts scans = keysOf(scansOfCohort(model->predictor.members()), &WorkWriter::scanKey);
        return store("models", model, [&] {
            Record record = modelOutline(*model);
            record.fields["scans"] = scans;
            return record;
        });
    }

    void removeLeftovers() {
        std::set<std::string> needed;
        for (const auto& [object, key] : used_) {
            needed.insert(key);
        }
        for (const char* table : kObjectTables) {
            for (const std::string& key : keysIn(database_, table)) {
                if (!needed.contains(key)) {
                    removeRow(database_, table, key);
                }
            }
        }
    }

    Database& database_;
    const RowKeys& stored_;
    RowKeys used_;
};

class WorkReader {
public:
    WorkReader(Database& database, RowKeys& keys, const Job& job)
        : database_(database), keys_(keys), job_(job), scanCount_(static_cast<int>(keysIn(database, "scans").size())) {}

    Work read() {
        auto stored = fromRecord<StoredWork>(upgraded(Stored::Work, row("work", kWorkKey),
                                                      [this](const std::string& key) { return row("cohorts", key); }));
        Work work{.imported = cohort(stored.imported),
                  .plan = stored.plan,
                  .runs = convertAll(stored.runs, [this](const std::string& key) { return run(key); }),
                  .models = convertAll(stored.models, [this](const std::string& key) { return model(key); }),
                  .findings = stored.findings,
                  .keptFindings = stored.keptFindings,
                  .triedFindings = stored.triedFindings,
                  .communities = stored.communities,
                  .selectedSubject = stored.selectedSubject.value_or(""),
                  .exploration = stored.exploration,
                  .robustness = stored.robustness,
                  .armsSetAside = stored.armsSetAside,
                  .triedOn = stored.triedOn.value_or(Texts())};
        work.subset = makeSubset(work.imported, {stored.choices.target, stored.choices.selection});
        for (const auto& [run, method] : stored.views) {
            work.methods[run] = method;
        }
        for (const auto& [name, view] : stored.figures) {
            work.figures[name] = view;
        }
        for (auto& [newcomer, scanKey, modelKey, otherKeys] : stored.newcomers) {
            newcomer.model = model(modelKey);
            newcomer.subject.observation.scan = scan(scanKey);
            newcomer.subject.otherScans =
                convertAll(otherKeys.value_or(Texts()), [this](const std::string& key) { return scan(key); });
            requireMatch(newcomer.subject.connectivity().rows() == newcomer.model->predictor.atlas->size());
            work.newcomers.push_back(std::make_shared<const Newcomer>(std::move(newcomer)));
        }
        return work;
    }

private:
    Record row(const char* table, const std::string& key) {
        job_.report("Opening the project", scansRead_, scanCount_);
        const std::string bytes = findRow(database_, table, key).value_or("");
        return decodeFrom(database_, [&] { return decodeRecord(bytes); });
    }

    /// Each row becomes one object, however often it is referred to.
    template <typename Object, typename Restore>
    std::shared_ptr<const Object> share(const char* table, const std::string& key, const Restore& restore) {
        std::shared_ptr<const void>& object = objects_[{table, key}];
        if (!object) {
            object = restore(row(table, key));
            keys_[object] = key;
        }
        return std::static_pointer_cast<const Object>(object);
    }

    std::shared_ptr<const Scan> scan(const std::string& key) {
        return share<Scan>("scans", key, [this](const Record& record) {
            ++scansRead_;
            return scanFromRecord(record);
        });
    }

    Scans scansOf(const Record& record) {
        return convertAll(record.getOr<Texts>("scans", {}), [this](const std::string& key) { return scan(key); });
    }

    CohortPtr cohort(const std::string& key) {
        if (key.empty()) {
            return nullptr;
        }
        return share<Cohort>("cohorts", key, [this](const Record& record) {
            return std::make_shared<const Cohort>(cohortFromOutline(record, scansOf(record)));
        });
    }

    SavedModelPtr model(const std::string& key) {
        return share<SavedModel>("models", key, [this](const Record& record) {
            return std::make_shared<const SavedModel>(modelFromOutline(record, scansOf(record)));
        });
    }

    RunPtr run(const std::string& key) {
        return share<Run>("runs", key, [this](const Record& record) {
            const QString finished = QString::fromStdString(record.get<std::string>("finished"));
            return std::make_shared<const Run>(Run{record.integer("number"),
                                                   QDateTime::fromString(finished, Qt::ISODateWithMs).toLocalTime(),
                                                   cohort(record.get<std::string>("cohort")),
                                                   restoreStudy(upgraded(Stored::Study, record.child("result")))});
        });
    }

    Database& database_;
    RowKeys& keys_;
    const Job& job_;
    int scanCount_;
    int scansRead_ = 0;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const void>> objects_;
};

}  // namespace

void createTables(Database& database) {
    Texts tables{"work", "outcomes", "analyses"};
    tables.insert(tables.end(), kObjectTables.begin(), kObjectTables.end());
    for (const std::string& table : tables) {
        database.query(fmt::format("CREATE TABLE {} (key TEXT PRIMARY KEY NOT NULL, record BLOB NOT NULL)", table));
    }
    writeWork(database, {}, {});
}

RowKeys writeWork(Database& database, const Work& work, const RowKeys& stored) {
    return WorkWriter(database, stored).write(work);
}

Work readWork(Database& database, RowKeys& keys, const Job& job) {
    return WorkReader(database, keys, job).read();
}

WorkSummary readSummary(Database& database) {
    const Record record = decodeRecord(findRow(database, "work", kWorkKey).value_or(""));
    return {record.get<std::string>("name"), static_cast<int>(record.get<Texts>("runs").size()),
            static_cast<int>(keysIn(database, "outcomes").size())};
}

void writeOutcome(Database& database, const Outcome& outcome) {
    putRow(database, "outcomes", outcome.key, encodeRecord(toRecord(outcome)));
}

OutcomePtr readOutcome(Database& database, const std::string& key) {
    return readCached<Outcome>(database, "outcomes", key, fromRecord<Outcome>);
}

void removeOutcome(Database& database, const std::string& key) {
    removeRow(database, "outcomes", key);
}

void writeReusedFits(Database& database, const FitKeys& keys) {
    putRow(database, "work", kReusedKey, fmt::to_string(fmt::join(keys, " ")));
}

FitKeys readReusedFits(Database& database) {
    const std::optional<std::string> text = findRow(database, "work", kReusedKey);
    const Texts keys = text ? splitText(*text, ' ') : Texts();
    return {keys.begin(), keys.end()};
}

void writeAnalysis(Database& database, const StoredAnalysis& analysis) {
    putRow(database, "analyses", analysis.key, encodeRecord(analysis.result));
    trimTable(database, "analyses", kAnalysisCacheBytes);
}

StoredAnalysisPtr readAnalysis(Database& database, const std::string& key) {
    if (!hasAnalyses(database)) {
        return nullptr;
    }
    return readCached<StoredAnalysis>(database, "analyses", key,
                                      [&](Record record) { return StoredAnalysis{key, std::move(record)}; });
}

Texts analysisKeys(Database& database) {
    return hasAnalyses(database) ? keysIn(database, "analyses") : Texts();
}

}  // namespace cohortex
