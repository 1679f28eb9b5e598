#include "engine/store/cohort_record.h"

#include "engine/store/migration/migration.h"

namespace cohortex {

Record scanRecord(const std::shared_ptr<const Scan>& scan, bool withHalves) {
    Record record = toRecord(Scan{.timePoints = scan->timePoints,
                                  .shrinkage = scan->shrinkage,
                                  .halves = withHalves ? scan->halves : std::vector<Matrix>()});
    record.fields["connectivity"] = SharedMatrix(std::shared_ptr<const Matrix>(scan, &scan->connectivity));
    return withFormat(std::move(record));
}

std::shared_ptr<const Scan> scanFromRecord(Record record) {
    auto scan = std::make_shared<const Scan>(fromRecord<Scan>(upgraded(Stored::Scan, std::move(record))));
    const Eigen::Index regions = scan->connectivity.rows();
    const auto isSquare = [&](const Matrix& matrix) { return matrix.rows() == regions && matrix.cols() == regions; };
    requireMatch(isSquare(scan->connectivity) && std::ranges::all_of(scan->halves, isSquare) &&
                 (scan->halves.empty() || scan->halves.size() == 2));
    return scan;
}

void attachScans(std::vector<Subject>& subjects, const Scans& scans, int regions) {
    requireMatch(scans.size() == subjects.size());
    for (std::size_t index = 0; index < scans.size(); ++index) {
        requireMatch(scans[index]->connectivity.rows() == regions);
        subjects[index].observation.scan = scans[index];
    }
}

Record cohortOutline(const Cohort& cohort) {
    return withFormat(toRecord(cohort));
}

Cohort cohortFromOutline(Record outline, const Scans& scans) {
    auto cohort = fromRecord<Cohort>(upgraded(Stored::Cohort, std::move(outline)));
    requireMatch(cohort.atlas != nullptr);
    attachScans(cohort.subjects, scans, cohort.regionCount());
    for (const Subject& subject : cohort.subjects) {
        checkIndices({subject.group, cohort.positiveGroup}, cohort.groupCount());
        requireMatch(subject.attributes.size() == cohort.columns.size());
    }
    return cohort;
}

Record cohortRecord(const Cohort& cohort) {
    Record record = cohortOutline(cohort);
    record.fields["scans"] =
        convertAll(cohort.subjects, [](const Subject& one) { return scanRecord(one.observation.scan); });
    return record;
}

Cohort cohortFromRecord(const Record& record) {
    return cohortFromOutline(record, convertAll(record.get<Records>("scans"), scanFromRecord));
}

}  // namespace cohortex
