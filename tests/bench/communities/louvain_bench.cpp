// How well the default communities replicate between the halves of real scans, beside igraph's Louvain method.
// It ends with status 1 if they fall short on NYU or CNP.
//
//   louvain_bench DATA [NAME=VALUE]...     DATA holds the unpacked abide_ho, abide_cc200 and cnp_bipolar
#include "engine/analysis/requests/analyst.h"
#include "engine/import/import_cohort.h"
#include "tests/support/recipes.h"

#include <igraph.h>

namespace cohortex {
namespace {

constexpr double kLeastGainOverLouvain = 1.7;
constexpr double kLeastIdentifiability = 0.08;
constexpr double kLeastAgreementOfSeeds = 0.9;

/// On the positive correlations.
Partition louvainPartition(const Observation& observation) {
    const Matrix& connectivity = observation.scan->connectivity;
    std::vector<igraph_integer_t> ends;
    std::vector<igraph_real_t> weights;
    for (int from = 0; from < connectivity.rows(); ++from) {
        for (int to = 0; to < from; ++to) {
            if (connectivity(from, to) > 0) {
                ends.insert(ends.end(), {from, to});
                weights.push_back(connectivity(from, to));
            }
        }
    }
    igraph_vector_int_t endsView;
    igraph_vector_t weightsView;
    igraph_t graph;
    igraph_vector_int_t membership;
    igraph_create(&graph, igraph_vector_int_view(&endsView, ends.data(), std::ssize(ends)), connectivity.rows(), false);
    igraph_vector_int_init(&membership, 0);
    igraph_rng_seed(igraph_rng_default(), 1);
    igraph_community_multilevel(&graph, igraph_vector_view(&weightsView, weights.data(), std::ssize(weights)), 1,
                                &membership, nullptr, nullptr);
    Partition partition(VECTOR(membership), VECTOR(membership) + connectivity.rows());
    igraph_vector_int_destroy(&membership);
    igraph_destroy(&graph);
    return partition;
}

CommunitiesPtr communitiesOf(const Cohort& cohort, const Settings& settings, std::uint64_t seed = 1) {
    Analyst analyst(std::make_shared<const Cohort>(cohort), std::make_shared<const Roster>(makeRoster(cohort)),
                    std::make_shared<MemoryStore>());
    return analyst.communities(AnalysisRequest::of({.overrides = settings, .seed = seed}), {});
}

/// The worst of four other seeds: the mean adjusted Rand index over people, or 0 if a name or a conclusion changes.
double agreementOfSeeds(const Settings& settings, const Communities& first) {
    const auto conclusions = [](const Communities& communities) {
        const auto differs = [](const GroupDifference& test) { return test.familyP < kCommunityTestLevel; };
        return std::pair(convertAll(communities.differences, differs),
                         convertAll(communities.regionDifferences, differs));
    };
    double worst = 1;
    for (const std::uint64_t seed : {2, 3, 4, 5}) {
        const CommunitiesPtr other = communitiesOf(*first.cohort, settings, seed);
        double sum = 0;
        for (int subject = 0; subject < first.cohort->size(); ++subject) {
            sum += adjustedRandIndex(first.subjects[subject], other->subjects[subject]);
        }
        const bool same = other->names == first.names && conclusions(*other) == conclusions(first);
        worst = std::min(worst, same ? sum / first.cohort->size() : 0);
    }
    return worst;
}

/// The adjusted Rand index between the consensus of every other person and that of the rest.
double agreementOfDisjointHalves(const Cohort& cohort, const Settings& settings) {
    std::array<Cohort, 2> halves{cohort, cohort};
    for (int half = 0; half < 2; ++half) {
        std::erase_if(halves[half].subjects, [index = half](const Subject&) mutable { return index++ % 2 == 0; });
    }
    return adjustedRandIndex(communitiesOf(halves[0], settings)->consensus,
                             communitiesOf(halves[1], settings)->consensus);
}

/// How often a measure, and how often a region, is said to differ when the labels are shuffled.
std::string falseAlarms(Cohort cohort, const Settings& settings) {
    constexpr int kShuffles = 40;
    const auto differs = [](const GroupDifference& test) { return test.familyP < kCommunityTestLevel; };
    std::vector<int> groups = convertAll(cohort.subjects, &Subject::group);
    Random random(1);
    int measures = 0;
    int regions = 0;
    for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
        random.shuffle(groups);
        for (int subject = 0; subject < cohort.size(); ++subject) {
            cohort.subjects[subject].group = groups[subject];
        }
        const CommunitiesPtr found = communitiesOf(cohort, settings);
        measures += std::ranges::any_of(found->differences, differs) ? 1 : 0;
        regions += found->differingRegions().empty() ? 0 : 1;
    }
    return fmt::format("{} and {} of {}", measures, regions, kShuffles);
}

bool compareWithLouvain(const std::string& name, const Texts& words, const Settings& settings) {
    const CommunitiesPtr communities = communitiesOf(importCohort(test::recipeOf(words), {}), settings);
    const CohortPtr& cohort = communities->cohort;
    const Replication& ours = communities->replication;
    const Replication louvain = replicateWith(*cohort, ours.subjects, louvainPartition, {});
    const double gain = ours.mean(kReliability) / louvain.mean(kReliability);
    const double seeds = agreementOfSeeds(settings, *communities);
    const bool holds = gain >= kLeastGainOverLouvain && ours.mean(kIdentifiability) >= kLeastIdentifiability &&
                       ours.mean(kUnseenModularity) >= louvain.mean(kUnseenModularity) &&
                       seeds >= kLeastAgreementOfSeeds;
    fmt::print("| {} | {} |", name, ours.subjects.size());
    for (int measure = 0; measure < kReplicationMeasureCount; ++measure) {
        fmt::print(" {:.3f} / {:.3f} |", ours.mean(measure), louvain.mean(measure));
    }
    fmt::print(" {:.2f} | {:.3f} | {:.2f} | {} | {} |\n", gain, seeds, agreementOfDisjointHalves(*cohort, settings),
               falseAlarms(*cohort, settings), holds ? "yes" : "NO");
    return holds;
}

Texts abideWords(const std::string& folder, const std::string& atlas, const std::string& site) {
    return {folder + "/timeseries",
            "--table",
            folder + "/Phenotypic_V1_0b_preprocessed1.csv",
            "--id",
            "FILE_ID",
            "--label",
            "DX_GROUP",
            "--positive",
            "1",
            "--site",
            "SITE_ID",
            "--where",
            "SITE_ID=" + site,
            "--atlas",
            atlas};
}

}  // namespace
}  // namespace cohortex

int main(int argc, char** argv) {
    using namespace cohortex;
    try {
        const std::string data = argc > 1 ? argv[1] : ".";
        Settings settings;
        for (int word = 2; word < argc; ++word) {
            const SweepAxis axis = parseAxis(argv[word]);
            settings.set(axis.parameter, axis.values.front());
        }
        // Debian's igraph has one random stream for all threads.
        setThreadCount(1);
        fmt::print("| Cohort | Scans | Reliability / Louvain's | Identifiability | Modularity, unseen half | "
                   "Gain in reliability | Other seeds | Other people | False alarms | Holds "
                   "|\n|---|---|---|---|---|---|---|---|---|---|\n");
        bool holds =
            compareWithLouvain("NYU", abideWords(data + "/abide_ho", "harvard-oxford-110-abide", "NYU"), settings);
        holds &=
            compareWithLouvain("CNP",
                               {data + "/cnp_bipolar/timeseries", "--table", data + "/cnp_bipolar/participants.tsv",
                                "--id", "participant_id", "--label", "diagnosis", "--positive", "BIPOLAR", "--site",
                                "ScannerSerialNumber", "--atlas", "harvard-oxford-110-fsl"},
                               settings);
        holds &=
            compareWithLouvain("NYU, 200 regions", abideWords(data + "/abide_cc200", "craddock-200", "NYU"), settings);
        // These played no part in choosing the defaults. They are shown, and set no status.
        for (const char* site : {"UM_1", "USM", "UCLA_1"}) {
            compareWithLouvain(site, abideWords(data + "/abide_ho", "harvard-oxford-110-abide", site), settings);
        }
        return holds ? 0 : 1;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
