#include "engine/analysis/prediction/predictor.h"
#include "engine/cohort/recipe_options.h"
#include "engine/model/classification.h"
#include "engine/model/method.h"
#include "engine/model/similarity_model.h"
#include "engine/store/migration/steps.h"

namespace cohortex {
namespace {

/// Format 2 kept no range, so this many deviations about the mean stand for it.
constexpr double kDeviationsInRange = 3;

/// Also notes what the coding tells of the training covariates.
void upgradeCoding(Record& coding, TrainedCovariates& trained) {
    Records terms;
    for (Eigen::Index column = 0; Record & term : takeField<Records>(coding, "terms")) {
        const auto key = fromRecord<VariableKey>(term);
        const Texts classes = convertAll(term.get<Texts>("classes"), withoutScannerMark);
        if (classes.empty() && (key == kSex || key == kSite)) {
            continue;
        }
        term.fields["classes"] = classes;
        term.fields["hasOthers"] = 0.0;
        terms.push_back(term);
        const Matrix& scales = coding.get<Matrix>("scales");
        requireMatch(column < scales.size() && coding.get<Matrix>("means").size() == scales.size());
        if (scales(column) > 0 && std::ranges::count(trained, key, &TrainedCovariate::key) == 0) {
            const double mean = coding.get<Matrix>("means")(column);
            const double halfWidth = classes.empty() ? kDeviationsInRange / scales(column) : kUnknown;
            trained.push_back({key, classes, classes, {mean - halfWidth, mean + halfWidth}});
        }
        column += std::max<Eigen::Index>(1, std::ssize(classes));
    }
    coding.fields["terms"] = terms;
}

void upgradeWeights(Record& part, TrainedCovariates& trained) {
    if (part.fields.contains("terms") && part.fields.contains("scales")) {
        upgradeCoding(part, trained);
    }
    for (const char* step : {"combat", "regression"}) {
        if (part.fields.contains(step) && part.get<Records>(step).empty()) {
            part.fields.erase(step);
        }
    }
    if (part.fields.contains("tensor 0")) {
        Records tensors;
        for (std::string name = "tensor 0"; part.fields.contains(name);
             name = fmt::format("tensor {}", tensors.size())) {
            tensors.push_back({{{"item", takeField<Matrix>(part, name)}}});
        }
        part.fields["tensors"] = tensors;
    }
    if (part.fields.contains("embeddings")) {
        if (const auto scale = takeField<std::vector<double>>(part, "scale"); scale.size() == 2) {
            part.fields["scale"] = Records{toRecord(ScoreScale{scale[0], scale[1]})};
        }
        part.fields["evidenceSpread"] = 1.0;
    }
}

/// A model held each training subject's embedding, and took their spread from those. Returns their scores in training.
Matrix measureKnown(Record& weights, const Method& method) {
    const Embeddings known{weights.get<Matrix>("embeddings"), weights.get<Texts>("sites")};
    const auto restored = [&] { return std::dynamic_pointer_cast<const SimilarityModel>(method.restore(weights)); };
    weights.fields["evidenceSpread"] = double{evidenceSpread(restored()->ruleEvidence(known))};
    return restored()->groupScores(known);
}

Record upgradedNormative(Record reference) {
    Record& sums = childOf(reference, "sums");
    for (const auto& [name, rows] :
         {std::pair("gram", "terms"), {"cross", "terms"}, {"squares", "measures"}, {"counts", "measures"}}) {
        sums.fields[name] =
            Records{{{{"rows", sums.get<double>(rows)}, {"values", sums.get<std::vector<double>>(name)}}}};
    }
    for (const char* name : {"extremes", "extremes-across-sites"}) {
        auto extremes = reference.get<std::vector<double>>(name);
        std::erase_if(extremes, [](double extreme) { return std::isnan(extreme); });
        std::ranges::sort(extremes);
        reference.fields[name] = extremes;
    }
    reference.fields["coding"] = takeField<Records>(reference, "design");
    reference.fields["people"] = static_cast<double>(reference.get<std::vector<int>>("members").size());
    return reference;
}

/// Format 2 had eight plain sums, which a very wide spread gives again. Format 1 had only each scan's departure.
MemberMarks upgradedMarks(const Record& model, const ScanNorms& norms, const std::vector<Departure>& departures) {
    constexpr int kFormerSums = 8;
    MemberMarks marks;
    const auto wide = static_cast<float>(1e4 * norms.usual.distance);
    marks.spread.setConstant(norms.mean.rows(), norms.mean.cols(), wide);
    marks.signatures.setZero(std::ssize(departures), MemberMarks::kWidth);
    marks.precision.setZero(1, MemberMarks::kWidth);
    if (const Matrix& sums = model.get<Matrix>("signatures"); sums.size() > 0) {
        requireMatch(sums.rows() == marks.signatures.rows() && sums.cols() == kFormerSums);
        marks.signatures.leftCols(kFormerSums) = sums / wide;
        marks.precision.leftCols(kFormerSums)
            .setConstant(wide / (0.05 * std::sqrt(kFormerSums) * norms.usual.distance));
        return marks;
    }
    for (int row = 0; const Departure& one : departures) {
        marks.signatures.row(row++).tail(2) << one.distance, one.mismatch;
    }
    marks.precision.rightCols(2) << 1e5 / norms.usual.distance, 1e5 / norms.usual.mismatch;
    return marks;
}

TrainingPeople upgradedPeople(const Record& model, const Matrix& trainingScores) {
    const auto& ids = model.get<Texts>("known-ids");
    const auto& names = model.get<Texts>("known-people");
    TrainingPeople people{.subjects = std::vector<Subject>(ids.size()),
                          .target = {model.get<std::string>("score-name"), model.get<Texts>("groups"),
                                     model.integer("positive-group"), model.get<std::vector<int>>("known-groups"),
                                     model.get<std::vector<double>>("known-scores")},
                          .scores = trainingScores};
    Texts sites(ids.size());
    std::vector<int> units = indicesBelow(std::ssize(ids));
    for (const Record& heldOut : model.get<Records>("held-out")) {
        people.scores = heldOut.get<Matrix>("by-fold");
        people.folds = heldOut.get<std::vector<int>>("folds");
        sites = heldOut.get<Texts>("sites");
        units = heldOut.get<std::vector<int>>("units");
    }
    for (const Record& kept : model.get<Records>("kept")) {
        people.subjects = convertAll(kept.get<Records>("subjects"), fromRecord<Subject>);
        people.columns = kept.get<Texts>("columns");
    }
    for (const Record& reference : model.get<Records>("reference")) {
        people.referenceMembers = reference.get<std::vector<int>>("members");
    }
    people.checkStored();
    requireMatch(ids.size() > 1 && people.subjects.size() == ids.size() && sites.size() == ids.size() &&
                 units.size() == ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        Subject& subject = people.subjects[row];
        subject.id = ids[row];
        subject.identity.person = {row < names.size() ? names[row] : ids[row]};
        subject.unit = std::to_string(units[row]);
        subject.group = people.target.groups[row];
        subject.observation.covariates.set(kSite, sites[row]);
    }
    return people;
}

}  // namespace

void upgradeModelFrom2(Record& model) {
    const Method& method = findMethod(model.get<std::string>("method"));
    Predictor parts{.covariates = {{kSex, model.get<Texts>("sexes"), model.get<Texts>("sex-titles")}}};
    std::erase_if(parts.covariates, [](const TrainedCovariate& one) { return one.classes.empty(); });
    forEachRecord(model, [&](Record& part) { upgradeWeights(part, parts.covariates); });
    Records withoutFold;
    for (const Record& kept : model.get<Records>("kept")) {
        withoutFold = kept.get<Records>("without-fold");
    }
    std::ranges::for_each(withoutFold, [&](Record& weights) { measureKnown(weights, method); });
    const TrainingPeople& people =
        parts.people.emplace(upgradedPeople(model, measureKnown(childOf(model, "weights"), method)));

    const Variable site = classVariable(kSite, convertAll(people.subjects, &Subject::site));
    std::erase_if(parts.covariates, [](const TrainedCovariate& one) { return one.key == kSite; });
    if (!site.classes.empty()) {
        parts.covariates.push_back({kSite, site.classes, site.classTitles});
    }
    parts.withinSites = fitCalibration(people.scores, people.target, people.units());
    if (people.folds.empty()) {
        // The scores are those in training, and only the curves come from held-out people.
        const auto& slopes = model.get<std::vector<double>>("calibration-slopes");
        const auto& intercepts = model.get<std::vector<double>>("calibration-intercepts");
        requireMatch(slopes.size() == parts.withinSites.curves.size() && intercepts.size() == slopes.size());
        std::ranges::transform(slopes, intercepts, parts.withinSites.curves.begin(),
                               [](double slope, double intercept) { return LogisticCurve{slope, intercept}; });
    } else if (const Matrix& bySite = model.child("held-out").get<Matrix>("by-site"); bySite.size() > 0) {
        requireMatch(bySite.rows() == people.scores.rows() && bySite.cols() == people.scores.cols());
        parts.acrossSites =
            fitCalibration(bySite, people.target, numbered(convertAll(people.subjects, &Subject::site)));
    }

    std::vector<Departure> departures;
    std::ranges::transform(model.get<std::vector<double>>("distances"), model.get<std::vector<double>>("mismatches"),
                           std::back_inserter(departures),
                           [](double distance, double mismatch) { return Departure{distance, mismatch}; });
    requireMatch(departures.size() == people.subjects.size());
    parts.norms = {.mean = model.get<Matrix>("mean"), .shortestScan = model.integer("shortest-scan")};
    parts.norms.setLimits(departures);
    parts.marks = upgradedMarks(model, parts.norms, departures);
    std::ranges::for_each(people.subjects, [&](const Subject& subject) { parts.marks.addId(subject.person()); });

    const auto reading = fromRecord<Recipe>(model.child("reading"));
    parts.correlations = reading.source.scale != Scale::Raw;
    parts.continuous = people.target.isContinuous();
    parts.targetName = parts.continuous ? people.target.column : reading.target.labelColumn;
    parts.groupSizes = people.target.groupSizes();
    parts.heldOutMetric = model.get<double>("held-out-auc");
    parts.seed = static_cast<std::uint64_t>(takeField<double>(model, "seed"));
    // Whatever kept its name and form stays as it is.
    model.fields.merge(toRecord(parts).fields);
    model.fields["without-fold"] = withoutFold;
    for (const Record& reference : takeField<Records>(model, "reference")) {
        model.fields["normative"] = Records{upgradedNormative(reference)};
    }
}

}  // namespace cohortex
