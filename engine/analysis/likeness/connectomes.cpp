#include "engine/analysis/likeness/connectomes.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/sums.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/own_edges.h"

#include <atomic>
#include <cmath>

namespace cohortex {

ConnectomeEdges::ConnectomeEdges(const Cohort& cohort)
    : input_(InputSettings({{"connectivity", "log"}}).kinds(valueKind(cohort)).front()),
      size_(edgeVectorSize(cohort.regionCount())) {}

void ConnectomeEdges::write(const Scan& scan, Eigen::Ref<RowVector> edges) const {
    writeOwnEdges(scan, input_, edges);
    // The logarithm's diagonal follows the scan's overall strength, which tells little of who it is.
    for (Eigen::Index region = 1; region <= scan.connectivity.rows(); ++region) {
        edges[edgeVectorSize(region) - 1] = 0;
    }
}

void centreEdges(Eigen::Ref<RowVector> edges, const RowVector& mean) {
    edges -= mean;
    if (std::isnan(edges.sum())) {
        edges = edges.array().isNaN().select(0, edges);
    }
}

Connectomes::Connectomes(const Cohort& cohort, const Job& job)
    : edges_(cohort), patterns_(cohort.size(), edges_.size()) {
    std::atomic<int> done = 0;
    parallelFor(cohort.size(), [&](int subject) {
        edges_.write(*cohort.subjects[subject].observation.scan, patterns_.row(subject));
        job.report("Comparing connectomes", ++done, cohort.size());
    });
    PresentMean mean(patterns_.cols());
    for (int subject = 0; subject < cohort.size(); ++subject) {
        mean.add(patterns_.row(subject));
    }
    mean_ = mean.value();
    parallelFor(cohort.size(), [&](int subject) { centre(patterns_.row(subject)); });

    const std::vector<int> sample = evenSample(indicesBelow(cohort.size()), kPeopleForPairs);
    scale_ = {rowProducts(patterns_(sample, Eigen::all)), sample,
              numbered(convertAll(cohort.subjects, &Subject::unit))};
}

void Connectomes::centre(Eigen::Ref<RowVector> edges) const {
    centreEdges(edges, mean_);
    edges.normalize();
}

std::vector<Neighbour> Connectomes::nearest(const Scan& scan, int count) const {
    RowVector edges(mean_.size());
    edges_.write(scan, edges);
    centre(edges);
    return scale_.nearest((edges * patterns_.transpose()).cwiseMin(1), count);
}

std::vector<int> Connectomes::matchesIn(const Connectomes& others, const Job& job) const {
    constexpr int kSubjectsAtOnce = 256;  // The similarities of all pairs might not fit in memory.
    const int subjects = static_cast<int>(patterns_.rows());
    std::vector<int> matches(subjects);
    for (int first = 0; first < subjects; first += kSubjectsAtOnce) {
        job.report("Matching connectomes", first, subjects);
        const Matrix similarities =
            rowProducts(patterns_.middleRows(first, std::min(kSubjectsAtOnce, subjects - first)), others.patterns_);
        for (int row = 0; row < similarities.rows(); ++row) {
            similarities.row(row).maxCoeff(&matches[first + row]);
        }
    }
    return matches;
}

}  // namespace cohortex
