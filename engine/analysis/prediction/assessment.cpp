#include "engine/analysis/prediction/assessment.h"

#include "engine/analysis/communities/community_space.h"
#include "engine/cohort/columns.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr int kShownNeighbours = 10;

std::vector<Neighbour> nearestKnown(const RowVector& similarities) {
    std::vector<Neighbour> all(similarities.size());
    for (int known = 0; known < all.size(); ++known) {
        all[known] = {known, similarities[known]};
    }
    std::ranges::stable_sort(all, std::greater(), &Neighbour::similarity);
    return {all.begin(), all.begin() + std::min<std::ptrdiff_t>(kShownNeighbours, std::ssize(all))};
}

Assessment assessOne(const Predictor& predictor, const Subject& subject, const Job& job) {
    const Model& model = *predictor.model;
    const Sample sample{{subject.observation}};
    const RowVector scores = model.score(sample, job).groups;
    const Matrix similarities = model.similarityToTraining(sample, job);
    const Matrix embedding = communityEmbedding(model, subject.observation);
    if (scores.size() != predictor.groups.size() || similarities.size() != predictor.knownIds.size()) {
        throw Error("The model is damaged: its weights do not fit its list of subjects and groups.");
    }
    const int count = predictor.communityCount;
    Partition partition = matchedTo(predictor.consensus, partitionRegions(embedding, count, predictor.seed), count);
    Assessment result{.id = subject.id,
                      .score = scores[predictor.positiveGroup],
                      .probabilities = predictor.calibration.probabilities(scores),
                      .neighbours = nearestKnown(similarities),
                      .network = makeBrainNetwork(std::move(partition), subject.connectivity(),
                                                  embeddingPositions(embedding, principalAxes(embedding))),
                      .unusual = unusualFeatures(predictor.norms, *subject.observation.scan),
                      .repeats = repeatedScan(predictor.norms, *subject.observation.scan)};
    result.likeliestGroup =
        static_cast<int>(std::ranges::max_element(result.probabilities) - result.probabilities.begin());
    return result;
}

}  // namespace

void requireCovariates(const Model& model, const Cohort& scans) {
    std::set<std::string> needs;
    Texts people;
    for (const Subject& subject : scans.subjects) {
        if (const Texts lacking = model.lacks(subject.observation); !lacking.empty()) {
            needs.insert(lacking.begin(), lacking.end());
            people.push_back(subject.id);
        }
    }
    if (!people.empty()) {
        throw Error(
            "The model adjusts for covariates, and cannot score {} without {}. {}, or train a model that needs none.",
            shortList(people), fmt::join(needs, " and "),
            scans.recipe.source.table.empty() ? "Give a subject table (--table) with a row for each scan"
                                              : "Complete the subject table if you can");
    }
}

std::string Assessment::cautions(const Predictor& predictor) const {
    std::vector<std::string> sentences = unusual;
    if (!unusual.empty()) {
        sentences.insert(sentences.begin(), "This scan is unlike the training scans, so do not rely on its score.");
    }
    if (repeats >= 0) {
        sentences.push_back(fmt::format("The model was trained on this very scan ({}), so its result is too sure.",
                                        predictor.knownIds[repeats]));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

const char* Assessment::standing() const {
    if (!unusual.empty()) {
        return "unusual";
    }
    return repeats >= 0 ? "trained on" : "typical";
}

std::vector<Assessment> assess(const Predictor& predictor, const Cohort& scans, const Job& job) {
    if (scans.regionCount() != predictor.atlas->size()) {
        throw Error("The scans have {} regions, but the model was trained on {}.", scans.regionCount(),
                    predictor.atlas->size());
    }
    requireCovariates(*predictor.model, scans);
    std::vector<Assessment> assessments(scans.size());
    std::atomic<int> done = 0;
    parallelFor(scans.size(), [&](int index) {
        assessments[index] = assessOne(predictor, scans.subjects[index], job.quiet());
        job.report("Scoring", ++done, scans.size());
    });
    return assessments;
}

}  // namespace cohortex
