#include "engine/store/cohort_record.h"

#include "engine/store/migration.h"

namespace cohortex {
namespace {

/// An unknown number has no field.
template <typename Number>
void putKnown(Record& record, const std::string& name, const std::optional<Number>& number) {
    if (number) {
        record.fields[name] = static_cast<double>(*number);
    }
}

template <typename Number>
std::optional<Number> knownNumber(const Record& record, const std::string& name) {
    if (!record.fields.contains(name)) {
        return std::nullopt;
    }
    return static_cast<Number>(record.get<double>(name));
}

void requireConsistent(bool consistent, const char* part) {
    if (!consistent) {
        throw Error("The stored data is damaged: its {} do not fit together.", part);
    }
}

Record regionRecord(const Region& region) {
    Record record{{{"name", region.name}}};
    putKnown(record, "label", region.label);
    if (region.position) {
        record.fields["position"] = std::vector<double>(region.position->begin(), region.position->end());
    }
    return record;
}

Region regionFromRecord(const Record& record) {
    Region region{record.get<std::string>("name"), knownNumber<int>(record, "label")};
    if (record.fields.contains("position")) {
        const auto& position = record.get<std::vector<double>>("position");
        requireConsistent(position.size() == 3, "coordinates");
        std::copy(position.begin(), position.end(), region.position.emplace().begin());
    }
    return region;
}

/// Begins the name of a field that holds one.
const std::string kFurtherCovariate = "covariate ";

void attachScans(Cohort& cohort, const Scans& scans) {
    const auto isGroup = [&](int group) { return group >= 0 && group < cohort.groupCount(); };
    requireConsistent(scans.size() == cohort.subjects.size(), "subjects and scans");
    for (int index = 0; index < cohort.size(); ++index) {
        Subject& subject = cohort.subjects[index];
        subject.observation.scan = scans[index];
        requireConsistent(subject.connectivity().rows() == cohort.regionCount(), "matrices and regions");
        requireConsistent(isGroup(subject.group) && isGroup(cohort.positiveGroup), "subjects and groups");
        requireConsistent(subject.attributes.size() == cohort.columns.size(), "subjects and columns");
    }
}

}  // namespace

Record subjectRecord(const Subject& subject) {
    const Covariates& covariates = subject.observation.covariates;
    Record record{{{"id", subject.id},
                   {"person", subject.person().name},
                   {"family", subject.identity.family.name},
                   {"visit", subject.identity.visit.name},
                   {"measure", subject.identity.measure.name},
                   {"run", subject.identity.run.name},
                   {"unit", subject.unit},
                   {"group", static_cast<double>(subject.group)},
                   {"site", covariates.site},
                   {"sex", covariates.sex},
                   {"attributes", subject.attributes}}};
    for (const auto& [column, cell] : covariates.others) {
        record.fields[kFurtherCovariate + column] = cell;
    }
    putKnown(record, "age", covariates.age);
    putKnown(record, "motion", covariates.motion);
    return record;
}

Subject subjectFromRecord(const Record& record) {
    Covariates covariates{record.get<std::string>("site"), record.get<std::string>("sex"),
                          knownNumber<double>(record, "age"), knownNumber<double>(record, "motion")};
    for (const auto& [name, value] : record.fields) {
        if (name.starts_with(kFurtherCovariate)) {
            covariates.others[name.substr(kFurtherCovariate.size())] = record.get<std::string>(name);
        }
    }
    return {.id = record.get<std::string>("id"),
            .identity = {{record.getOr<std::string>("family", {})},
                         {record.get<std::string>("person")},
                         {record.getOr<std::string>("visit", {})},
                         {record.getOr<std::string>("measure", {})},
                         {record.getOr<std::string>("run", {})}},
            .unit = record.get<std::string>("unit"),
            .group = record.integer("group"),
            .observation = {nullptr, covariates},
            .attributes = record.get<Texts>("attributes")};
}

Record atlasRecord(const Atlas& atlas) {
    return {{{"name", atlas.name}, {"regions", convertAll(atlas.regions, regionRecord)}}};
}

Atlas atlasFromRecord(const Record& record) {
    return {record.get<std::string>("name"), convertAll(record.get<Records>("regions"), regionFromRecord)};
}

Record scanRecord(const Scan& scan) {
    Record record;
    record.fields["connectivity"] = scan.connectivity;
    record.fields["timePoints"] = static_cast<double>(scan.timePoints);
    putKnown(record, "shrinkage", scan.shrinkage);
    if (!scan.halves.empty()) {
        record.fields["firstHalf"] = scan.halves[0];
        record.fields["secondHalf"] = scan.halves[1];
    }
    return record;
}

Scan scanFromRecord(const Record& record) {
    Scan scan{record.get<Matrix>("connectivity"), record.integer("timePoints"),
              knownNumber<float>(record, "shrinkage")};
    requireConsistent(scan.connectivity.rows() == scan.connectivity.cols(), "rows and columns");
    if (record.fields.contains("firstHalf")) {
        scan.halves = {record.get<Matrix>("firstHalf"), record.get<Matrix>("secondHalf")};
    }
    for (const Matrix& half : scan.halves) {
        requireConsistent(half.rows() == half.cols() && half.size() == scan.connectivity.size(), "scans and halves");
    }
    return scan;
}

Record cohortOutline(const Cohort& cohort) {
    return withFormat(withProvenance({{{"name", cohort.name},
                                       {"simulated", cohort.simulated ? 1.0 : 0.0},
                                       {"correlations", cohort.correlations ? 1.0 : 0.0},
                                       {"atlas", Records{atlasRecord(*cohort.atlas)}},
                                       {"groups", cohort.groups},
                                       {"positiveGroup", static_cast<double>(cohort.positiveGroup)},
                                       {"subjects", convertAll(cohort.subjects, subjectRecord)},
                                       {"columns", cohort.columns},
                                       {"labelColumn", cohort.labelColumn},
                                       {"siteColumn", cohort.siteColumn}}},
                                     cohort));
}

Cohort cohortFromOutline(Record outline, const Scans& scans) {
    outline = upgraded(Stored::Cohort, std::move(outline));
    Cohort cohort{.name = outline.get<std::string>("name"),
                  .simulated = outline.integer("simulated") != 0,
                  .correlations = outline.integer("correlations") != 0,
                  .atlas = std::make_shared<const Atlas>(atlasFromRecord(outline.child("atlas"))),
                  .groups = outline.get<Texts>("groups"),
                  .positiveGroup = outline.integer("positiveGroup"),
                  .subjects = convertAll(outline.get<Records>("subjects"), subjectFromRecord),
                  .columns = outline.get<Texts>("columns"),
                  .labelColumn = outline.get<std::string>("labelColumn"),
                  .siteColumn = outline.get<std::string>("siteColumn")};
    restoreProvenance(cohort, outline);
    attachScans(cohort, scans);
    return cohort;
}

Record cohortRecord(const Cohort& cohort) {
    Record record = cohortOutline(cohort);
    record.fields["scans"] =
        convertAll(cohort.subjects, [](const Subject& subject) { return scanRecord(*subject.observation.scan); });
    return record;
}

Cohort cohortFromRecord(Record record) {
    const auto share = [](const Record& scan) { return std::make_shared<const Scan>(scanFromRecord(scan)); };
    const Scans scans = convertAll(record.get<Records>("scans"), share);
    return cohortFromOutline(std::move(record), scans);
}

}  // namespace cohortex
