#include "engine/analysis/communities/replication.h"

#include "engine/core/kmeans.h"
#include "engine/core/parallel.h"
#include "engine/model/typed_settings.h"
#include <limits>
#include <set>

namespace cohortex {
namespace {

/// One scan of each person or family, so that "another person" is one.
std::vector<int> halvedSubjects(const Cohort& cohort, const std::function<bool(int)>& eligible) {
    std::vector<int> subjects;
    std::set<std::string> units;
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        if (!subject.observation.scan->halves.empty() && eligible(index) && units.insert(subject.unit).second) {
            subjects.push_back(index);
        }
    }
    return subjects;
}

Replication replicateInSpace(const Cohort& cohort, const std::vector<int>& subjects, const Embedder& embed,
                             const Partition& start, int count, const Job& job) {
    return replicateWith(
        cohort, subjects, [&](const Observation& seen) { return kMeansFrom(embed(seen), start, count); }, job);
}

/// Takes these people's scans, and their relatives', out of the mean again.
Matrix meanWithout(const Cohort& cohort, const Matrix& mean, const std::vector<int>& subjects) {
    std::set<std::string> units;
    for (const int subject : subjects) {
        units.insert(cohort.subjects[subject].unit);
    }
    Matrix surplus = Matrix::Zero(mean.rows(), mean.cols());
    int others = cohort.size();
    for (const Subject& subject : cohort.subjects) {
        if (units.contains(subject.unit)) {
            surplus += subject.connectivity().array().isNaN().select(0, subject.connectivity() - mean);
            --others;
        }
    }
    return mean - surplus / others;
}

}  // namespace

double Replication::mean(int measure) const {
    return subjects.empty() ? std::numeric_limits<double>::quiet_NaN() : measures.col(measure).mean();
}

int halvedScanCount(const Cohort& cohort) {
    return static_cast<int>(std::ranges::count_if(
        cohort.subjects, [](const Subject& one) { return !one.observation.scan->halves.empty(); }));
}

Replication replicateWith(const Cohort& cohort, const std::vector<int>& subjects,
                          const std::function<Partition(const Observation&)>& divide, const Job& job) {
    const int people = static_cast<int>(subjects.size());
    std::vector<std::array<Partition, 2>> found(people);
    Matrix measures = Matrix::Zero(people, int{kReplicationMeasureCount});
    parallelFor(people, [&](int row) {
        job.throwIfCancelled();
        const auto& [scan, covariates] = cohort.subjects[subjects[row]].observation;
        for (int half = 0; half < 2; ++half) {
            const Observation seen{std::make_shared<const Scan>(Scan{scan->halves[half], scan->timePoints / 2}),
                                   covariates};
            found[row][half] = divide(seen);
            measures(row, kUnseenModularity) += modularity(scan->halves[1 - half], found[row][half]) / 2;
        }
    });
    for (int row = 0; row < people; ++row) {
        double withOthers = 0;
        for (int other = 0; other < people; ++other) {
            withOthers += other == row ? 0 : adjustedRandIndex(found[row][0], found[other][1]);
        }
        measures(row, kReliability) = adjustedRandIndex(found[row][0], found[row][1]);
        measures(row, kIdentifiability) = measures(row, kReliability) - withOthers / (people - 1);
    }
    return {subjects, measures};
}

Replication replicateOnGraph(const Cohort& cohort, const Matrix& mean, const Settings& settings, std::uint64_t seed,
                             const Job& job) {
    const std::vector<int> sample = halvedSubjects(cohort, [](int) { return true; });
    if (sample.size() < 4) {
        return {};
    }
    const int count = communityCountOf(settings, cohort.regionCount());
    Replication replication{{}, Matrix(std::ssize(sample), int{kReplicationMeasureCount})};
    const auto people = convertAll(sample, [](int subject) { return UnitMembers{subject}; });
    for (const Split& fold : dealIntoFolds({people}, 2)) {
        job.report("Comparing halves of scans", std::ssize(replication.subjects), std::ssize(sample));
        const std::vector<int>& subjects = fold.test;
        const CommunitySpace space = graphSpace(cohort, meanWithout(cohort, mean, subjects), settings);
        replication.measures.middleRows(std::ssize(replication.subjects), std::ssize(subjects)) =
            replicateInSpace(cohort, subjects, space.embed, templatePartition(space, count, seed, job), count, job)
                .measures;
        replication.subjects.insert(replication.subjects.end(), subjects.begin(), subjects.end());
    }
    return replication;
}

Replication replicateHeldOut(const Cohort& cohort, const CommunitySpace& space, const Partition& start, int count,
                             const Job& job) {
    const std::vector<int> sample =
        halvedSubjects(cohort, [&](int subject) { return std::ranges::binary_search(space.split.test, subject); });
    return sample.size() < 2 ? Replication() : replicateInSpace(cohort, sample, space.embed, start, count, job);
}

}  // namespace cohortex
