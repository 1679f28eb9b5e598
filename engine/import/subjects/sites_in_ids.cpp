#include "engine/import/subjects/sites_in_ids.h"

#include "engine/cohort/usual_columns.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"

#include <utility>

namespace cohortex {

const PathField* sitesInIds(const PathFields& fields) {
    bool first = true;
    for (const PathField& field : fields) {
        if (field.role != FieldRole::Person || field.column.empty()) {
            first = first && field.role != FieldRole::Person;
            continue;
        }
        const std::size_t count = field.values.size();
        const Texts rest = joinedValues(
            fields, count, [&](const PathField& other) { return other.role == FieldRole::Person && &other != &field; });
        const auto people = groupedBy(indicesBelow(std::ssize(rest)),
                                      [&](int scan) { return std::pair(field.values[scan], rest[scan]); });
        const Texts sites =
            convertAll(people, [&](const std::vector<int>& scans) { return field.values[scans.front()]; });
        if ((std::exchange(first, false) || followsFrom(field.values, rest)) && formFewSets(sites) &&
            distinctCount(rest) > distinctCount(sites)) {
            return &*std::ranges::find_if(
                fields, [&](const PathField& one) { return !one.column.empty() && one.values == field.values; });
        }
    }
    return nullptr;
}

void takeSitesInIds(ScanList& list, Recipe& recipe) {
    const PathField* field = sitesInIds(list.fields);
    if (!field || !recipe.source.siteColumn.empty() || usualColumn(list.columns, ColumnRole::Site)) {
        return;
    }
    const auto scans = indicesWhere(std::ssize(list.scans), [&](int scan) { return !list.scans[scan].id.empty(); });
    const auto cellsOf = [&](int column) {
        return convertAll(scans, [&](int scan) { return list.scans[scan].cells[column]; });
    };
    const int own = requireColumn(list.columns, field->column);
    const Texts sites = cellsOf(own);
    const auto inStep = [&](int column) {
        return column != own && list.columns[column] != kTableColumn &&
               numbered(convertAll(cellsOf(column), valueKey)) == numbered(sites);
    };
    const auto label = labelColumnOf({.columns = list.columns}, recipe);
    const Texts groups = label && formFewSets(cellsOf(*label)) ? cellsOf(*label) : Texts(sites.size());
    if (own == label || followsFrom(sites, groups) ||
        std::ranges::any_of(indicesBelow(std::ssize(list.columns)), inStep)) {
        return;
    }
    // How many scans are not of the commonest group of their set.
    const auto misfits = [&](const Texts& sets) {
        std::size_t count = sets.size();
        for (const std::vector<int>& set :
             groupedBy(indicesBelow(std::ssize(sets)), [&](int scan) { return sets[scan]; })) {
            count -=
                std::ranges::max(groupedBy(set, [&](int scan) { return groups[scan]; }), {}, &std::vector<int>::size)
                    .size();
        }
        return count;
    };
    if (2 * misfits(sites) < misfits(Texts(sites.size()))) {
        throw Ambiguity(fmt::format("A part of the IDs ({}) goes with the groups, and nothing says what it stands for.",
                                    shortList(distinctValues(sites), 4)),
                        "site", {{field->column, "sites, which are adjusted for"}, {kNoColumn, "no sites"}});
    }
    recipe.source.siteColumn = field->column;
    list.notes.push_back(
        {fmt::format("A part of the IDs is taken for their site, as the column '{}'; --site none undoes that",
                     field->column),
         {.cells = distinctValues(sites)}});
}

}  // namespace cohortex
