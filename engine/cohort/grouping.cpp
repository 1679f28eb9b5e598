#include "engine/cohort/grouping.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

constexpr int kMostGroups = 50;

bool namesControls(const std::string& group) {
    static const QRegularExpression usual(
        "control|healthy|normal|typical|noknown|^(hcs?|tdc?|cn|nc|con|ctl|ctrl|ctr|none|no|false|0)$");
    return usual.match(QString::fromStdString(nameKey(group))).hasMatch();
}

/// The largest group of patients if the controls can be told by name, else the first group.
int likelyPositiveGroup(const Cohort& cohort) {
    if (std::ranges::none_of(cohort.groups, namesControls)) {
        return 0;
    }
    std::vector<int> sizes = cohort.groupSizes();
    for (int group = 0; group < cohort.groupCount(); ++group) {
        sizes[group] *= namesControls(cohort.groups[group]) ? 0 : 1;
    }
    return std::ranges::max_element(sizes) - sizes.begin();
}

void requireUsableGroups(const Cohort& cohort) {
    if (cohort.groups.empty()) {
        throw Error("No subject is left, and at least two groups are needed.");
    }
    if (cohort.groupCount() == 1) {
        throw Error("There is only one group: all {} subjects are '{}' in '{}'. At least two groups are needed.",
                    cohort.size(), cohort.groups.front(), cohort.labelColumn);
    }
    if (cohort.groupCount() > kMostGroups) {
        throw Error("'{}' has {} different values among {} subjects, and the limit is {} groups. Choose a column of "
                    "diagnoses or classes.",
                    cohort.labelColumn, cohort.groupCount(), cohort.size(), kMostGroups);
    }
}

}  // namespace

void assignGroups(Cohort& cohort, const std::vector<std::string>& labels, const std::string& positive) {
    const std::vector<std::string> unified = unifiedSpellings(labels);
    const std::set<std::string> names(unified.begin(), unified.end());
    cohort.groups.assign(names.begin(), names.end());
    std::ranges::sort(cohort.groups, naturalLess);
    requireUsableGroups(cohort);

    std::set<std::string> respelt;
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].group = std::ranges::find(cohort.groups, unified[index]) - cohort.groups.begin();
        if (labels[index] != unified[index] && respelt.insert(labels[index]).second) {
            cohort.notes.push_back(fmt::format("'{}' and '{}' are taken as one group.", labels[index], unified[index]));
        }
    }
    if (positive.empty()) {
        cohort.positiveGroup = likelyPositiveGroup(cohort);
        cohort.notes.push_back(fmt::format("A high score stands for '{}'.", cohort.groups[cohort.positiveGroup]));
        return;
    }
    cohort.positiveGroup = std::ranges::find(cohort.groups, valueKey(positive), valueKey) - cohort.groups.begin();
    if (cohort.positiveGroup == cohort.groupCount()) {
        throw UsageError("--positive '{}' is none of the groups: {}.", positive, shortList(cohort.groups));
    }
}

std::vector<std::string> excludedIds(const std::vector<std::string>& values, const std::vector<Subject>& subjects) {
    std::set<std::string> known;
    for (const Subject& subject : subjects) {
        known.insert({subject.id, subject.person});
    }
    std::vector<std::string> ids;
    for (const std::string& value : values) {
        for (const std::string& id : known.contains(value) ? std::vector{value} : splitText(value, ',')) {
            if (!known.contains(ids.emplace_back(trimmed(id)))) {
                throw UsageError("--exclude names '{}', which is no subject. Did you mean '{}'?", id,
                                 nearestWord(id, {known.begin(), known.end()}));
            }
        }
    }
    return ids;
}

SubjectFilter::SubjectFilter(const std::vector<std::string>& where, const std::vector<std::string>& ids,
                             const std::vector<std::string>& columns)
    : ids_(ids.begin(), ids.end()) {
    for (const std::string& text : where) {
        conditions_.emplace_back(text, columns);
    }
}

std::string SubjectFilter::objection(const Subject& subject) const {
    for (const Condition& condition : conditions_) {
        if (!condition.holds(subject.attributes)) {
            return "Does not meet " + condition.text();
        }
    }
    return ids_.contains(subject.id) || ids_.contains(subject.person) ? "Excluded on request" : "";
}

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
    return result;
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
    for (const Subject& subject : cohort.subjects) {
        for (const int region : absentRegions(*subject.observation.scan)) {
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
    cohort.notes.push_back(fmt::format("Dropped for all subjects, as {}: {}.", reason, shortList(dropped, 40)));
    cohort.atlas = std::make_shared<const Atlas>(std::move(atlas));
    for (Subject& subject : cohort.subjects) {
        subject.observation.scan = std::make_shared<const Scan>(rearrangedScan(*subject.observation.scan, kept));
    }
}

void dropSparseRegions(Cohort& cohort) {
    dropRegions(cohort, sparseRegions(cohort), "missing in over a fifth of the subjects");
}

}  // namespace cohortex
