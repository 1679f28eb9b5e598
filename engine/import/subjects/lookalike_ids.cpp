#include "engine/import/subjects/lookalike_ids.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visits.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/subjects/listed_visits.h"
#include "engine/import/thresholds.h"

#include <QRegularExpression>

#include <set>

namespace cohortex {
namespace {

/// "P01" for "P01_1", "P01b" and "P01_m12", if those endings are dates, or too few to number people and name no groups.
Texts stemsOfNumberedScans(const Texts& people) {
    static const QRegularExpression parts(
        R"(^(.*?\d)(?:[_.-](?:19|20)\d\d[_.-]?[01]\d[_.-]?[0-3]\d|([_.-][[:alnum:]]+| ?\(\d\)?|[a-dA-D]|[A-Za-z]{1,2}\d))$)");
    Texts stems;
    std::set<std::string> endings;
    const std::size_t shared = sharedSuffixLength(people);
    for (const std::string& person : people) {
        const std::string own = person.substr(0, person.size() - shared);
        const auto match = parts.match(QString::fromStdString(own));
        stems.push_back(match.hasMatch() ? match.captured(1).toStdString() : own);
        endings.insert(match.captured(2).toStdString());
    }
    const std::size_t distinct = distinctCount(stems);
    const bool repeats = distinct >= kFewestNamedPeople && std::cmp_less(distinct, distinctCount(people)) &&
                         endings.size() <= std::min(distinct, kMostEndings) &&
                         !areGroupNames({endings.begin(), endings.end()});
    return repeats ? stems : Texts();
}

/// "997" for "intact_997" and "resected_997". Groups and sites may each count their people from 1, but numbers with
/// wide gaps between them recur only if they mean the same people.
Texts numbersThatRecur(const Texts& people) {
    static const QRegularExpression parts(R"(^\D+0*(\d{1,9})$)");
    const Texts numbers = convertAll(people, [](const std::string& name) {
        return parts.match(QString::fromStdString(name)).captured(1).toStdString();
    });
    if (contains(numbers, "")) {
        return {};
    }
    const Texts distinct = distinctValues(numbers);
    const bool recur =
        distinct.size() >= kFewestNamedPeople && distinct.size() <= kMostRecurringShare * distinctCount(people) &&
        std::stoul(distinct.back()) - std::stoul(distinct.front()) > kLeastGapOfNumbers * distinct.size();
    return recur ? numbers : Texts();
}

VisitId visitBesideStem(std::string name, const std::string& stem) {
    static const QRegularExpression punctuation(R"(^[\W_]+|[\W_]0*$)");
    name.erase(name.starts_with(stem) ? 0 : name.rfind(stem), stem.size());
    const QString rest = QString::fromStdString(name).remove(punctuation);
    return {rest.isEmpty() ? "initial" : rest.toStdString()};
}

}  // namespace

Texts stemsOfLookalikes(const Texts& people) {
    const Texts stems = stemsOfNumberedScans(people);
    return stems.empty() ? numbersThatRecur(people) : stems;
}

void takePeopleFrom(const std::string& column, ScanList& list) {
    if (column.empty() || column == kNoColumn) {
        return;
    }
    const auto scans = indicesWhere(std::ssize(list.scans), [&](int scan) { return !list.scans[scan].id.empty(); });
    const int place = column == kIdStem ? -1 : requireColumn(list.columns, column);
    const Texts cells = convertAll(scans, [&](int scan) {
        return place < 0 ? list.scans[scan].identity.person.name : list.scans[scan].cells[place];
    });
    const Texts people = place < 0 ? stemsOfLookalikes(cells) : cells;
    if (place < 0 && people.empty()) {
        throw UsageError("No IDs share a stem, as 101_1 and 101_2 do. Give --person a column, or use --pattern.");
    }
    const auto session = usualColumn(list.columns, ColumnRole::Session);
    const bool hasVisits = !visitOrder(convertAll(list.scans, &ListedScan::identity)).empty();
    for (std::size_t index = 0; index < scans.size(); ++index) {
        ListedScan& scan = list.scans[scans[index]];
        Identity& own = scan.identity;
        if (!hasVisits && (session || place < 0)) {
            own.visit = session ? VisitId{scan.cells[*session]} : visitBesideStem(own.person.name, people[index]);
        }
        own.person = people[index].empty() ? own.person : PersonId{people[index]};
    }
    if (!hasVisits) {
        sortByVisit(list.scans);
    }
}

}  // namespace cohortex
