#include "engine/analysis/prediction/assessment.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr int kShownNeighbours = 10;

std::vector<int> unitsOf(const Predictor& predictor) {
    std::vector<int> each = indicesBelow(predictor.knownIds.size());
    return predictor.heldOut ? predictor.heldOut->units : each;
}

/// A file's name may go on after the ID, as in "sub-01_ses-2".
int namesakeOf(const std::string& id, const Predictor& predictor) {
    const Texts& names = predictor.knownPeople.empty() ? predictor.knownIds : predictor.knownPeople;
    const auto found = std::ranges::find_if(
        names, [&](const std::string& known) { return id == known || id.starts_with(known + '_'); });
    return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

/// What the model knows of a training scan need not be given again.
void completeCovariates(Covariates& given, const Predictor& predictor, int known) {
    const Covariates stored = predictor.kept ? predictor.kept->subjects[known].observation.covariates
                                             : Covariates{.site = predictor.heldOut->sites[known]};
    given.site = stored.site.empty() ? given.site : stored.site;
    given.sex = given.sex.empty() ? stored.sex : given.sex;
    given.age = given.age ? given.age : stored.age;
    given.motion = given.motion ? given.motion : stored.motion;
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

Assessor::Assessor(Predictor predictor, const Job& job)
    : predictor_(std::move(predictor)), calibrator_(predictor_),
      knownScores_(predictor_.heldOut ? predictor_.heldOut->byFold : predictor_.model->trainingScores()),
      scoreLikeness_(knownScores_, unitsOf(predictor_)),
      connectomes_(predictor_.kept ? std::optional(Connectomes(predictor_.members(), job)) : std::nullopt),
      measures_(std::make_shared<const Cohort>(predictor_.averageBrain()), TestedValues::FisherZ),
      items_(profileItems(measures_)),
      space_(graphSpace(predictor_.averageBrain(), predictor_.norms.mean, predictor_.communitySettings)),
      communityNames_(nameCommunities(measures_.networks(), predictor_.consensus, predictor_.communityCount)) {
    requireMatch(!predictor_.reference || predictor_.reference->measureCount() == std::ssize(items_));
}

const Matrix& Assessor::knownScores(Basis basis) const {
    return basis == Basis::AcrossSites ? predictor_.heldOut->bySite : knownScores_;
}

/// Scans with one artefact can be as alike as two of one person, so this only tells whom to hold out, which does a
/// stranger no harm.
int Assessor::possibleMember(const Assessment& person, int namesake) const {
    constexpr double kLeastPercentile = 99.9;
    constexpr double kLeastLead = 2;
    if (!connectomes_) {
        return -1;
    }
    const std::vector<int>& units = predictor_.heldOut->units;
    const Neighbour& nearest = person.byConnectome.front();
    const bool leads = std::ranges::all_of(person.byConnectome, [&](const Neighbour& other) {
        return units[other.known] == units[nearest.known] || kLeastLead * other.similarity < nearest.similarity;
    });
    const bool named = namesake >= 0 && units[namesake] == units[nearest.known];
    return named || (leads && nearest.percentile >= kLeastPercentile) ? nearest.known : -1;
}

Standing Assessor::standingOf(const Observation& observation, int member, bool sameScan, const Job& job) const {
    const auto scoresBy = [&](const Model& model) {
        const Matrix scores = model.score({{observation}}, job).groups;
        requireMatch(scores.size() == std::ssize(predictor_.groups));
        return RowVector(scores);
    };
    const Basis basis = basisAt(predictor_, observation.covariates.site);
    if (member < 0 || !predictor_.heldOut) {
        return calibrator_.standing(scoresBy(*predictor_.model), basis);
    }
    const int fold = predictor_.heldOut->folds[member];
    const bool elsewhere = !sameScan && !observation.covariates.site.empty() &&
                           (basis == Basis::AcrossSites || basis == Basis::UnseenSite);
    return calibrator_.standing(sameScan ? knownScores_.row(member) : scoresBy(*predictor_.kept->withoutFold[fold]),
                                elsewhere  ? basis
                                : sameScan ? Basis::HeldOut
                                           : Basis::PossibleMember,
                                fold);
}

std::optional<ReferenceModel::Member> Assessor::relativeInReference(int member, bool sameScan,
                                                                    const Profile& own) const {
    const std::vector<int>& members = predictor_.reference->members();
    const std::vector<int>& units = predictor_.heldOut->units;
    const auto found = std::ranges::find(members, member < 0 ? -1 : units[member], [&](int one) { return units[one]; });
    const int place = static_cast<int>(found - members.begin());
    if (found == members.end()) {
        return std::nullopt;
    }
    if (!predictor_.kept) {
        return sameScan && *found == member ? std::optional(ReferenceModel::Member{place, own}) : std::nullopt;
    }
    const Observation& stored = predictor_.kept->subjects[*found].observation;
    if (sameScan && *found == member) {
        return {{place, {stored.covariates, own.measures}}};
    }
    Cohort relative = predictor_.averageBrain();
    relative.subjects.front().observation = stored;
    return {{place, profilesOf(relative).front()}};
}

Assessment Assessor::assessOne(const Subject& subject, Profile profile, const Job& job) const {
    const Scan& scan = *subject.observation.scan;
    Assessment person{
        .id = subject.id,
        .byConnectome = connectomes_ ? connectomes_->nearest(scan, kShownNeighbours) : std::vector<Neighbour>(),
        .communities = kMeansFrom(space_.embed(subject.observation), predictor_.consensus, predictor_.communityCount),
        .unusual = unusualFeatures(predictor_.norms, scan)};
    const int repeated = person.member = repeatedScan(predictor_.norms, scan);
    const int namesake = namesakeOf(person.id, predictor_);
    const int heldOut = repeated >= 0 ? repeated : possibleMember(person, namesake);
    person.namesake = namesake >= 0 && heldOut < 0;
    if (repeated >= 0 && predictor_.heldOut) {
        completeCovariates(profile.covariates, predictor_, repeated);
    }
    person.covariates = profile.covariates;
    person.standing = standingOf(subject.observation, heldOut, repeated >= 0, job);
    // Many may share a score, and a member is to come first among them.
    person.byScore = scoreLikeness_.nearest(person.standing.scores, kShownNeighbours);
    std::ranges::stable_partition(person.byScore, [&](const Neighbour& one) { return one.known == repeated; });
    if (predictor_.reference) {
        person.deviations =
            predictor_.reference->deviations(profile, relativeInReference(heldOut, repeated >= 0, profile));
    }
    return person;
}

std::vector<Assessment> Assessor::assess(Cohort scans, const Job& job) const {
    if (scans.regionCount() != predictor_.atlas->size()) {
        throw Error("The scans have {} regions, but the model was trained on {}.", scans.regionCount(),
                    predictor_.atlas->size());
    }
    scans.atlas = predictor_.atlas;
    scans.correlations = predictor_.correlations;
    for (Subject& subject : scans.subjects) {
        Covariates& covariates = subject.observation.covariates;
        covariates.site = knownSpelling(predictor_, covariates.site);
        const Texts& titles = predictor_.sexTitles;
        if (const auto found = std::ranges::find(titles, sexLetter(covariates.sex)); found != titles.end()) {
            covariates.sex = predictor_.sexes[found - titles.begin()];
        }
    }
    requireCovariates(*predictor_.model, scans);
    const std::vector<Profile> profiles = profilesOf(scans);
    std::vector<Assessment> assessments(scans.size());
    std::atomic<int> done = 0;
    parallelFor(scans.size(), [&](int index) {
        assessments[index] = assessOne(scans.subjects[index], profiles[index], job.quiet());
        job.report("Scoring", ++done, scans.size());
    });
    return assessments;
}

}  // namespace cohortex
