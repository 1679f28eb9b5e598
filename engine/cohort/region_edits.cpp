#include "engine/cohort/region_edits.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace cohortex {

Scan rearrangedScan(const Scan& scan, const std::vector<int>& regions) {
    const auto size = std::ssize(regions);
    Scan result{Matrix(size, size), scan.timePoints, scan.shrinkage};
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const bool present = regions[row] >= 0 && regions[column] >= 0;
            result.connectivity(row, column) = present ? scan.connectivity(regions[row], regions[column]) : NAN;
        }
        result.connectivity(row, row) = 1;
    }
    for (const Matrix& half : scan.halves) {
        result.halves.push_back(rearrangedScan({half}, regions).connectivity);
    }
    if (scan.runs) {
        result.runs = convertAll(*scan.runs, [&](const std::shared_ptr<const Scan>& run) {
            return std::make_shared<const Scan>(rearrangedScan(*run, regions));
        });
    }
    result.visits = scan.visits;
    for (VisitScan& visit : result.visits) {
        visit.scan = std::make_shared<const Scan>(rearrangedScan(*visit.scan, regions));
    }
    return result;
}

void changeScans(Subject& subject, const std::function<Scan(const Scan&)>& changed) {
    subject.observation.scan = std::make_shared<const Scan>(changed(*subject.observation.scan));
    for (std::shared_ptr<const Scan>& scan : subject.otherVisits) {
        scan = std::make_shared<const Scan>(changed(*scan));
    }
}

std::vector<int> absentRegions(const Scan& scan) {
    std::vector<int> absent;
    const auto size = scan.connectivity.rows();
    for (int region = 0; region < size; ++region) {
        int other = 0;
        while (other < size && (other == region || std::isnan(scan.connectivity(region, other)))) {
            ++other;
        }
        if (other == size) {
            absent.push_back(region);
        }
    }
    return absent;
}

std::vector<int> sparseRegions(const Cohort& cohort) {
    std::vector<int> absences(cohort.regionCount());
    std::vector<std::vector<int>> absent(cohort.size());
    parallelFor(cohort.size(),
                [&](int index) { absent[index] = absentRegions(*cohort.subjects[index].observation.scan); });
    for (const std::vector<int>& own : absent) {
        for (const int region : own) {
            ++absences[region];
        }
    }
    std::vector<int> sparse;
    for (int region = 0; region < cohort.regionCount(); ++region) {
        if (5 * absences[region] > cohort.size()) {
            sparse.push_back(region);
        }
    }
    return sparse;
}

void dropRegions(Cohort& cohort, const std::vector<int>& regions, const std::string& reason) {
    if (regions.empty()) {
        return;
    }
    Atlas atlas{cohort.atlas->name, {}};
    std::vector<int> kept;
    std::vector<std::string> dropped;
    for (int region = 0; region < cohort.regionCount(); ++region) {
        if (std::ranges::find(regions, region) == regions.end()) {
            kept.push_back(region);
            atlas.regions.push_back(cohort.atlas->regions[region]);
        } else {
            dropped.push_back(cohort.atlas->regions[region].name);
        }
    }
    if (kept.size() < 2) {
        throw Error("{} of the {} regions are {}, which leaves no network.", dropped.size(), cohort.regionCount(),
                    reason);
    }
    cohort.notes.push_back({fmt::format("Dropped for all subjects, as {}: {}", reason, shortList(dropped, 40))});
    cohort.atlas = std::make_shared<const Atlas>(std::move(atlas));
    for (Subject& subject : cohort.subjects) {
        changeScans(subject, [&](const Scan& scan) { return rearrangedScan(scan, kept); });
    }
}

void dropSparseRegions(Cohort& cohort) {
    dropRegions(cohort, sparseRegions(cohort), "missing in over a fifth of the subjects");
}

}  // namespace cohortex
