#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/cohort/subject_filter.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/assembly.h"
#include "engine/io/files.h"
#include "engine/io/matrix_export.h"
#include "engine/store/models/model_file.h"
#include "engine/store/output.h"
#include "engine/store/project/project.h"
#include "engine/store/tables/person_tables.h"
#include "ui/figures/brain/person_scenes.h"
#include "ui/report/person_sheet.h"

#include <QThread>
#include <algorithm>
#include <future>
#include <limits>
#include <set>

namespace cohortex {
namespace {

constexpr int kUsualPages = 10;

/// The options of COHORT, less those that choose or group subjects.
OptionGroup newScanOptions() {
    const std::vector<std::string> unsuited{"demo",     "as-imported", "covariate", "kmeans", "label",
                                            "positive", "group-name",  "ungrouped", "person", "family",
                                            "target",   "cut",         "balance"};
    OptionGroup group = cohortOptions();
    group.title = "Reading the scans";
    std::erase_if(group.options, [&](const Option& option) {
        return std::ranges::any_of(unsuited, [&](const std::string& name) { return option.name.starts_with(name); });
    });
    return group;
}

OptionGroup personOptions() {
    return {"People",
            {{"member", "ID", "Assess a member of the training cohort, if the model keeps its scans", true},
             {"keep", "", "Keep the new scans in the project that stands for MODEL"},
             {"pages", "N", fmt::format("Write a PDF page for each of the first N people (default {})", kUsualPages)},
             {"same-scanner", "", "Say that scans with no stated site come from a training scanner"}}};
}

/// The model, and if it came from a project, that too.
struct ModelSource {
    std::unique_ptr<Project> project;
    Work work;
    SavedModelPtr model;
    std::string hash;
};

ModelSource openModelSource(const std::filesystem::path& path, bool keep, const Job& job) {
    // GCC 12 destroys the work twice if a later part of a braced initialiser throws.
    ModelSource source;
    if (!isProjectFile(path)) {
        if (keep) {
            throw UsageError("--keep needs a project in place of the model. 'cohortex project --model' makes one.");
        }
        source.model = std::make_shared<const SavedModel>(readModelFile(path));
        source.hash = fileSha256(path);
        return source;
    }
    source.project = std::make_unique<Project>(path, keep ? Project::Access::Write : Project::Access::Read);
    if (keep && !source.project->writable()) {
        throw Error("{} is write-protected, so it can keep nobody.", utf8(path));
    }
    source.work = source.project->load(job);
    if (source.work.models.empty()) {
        throw Error(
            "{} holds no model. Train one on the Person page, or pack a new project with 'cohortex project --model'.",
            utf8(path));
    }
    source.model = source.work.models.back();
    source.hash = sha256(modelFileContents(modelOutline(*source.model)));
    return source;
}

void addMembers(Cohort& people, const Arguments& arguments, const Predictor& predictor) {
    if (arguments.has("member") && !predictor.keepsScans()) {
        throw UsageError(
            "--member needs a model that was saved with --keep-scans. Give the member's scan as a file instead.");
    }
    const Cohort members = predictor.members();
    for (const int member : namedSubjects(arguments, "member", members)) {
        people.subjects.push_back(members.subjects[member]);
    }
}

/// Returns the IDs of those who are said to come from a training scanner.
std::set<std::string> addKeptPeople(Cohort& people, const ModelSource& source) {
    std::set<std::string> vouched;
    for (const NewcomerPtr& one : source.work.newcomers) {
        if (one->model == source.model) {
            people.subjects.push_back(one->subject);
            if (one->sameScanner) {
                vouched.insert(one->subject.id);
            }
        } else {
            printNote(fmt::format("{} was scored by an earlier model, and is left out.", one->subject.id));
        }
    }
    return vouched;
}

/// Members and kept people have been read already, so of the options only --exclude can apply to them.
void selectWithoutFiles(Cohort& people, Recipe given) {
    const SubjectFilter filter({.exclude = std::exchange(given.selection.exclude, {})}, people);
    if (const Texts others = recipeArguments(given); !others.empty()) {
        throw UsageError("{} says how to read files of scans, and none are given.", others.front());
    }
    std::erase_if(people.subjects, [&](const Subject& subject) { return filter.objection(subject).has_value(); });
}

QJsonObject describeScoring(const std::filesystem::path& modelPath, const ModelSource& source, const Cohort& people,
                            const Arguments& given) {
    const bool sameScanner = given.has("same-scanner");
    const Predictor& predictor = source.model->predictor;
    Roster roster = makeRoster(people);
    roster.simulated = predictor.simulated;
    roster.inputs.push_back({utf8(modelPath), source.hash});
    QJsonObject run = describeRun(
        "score", roster, {.methods = {predictor.method}, .overrides = predictor.settings, .seed = predictor.seed});
    run.remove("plan");
    Recipe recipe = recipeFrom(given);
    makePathsAbsolute(recipe.source);
    Texts arguments = recipeArguments(recipe);
    for (const std::string& member : given.all("member")) {
        append(arguments, Texts{"--member", member});
    }
    if (sameScanner) {
        arguments.emplace_back("--same-scanner");
    }
    run["arguments"] = jsonTexts(arguments);
    run["model"] = QString::fromStdString(source.hash);
    run["same_scanner"] = sameScanner;
    run["notice"] = kResearchUseNotice;
    return run;
}

void addSheets(NamedFiles& files, const Assessor& assessor, std::span<const Assessment> people, const Texts& names,
               const Job& job) {
    const Scene canvas = people.empty() ? Scene() : personCanvas(assessor.predictor());
    // Charts need this thread. The rest gets threads of its own, since Qt's fonts must not outlive it in the shared
    // ones. They are Qt's threads, because on Windows it frees the fonts of any other from outside it, and crashes.
    std::vector<std::future<std::string>> sheets;
    std::vector<std::unique_ptr<QThread>> threads;
    for (const Assessment& one : people) {
        job.report("Drawing the pages", std::ssize(sheets), std::ssize(people));
        const std::vector<QImage> charts = printPersonCharts(assessor, one);
        if (std::ssize(sheets) >= threadCount()) {
            sheets[sheets.size() - threadCount()].wait();
        }
        std::packaged_task<std::string()> draw(
            [&, held = charts]() mutable { return personSheet(assessor, one, canvas, std::exchange(held, {})); });
        sheets.push_back(draw.get_future());
        threads.emplace_back(QThread::create(std::move(draw)))->start();
    }
    for (int index = 0; std::future<std::string> & sheet : sheets) {
        files[utf8(utf8Path("person-" + names[index++]).replace_extension("pdf"))] = sheet.get();
    }
}

void printAssessments(const Predictor& predictor, const std::vector<Assessment>& people) {
    printLine(predictor.summary());
    printTable(scoresTable(predictor, people));
    std::set<Basis> explained;
    for (const Assessment& one : people) {
        if (explained.insert(one.standing.basis).second) {
            printLine(fmt::format("{}: {}", one.id, basisText(predictor, one.standing)));
        }
        if (const std::string cautions = cautionsText(one); !cautions.empty()) {
            printNote(fmt::format("{}: {}", one.id, cautions));
        }
    }
    if (explained.contains(Basis::UnknownScanner)) {
        printNote("If these scans come from a training scanner, add --same-scanner for a probability and flags.");
    }
    printLine(kResearchUseNotice);
}

Cohort readNewScans(const Arguments& arguments, const SavedModel& model,
                    const std::vector<std::filesystem::path>& files, const Job& job) {
    if (files.empty() && !arguments.has("scans")) {
        Cohort nobody = model.predictor.averageBrain();
        nobody.subjects.clear();
        return nobody;
    }
    Cohort scans = readScansFor(model, files, recipeFrom(arguments), Labels::Ignored, job);
    for (const Note& note : scans.notes) {
        printNote(note.sentence());
    }
    for (const Exclusion& one : scans.excluded) {
        printNote(fmt::format("{} was not scored: {}", one.name, one.reason.phrase()));
    }
    return scans;
}

void runScore(const Arguments& arguments, const Job& job) {
    constexpr const char* kNobodyToScore = "score needs a model, and at least one scan, folder of scans or --member.";
    const auto paths = convertAll(arguments.positionals, utf8Path);
    const bool hasFiles = paths.size() > 1 || arguments.has("scans");
    const bool named = hasFiles || arguments.has("member");
    if (paths.empty() || (!named && !isProjectFile(paths.front()))) {
        throw UsageError("{}", kNobodyToScore);
    }
    const std::filesystem::path out = arguments.requiredPath("out");
    const auto pages = arguments.integer("pages", 0, std::numeric_limits<int>::max()).value_or(kUsualPages);
    ModelSource source = openModelSource(paths.front(), arguments.has("keep"), job);
    const Predictor& predictor = source.model->predictor;
    const bool sameScanner = arguments.has("same-scanner");

    Cohort people = readNewScans(arguments, *source.model, {paths.begin() + 1, paths.end()}, job);
    if (arguments.has("keep")) {
        nameApart(people, source.work.newcomers);
    }
    const Newcomers newcomers = newcomersOf(people, source.model, sameScanner);
    addMembers(people, arguments, predictor);
    std::set<std::string> vouched;
    if (!named) {
        vouched = addKeptPeople(people, source);
    }
    if (!hasFiles) {
        selectWithoutFiles(people, recipeFrom(arguments));
    }
    if (people.subjects.empty()) {
        throw UsageError("{}", kNobodyToScore);
    }
    for (Subject& subject : people.subjects) {
        subject.group = 0;
        subject.attributes.resize(people.columns.size());
    }
    Inputs inputs = Inputs::of(people);
    for (const std::filesystem::path& path : paths) {
        inputs.add(path);
    }
    const OutputFolder folder(out, describeScoring(paths.front(), source, people, arguments),
                              arguments.has("overwrite"), inputs);
    const Assessor assessor(predictor, job);
    const std::vector<Assessment> assessments =
        assessor.assess(people, [&](const Subject& one) { return sameScanner || vouched.contains(one.id); }, job);
    NamedFiles files = assessmentTables(assessor, assessments);
    addSheets(files, assessor, std::span(assessments).first(std::min<std::size_t>(pages, assessments.size())),
              exportNames(people), job);
    folder.finish(files);
    if (arguments.has("keep")) {
        source.work.newcomers = withNewcomers(source.work.newcomers, newcomers);
        source.project->save(source.work);
    }
    printAssessments(predictor, assessments);
    if (people.size() > pages && !arguments.has("pages")) {
        printNote(fmt::format("The first {} people have a PDF page. --pages {} writes all.", pages, people.size()));
    }
}

}  // namespace

Command scoreCommand() {
    return {.name = "score",
            .usage = "MODEL FILE... --out DIR",
            .summary = "Put new scans or members in context with a saved model, or a project's, for research.",
            .groups = {personOptions(), newScanOptions(), threadOptions(),
                       outputOptions(
                           "DIR", "The folder for the probabilities, neighbours, deviations, communities and pages.")},
            .run = runScore,
            .qt = QtUse::Painting,
            .maxPositionals = std::numeric_limits<int>::max(),
            .examples = {"nyu.cxmodel new/sub-01.1D new/sub-02.1D --out scores",
                         "study.cohortex --member sub-07 --out sub-07"}};
}

}  // namespace cohortex
