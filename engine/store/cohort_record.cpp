#include "engine/store/cohort_record.h"

#include "engine/cohort/several_measures.h"
#include "engine/store/migration/migration.h"

#include <span>

namespace cohortex {
namespace {

/// Takes its scans from the front of `scans`.
Cohort restoreMeasure(const Record& outline, std::span<const std::shared_ptr<const Scan>>& scans) {
    auto cohort = fromRecord<Cohort>(outline);
    requireMatch(cohort.atlas != nullptr && scans.size() >= cohort.subjects.size());
    attachScans(cohort.subjects, {scans.begin(), scans.begin() + cohort.size()}, cohort.regionCount());
    scans = scans.subspan(cohort.subjects.size());
    for (const Subject& subject : cohort.subjects) {
        checkIndices({subject.group, cohort.positiveGroup}, cohort.groupCount());
        requireMatch(subject.attributes.size() == cohort.columns.size());
    }
    return cohort;
}

}  // namespace

Record scanRecord(const std::shared_ptr<const Scan>& scan, bool withHalves) {
    Record record = toRecord(Scan{.timePoints = scan->timePoints,
                                  .shrinkage = scan->shrinkage,
                                  .halves = withHalves ? scan->halves : std::vector<Matrix>(),
                                  .visits = scan->visits,
                                  .followUp = scan->followUp});
    record.fields["connectivity"] = SharedMatrix(std::shared_ptr<const Matrix>(scan, &scan->connectivity));
    return withFormat(std::move(record));
}

std::shared_ptr<const Scan> scanFromRecord(Record record) {
    auto scan = std::make_shared<const Scan>(fromRecord<Scan>(upgraded(Stored::Scan, std::move(record))));
    const Eigen::Index regions = scan->connectivity.rows();
    const auto isSquare = [&](const Matrix& matrix) { return matrix.rows() == regions && matrix.cols() == regions; };
    requireMatch(isSquare(scan->connectivity) && std::ranges::all_of(scan->halves, isSquare) &&
                 (scan->halves.empty() || scan->halves.size() == 2));
    for (const VisitScan& visit : scan->visits) {
        const auto fits = [&](const std::shared_ptr<const Scan>& one) { return one && isSquare(one->connectivity); };
        requireMatch(fits(visit.scan) && (!visit.scan->runs || std::ranges::all_of(*visit.scan->runs, fits)));
    }
    return scan;
}

void attachScans(std::vector<Subject>& subjects, const Scans& scans, int regions) {
    requireMatch(scans.size() == subjects.size());
    for (std::size_t index = 0; index < scans.size(); ++index) {
        requireMatch(scans[index]->connectivity.rows() == regions);
        subjects[index].observation.scan = scans[index];
    }
}

Scans scansOfCohort(const Cohort& cohort) {
    Scans scans = convertAll(cohort.subjects, [](const Subject& one) { return one.observation.scan; });
    for (const CohortPtr& measure : cohort.measures) {
        append(scans, scansOfCohort(*measure));
    }
    return scans;
}

Record cohortOutline(const Cohort& cohort) {
    Record record = toRecord(cohort);
    if (!cohort.measures.empty()) {
        record.fields["measures"] = convertAll(cohort.measures, [](const CohortPtr& one) { return toRecord(*one); });
    }
    return withFormat(std::move(record));
}

Cohort cohortFromOutline(Record outline, const Scans& scans) {
    outline = upgraded(Stored::Cohort, std::move(outline));
    std::span rest(scans);
    Cohort cohort = restoreMeasure(outline, rest);
    for (const Record& measure : outline.getOr<Records>("measures", {})) {
        cohort.measures.push_back(std::make_shared<const Cohort>(restoreMeasure(measure, rest)));
    }
    requireMatch(rest.empty() && cohort.measures.size() != 1);
    pairScans(cohort);
    return cohort;
}

Record cohortRecord(const Cohort& cohort) {
    Record record = cohortOutline(cohort);
    record.fields["scans"] = convertAll(scansOfCohort(cohort), [](const auto& scan) { return scanRecord(scan); });
    return record;
}

Cohort cohortFromRecord(const Record& record) {
    return cohortFromOutline(record, convertAll(record.get<Records>("scans"), scanFromRecord));
}

}  // namespace cohortex
