#include "tests/engine/store/project/sample_work.h"

#include "engine/analysis/study/study.h"
#include "engine/cohort/demo.h"
#include "engine/store/cohort_record.h"
#include "engine/store/models/model_file.h"
#include "engine/store/project/project.h"
#include "engine/store/record_codec.h"

#include <fmt/ranges.h>

namespace cohortex::test {

Work sampleWork(std::uint64_t seed) {
    Cohort demo = demoCohort({.subjects = 32, .regions = 12, .seed = seed});
    demo.excluded.push_back({"Zoë'); DROP TABLE scans;--", {"no label"}});
    const auto cohort = std::make_shared<const Cohort>(std::move(demo));
    Work work{.imported = cohort,
              .subset =
                  makeSubset(cohort, {.selection = {.exclude = {cohort->subjects[0].id, cohort->subjects[5].id}}}),
              .plan = {.methods = {"linear"}, .repeats = 2, .rivals = false}};
    const CohortPtr analysed = work.subset.analysed;
    MemoryStore store;
    work.runs.push_back(std::make_shared<const Run>(
        Run{1, QDateTime::fromSecsSinceEpoch(1'700'000'000), analysed, runStudy(*analysed, work.plan, store, {})}));
    work.models.push_back(std::make_shared<const SavedModel>(trainModel(*analysed, work.plan, {})));
    work.newcomers =
        newcomersOf(demoCohort({.subjects = 2, .regions = 12, .seed = seed + 100}), work.models.back(), true);
    work.findings = {.effect = "age", .adjust = Texts{"sex"}, .tail = Tail::Less, .threshold = 2.5};
    work.keptFindings = {
        {.classical = true, .contrast = Contrast{{"a"}, {"b", "c"}}, .moderator = "sex", .focus = {{"x"}, {"y"}}}};
    work.addTriedFindings(work.findings);
    work.armsSetAside = {"memory", {.target = {.labelColumn = "group"}}};
    work.communities = {
        .settings = {{"window", "7"}},
        .brains = brainNames(*analysed, {{{false, 3}, {true, 0}}}),
        .picture = CommunityPicture::Ring,
        .figure = {.panels = {SheetPanel::Ring}, .letters = false, .millimetres = 90, .headings = {"", "Zoë"}}};
    work.figures["four.png"] = {.paint = CommunityPaint::Networks, .connections = 5};
    return work;
}

void writeProject(const std::filesystem::path& path, const Work& work) {
    Project project;
    project.save(work);
    project.saveAs(path);
}

OutcomePtr numberedOutcome(int number) {
    return std::make_shared<const Outcome>(
        Outcome{.key = std::to_string(number), .groupScores = Matrix::Constant(1000, 2, static_cast<float>(number))});
}

std::string workBytes(const Work& work) {
    const auto cohortBytes = [](const CohortPtr& cohort) { return cohort ? encodeRecord(cohortRecord(*cohort)) : ""; };
    std::string bytes = fmt::format("{}{}{}{}{}", cohortBytes(work.imported), cohortBytes(work.subset.grouped),
                                    convertAll(work.subset.selection.where, &Condition::text),
                                    work.subset.selection.exclude, encodeRecord(toRecord(work.plan)));
    for (const RunPtr& run : work.runs) {
        bytes += fmt::format("{} {} {}{}", run->number, run->finished.toMSecsSinceEpoch(), cohortBytes(run->cohort),
                             encodeRecord(toRecord(*run->result)));
    }
    for (const SavedModelPtr& model : work.models) {
        bytes += encodeRecord(modelRecord(*model));
    }
    for (const NewcomerPtr& one : work.newcomers) {
        bytes += fmt::format("{}{}{}", encodeRecord(toRecord(one->subject)),
                             encodeRecord(scanRecord(one->subject.observation.scan)),
                             std::ranges::find(work.models, one->model) - work.models.begin());
    }
    for (const auto& requests : {work.reportedFindings(), work.triedFindings}) {
        for (const FindingsRequest& request : requests) {
            bytes += encodeRecord(toRecord(request));
        }
    }
    bytes += encodeRecord(toRecord(work.communities));
    bytes += fmt::format("{}{}", work.triedOn, encodeRecord(toRecord(work.armsSetAside.value_or(ArmsSetAside()))));
    for (const auto& [name, view] : work.figures) {
        bytes += name + encodeRecord(toRecord(view));
    }
    return bytes;
}

}  // namespace cohortex::test
