#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/model/typed_settings.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/output.h"
#include "engine/store/tables/community_tables.h"

#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "ui/figures/brain/community_figure.h"
#include "ui/figures/brain/community_scenes.h"
#include "ui/figures/brain/turning_film.h"
#include <QString>
#include <QStringList>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

template <typename Choice>
void readNames(const Arguments& arguments, const std::string& option, const Texts& names, std::set<Choice>& chosen) {
    if (!arguments.has(option)) {
        return;
    }
    chosen.clear();
    for (const QString& word : QString::fromStdString(arguments.text(option)).split(',')) {
        const auto found = std::ranges::find(names, word.toStdString());
        if (found == names.end()) {
            throw UsageError("--{} has no '{}'. Choose among {}.", option, word.toStdString(), fmt::join(names, ", "));
        }
        chosen.insert(static_cast<Choice>(found - names.begin()));
    }
}

CommunityView readCommunityView(const Arguments& arguments, const StudyPlan& plan) {
    CommunityView view{.settings = communitySettings(plan.overrides),
                       .seed = plan.seed,
                       .connections = static_cast<int>(arguments.integer("connections", 0, 10000).value_or(-1)),
                       .figure = {.pial = arguments.has("pial"),
                                  .letters = !arguments.has("no-letters"),
                                  .titles = !arguments.has("no-titles"),
                                  .legend = !arguments.has("no-legend"),
                                  .regionLabels = arguments.has("region-labels"),
                                  .identify = arguments.has("identify")}};
    view.figure.millimetres =
        arguments.integer("width", FigurePlan::kLeastWidth, FigurePlan::kMostWidth).value_or(view.figure.millimetres);
    readNames(arguments, "panels", kSheetPanelNames, view.figure.panels);
    readNames(arguments, "views", kSphereViewNames, view.figure.views);
    if (arguments.has("compare") && (arguments.all("compare").size() != 2 || arguments.has("typical"))) {
        throw UsageError("Give --compare twice, for brains A and B, or else --typical.");
    }
    if (arguments.has("title")) {
        view.figure.headings = arguments.all("title");
    }
    if (view.figure.headings.size() != 2) {
        throw UsageError("Give --title twice, for brains A and B.");
    }
    return view;
}

BrainChoice namedBrain(const Cohort& cohort, const std::string& name) {
    Texts names = cohort.groups;
    std::ranges::transform(cohort.subjects, std::back_inserter(names), &Subject::id);
    const int index = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (index == std::ssize(names)) {
        throw UsageError("--compare: the cohort has no group or subject '{}'. Did you mean '{}'?", name,
                         nearestWord(name, names));
    }
    return index < cohort.groupCount() ? BrainChoice{true, index} : BrainChoice{false, index - cohort.groupCount()};
}

/// -1 if none is named.
int namedSeed(const Arguments& arguments, const Atlas& atlas) {
    if (!arguments.has("connections-of")) {
        return -1;
    }
    const std::string name = arguments.text("connections-of");
    const Texts names = convertAll(atlas.regions, &Region::name);
    if (!contains(names, name)) {
        throw UsageError("--connections-of: the cohort has no region '{}'. Did you mean '{}'?", name,
                         nearestWord(name, names));
    }
    return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

/// The figure, and the film if that is asked for.
NamedFiles communityPictures(const Arguments& arguments, const Communities& communities, const CommunityView& view,
                             int seed, const Job& job) {
    const RegionLayoutPtr layout = makeRegionLayout(*communities.cohort->atlas);
    const BrainPair pair = brainPair(communities, view.brainsIn(*communities.cohort));
    FigureContents contents = communityContents(pair, communities, layout, view);
    if (seed >= 0) {
        for (int side = 0; Scene & scene : seedScenes(pair, layout, CommunityPicture::Spheres, seed)) {
            scene.title = contents.scenes[side].title;
            contents.scenes[side++] = std::move(scene);
        }
        contents.notes = {contents.scenes.front().footnote};
        contents.flow.reset();
    }
    const QImage figure = sceneFigure(contents, view.figure);
    NamedFiles files;
    files[arguments.has("pdf") ? "figure.pdf" : "figure.png"] =
        arguments.has("pdf") ? pdfOfImage(figure) : pngBytes(figure);
    if (arguments.has("film")) {
        const bool cortex = view.figure.panels.contains(SheetPanel::Cortex);
        for (Scene& scene : contents.scenes) {
            scene.picture = cortex ? ScenePicture::Cortex : ScenePicture::Spheres;
            if (cortex && seed < 0) {
                scene.footnote.clear();  // It speaks of the connections.
            }
        }
        files["film.gif"] = turningFilm(contents.scenes, Camera::standard(StandardView::Oblique), job);
    }
    return files;
}

void printCommunities(const StudyPlan& plan, const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    printLine(fmt::format("{} communities by {} in each of {}{}: {}.", communities.count,
                          usesTrainedEmbedding(plan.overrides) ? plan.methods.front() : "the higher-order graph",
                          headCount(cohort), cohort.simulated ? " (simulated data)" : "",
                          fmt::join(convertAll(communities.names, &CommunityName::title), "; ")));
    printLine(replicationText(communities.replication));
    printLine(groupComparisonText(communities));
    printTable(communityDifferencesTable(communities));
    if (!communities.differingRegions().empty()) {
        printTable(regionDifferencesTable(communities));
    }
    if (!std::isnan(communities.mirrorShare)) {
        printLine(fmt::format("Mirror regions share a community {:.3f} of the time, over all subjects.",
                              communities.mirrorShare));
    }
}

void runCommunities(const Arguments& arguments, const Job& job) {
    const std::string out = arguments.required("out");
    const StudyPlan plan = readSingleMethodPlan(arguments);
    CommunityView view = readCommunityView(arguments, plan);
    const auto cohort = std::make_shared<const Cohort>(openCohort(arguments, job));
    const std::vector<int> subjects = namedSubjects(arguments, "subject", *cohort);
    const int seed = namedSeed(arguments, *cohort->atlas);
    if (const Texts named = arguments.all("compare"); !named.empty()) {
        view.brains = brainNames(*cohort, {namedBrain(*cohort, named[0]), namedBrain(*cohort, named[1])});
    }
    const auto roster = std::make_shared<const Roster>(makeRoster(*cohort));
    QJsonObject run = describeRun("communities", *roster, plan);
    run["communities"] = communityCountOf(plan.overrides, cohort->regionCount());
    for (const auto& [name, value] : view.settings.values()) {
        run["communities_" + QString::fromStdString(name)] = QString::fromStdString(value);
    }
    const OutputFolder folder(utf8Path(out), run, arguments.has("overwrite"), Inputs::of(*cohort));

    const auto store = std::make_shared<MemoryStore>();
    const CommunitiesPtr communities = Analyst(cohort, roster, store).communities(AnalysisRequest::of(plan), job);
    NamedFiles files = communityTables(*communities);
    if (arguments.has("typical")) {
        view.brains = brainNames(*cohort, typicalBrains(*communities));
    }
    addAnalysisFile(files, *roster, plan, *store, view);
    job.report("Drawing the figure", 0, 1);
    files.merge(communityPictures(arguments, *communities, view, seed, job));
    if (cohort->atlas->hasPositions()) {
        files.merge(communityBrainNets(*communities, subjects));
    } else {
        printNote("The regions have no coordinates, so no BrainNet files are written.");
    }
    folder.finish(files);
    printCommunities(plan, *communities);
}

}  // namespace

Command communitiesCommand() {
    const OptionGroup figure{
        "Figure",
        {{"compare", "GROUP|ID", "Give it twice, for brains A and B; else the consensus of two groups.", true},
         {"typical", "", "Compare the most typical subject of the positive group with a matched control."},
         {"panels", "A,B", "Any of cortex, spheres, ring and flow; else all but the ring."},
         {"views", "A,B", "Of the spheres: any of left, top, back and right; else left and top."},
         {"pial", "", "Paint the folded cortex instead of the inflated one."},
         {"connections", "N", "How many connections a brain shows, on average; else as many as it has regions."},
         {"width", "MM", "In millimetres; else 180."},
         {"region-labels", "", "Number the regions that stand out, and name them underneath."},
         {"title", "TEXT", "Give it twice, to name brains A and B in your own words.", true},
         {"no-letters", "", "Leave out the panels' letters."},
         {"no-titles", "", "Leave out the panels' titles."},
         {"no-legend", "", "Leave out the legend."},
         {"identify", "", "Write subjects' IDs in the titles."},
         {"connections-of", "REGION", "Paint this region's connections instead of the communities."},
         {"film", "", "Also write film.gif: one turn of the cortex, or of the spheres if that is no panel."},
         {"pdf", "", "Write figure.pdf instead of figure.png."}}};
    return {.name = "communities",
            .usage = "COHORT RUN --out DIR",
            .summary = "Sort each subject's regions into communities, and compare the groups.",
            .groups = {cohortOptions(),
                       runOptions(),
                       searchOptions(),
                       {"Communities", {{"subject", "ID", "Write BrainNet files for this subject too.", true}}},
                       figure,
                       outputOptions("DIR", "The folder for the tables, the figure and each group's BrainNet files.")},
            .run = runCommunities,
            .qt = QtUse::Painting,
            .examples = {"--demo --set communities=5 --out communities",
                         "--demo --typical --panels cortex,ring --out pair"}};
}

}  // namespace cohortex
