#include "engine/analysis/prediction/assessment.h"

#include "engine/analysis/communities/certainty.h"
#include "engine/cohort/columns.h"
#include "engine/core/kmeans.h"
#include "engine/core/parallel.h"

#include <fmt/ranges.h>

#include <atomic>

namespace cohortex {

Assessor::Assessor(Predictor predictor, const Job& job)
    : predictor_(std::move(predictor)), recognise_(predictor_, job),
      measures_(std::make_shared<const Cohort>(predictor_.averageBrain()), TestedValues::FisherZ),
      items_(profileItems(measures_)),
      space_(graphSpace(predictor_.averageBrain(), predictor_.norms.mean, predictor_.communitySettings)),
      communityNames_(nameCommunities(measures_.networks(), predictor_.consensus, predictor_.communityCount)) {
    requireMatch(!predictor_.normative || predictor_.normative->measureCount() == std::ssize(items_));
    if (!predictor_.people) {
        return;
    }
    const TrainingPeople& people = *predictor_.people;
    scoreLikeness_.emplace(people.scores, people.units());
    for (const auto& fold :
         groupedBy(indicesBelow(std::ssize(people.folds)), [&](int row) { return people.folds[row]; })) {
        Matrix others = people.scores;
        others(fold, Eigen::all).setConstant(NAN);
        withoutFold_.resize(kCalibrationFolds);
        withoutFold_[people.folds[fold.front()]] = fitCalibration(others, people.target, people.units());
    }
}

Arrivals Assessor::receive(Cohort scans, const Job& job) const {
    if (scans.regionCount() != predictor_.atlas->size()) {
        throw Error("The scans have {} regions, but the model was trained on {}.", scans.regionCount(),
                    predictor_.atlas->size());
    }
    scans.atlas = predictor_.atlas;
    scans.correlations = predictor_.correlations;
    std::vector<Recognition> recognitions(scans.size());
    std::atomic<int> done = 0;
    parallelFor(scans.size(), [&](int index) {
        Covariates& covariates = scans.subjects[index].observation.covariates;
        covariates = spelledAs(predictor_.covariates, covariates);
        const Recognition& found = recognitions[index] = recognise_(scans.subjects[index]);
        if (hasHeldOutScore(found)) {
            // What the model knows of a training scan need not be given again.
            for (const auto& [key, value] : predictor_.people->subjects[found.member].observation.covariates.values()) {
                if (key == kSite || !covariates.values().contains(key)) {
                    covariates.set(key, value);
                }
            }
        }
        job.report("Looking for training subjects", ++done, scans.size());
    });
    return {std::move(scans), std::move(recognitions)};
}

bool Assessor::hasHeldOutScore(const Recognition& recognition) const {
    return recognition.membership == Membership::SameScan && !withoutFold_.empty();
}

void Assessor::requireCovariates(const Arrivals& arrivals) const {
    std::set<std::string> needs;
    Texts people;
    for (int index = 0; const Subject& subject : arrivals.scans.subjects) {
        const Texts lacking =
            hasHeldOutScore(arrivals.recognitions[index++]) ? Texts() : predictor_.model->lacks(subject.observation);
        if (!lacking.empty()) {
            needs.insert(lacking.begin(), lacking.end());
            people.push_back(subject.id);
        }
    }
    if (!people.empty()) {
        throw Error(
            "The model adjusts for covariates, and cannot score {} without {}. {}, or train a model that needs none.",
            shortList(people), fmt::join(needs, " and "),
            arrivals.scans.recipe.source.table.empty() ? "Give a subject table (--table) with a row for each scan"
                                                       : "Complete the subject table if you can");
    }
}

Standing Assessor::standingOf(const Subject& subject, const Assessment& person, Scanner scanner, const Job& job) const {
    const auto& [membership, member, nearest] = person.recognition;
    const std::optional<TrainingPeople>& people = predictor_.people;
    if (hasHeldOutScore(person.recognition)) {
        return standingOn(withoutFold_[people->folds[member]], predictor_, people->scores.row(member), Basis::HeldOut);
    }
    const bool heldOut = membership == Membership::LookAlike && predictor_.keepsScans();
    Sample sample;
    sample.add(subject);
    const Matrix scores =
        (heldOut ? people->withoutFold[people->folds[member]] : predictor_.model)->score(sample, job).groups;
    requireMatch(scores.size() == std::ssize(predictor_.groups));
    Basis basis = person.outside.far ? Basis::OutOfRange : basisAt(predictor_, subject.site(), scanner);
    if (heldOut && (basis == Basis::KnownSite || basis == Basis::AssumedSite)) {
        return standingOn(withoutFold_[people->folds[member]], predictor_, scores, Basis::PossibleMember);
    }
    if (membership >= Membership::LookAlike && !heldOut) {
        basis = Basis::TrainedOn;
    }
    return standingOn(calibrationFor(predictor_, basis), predictor_, scores, basis);
}

/// Whoever stands for this person, or for their family, in the normative model.
std::optional<Profile> Assessor::relativeInReference(const Assessment& person, const Profile& own) const {
    if (person.recognition.member < 0) {
        return std::nullopt;
    }
    const TrainingPeople& people = *predictor_.people;
    const auto found = std::ranges::find(people.referenceMembers, people.subjects[person.recognition.member].unit,
                                         [&](int one) -> const std::string& { return people.subjects[one].unit; });
    if (found == people.referenceMembers.end() || (!people.hasScans() && *found != person.member())) {
        return std::nullopt;
    }
    if (!people.hasScans()) {
        return own;
    }
    Cohort relative = predictor_.averageBrain();
    relative.subjects.front().observation = people.subjects[*found].observation;
    return profilesOf(relative).front();
}

std::vector<Assessment> Assessor::assess(Cohort scans, const std::function<bool(const Subject&)>& sameScanner,
                                         const Job& job) const {
    const Arrivals arrivals = receive(std::move(scans), job);
    requireCovariates(arrivals);
    const std::vector<Profile> profiles = profilesOf(arrivals.scans);
    std::vector<Assessment> assessments(profiles.size());
    std::atomic<int> done = 0;
    parallelFor(std::ssize(assessments), [&](int index) {
        const Subject& subject = arrivals.scans.subjects[index];
        const Observation& observation = subject.observation;
        Assessment& person =
            assessments[index] = {subject.id, subject.identity, observation.covariates, arrivals.recognitions[index]};
        person.outside = outOfRange(predictor_.covariates, observation);
        person.unusual = unusualFeatures(predictor_.norms, *observation.scan);
        const Matrix embedding = space_.embed(observation);
        person.communities = kMeansFrom(embedding, predictor_.consensus, predictor_.communityCount);
        person.certainty = marginCertainty(embedding, person.communities, predictor_.communityCount);
        person.standing =
            standingOf(subject, person, sameScanner(subject) ? Scanner::SameAsTraining : Scanner::Unknown, job.quiet());
        if (scoreLikeness_) {
            // Many may share a score, and a member is to come first among them.
            person.byScore = scoreLikeness_->nearest(person.standing.scores, Recogniser::kNeighbours);
            std::ranges::stable_partition(person.byScore,
                                          [&](const Neighbour& one) { return one.known == person.member(); });
        }
        if (predictor_.normative) {
            person.deviations =
                predictor_.normative->deviations(profiles[index], relativeInReference(person, profiles[index]));
        }
        if (person.standing.basis == Basis::UnknownScanner || person.standing.basis == Basis::OutOfRange) {
            std::ranges::fill(person.deviations.familyP, kUnknown);
        }
        job.report("Scoring", ++done, std::ssize(assessments));
    });
    return assessments;
}

}  // namespace cohortex
