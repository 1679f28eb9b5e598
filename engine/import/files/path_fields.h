#pragma once

#include "engine/core/lists.h"

namespace cohortex {

enum class FieldRole { Fixed, Unexplained, Person, Visit, Run, Measure, Group, Site, Column, Ignored };

/// A part of the scans' paths, such as a folder, a word or a number.
struct PathField {
    Texts values;  ///< One for each scan; empty where its path lacks this part.
    FieldRole role = FieldRole::Unexplained;
    std::string before;  ///< A separator that is there only with a value.
    bool wholeFolder = false;
    bool partOfPerson = false;  ///< Of a group, site or column, each of whose values numbers its people anew.
    std::string column;         ///< Its name as a column of the cohort, if it can be one.

    bool namesPerson() const { return role == FieldRole::Person || partOfPerson; }
    bool givesColumn() const {
        return role == FieldRole::Group || role == FieldRole::Site || role == FieldRole::Column;
    }
};

/// In their order in the paths, with the fixed text between them.
using PathFields = std::vector<PathField>;

/// Where a path holds its person's ID.
struct IdPlace {
    std::size_t begin = 0;
    std::size_t length = 0;
};

/// Cuts paths into what they all share and the fields that vary. The fields within `ids`, which has a place for each
/// path or is empty, are the person; the others are unexplained.
PathFields cutPaths(const Texts& paths, const std::vector<IdPlace>& ids = {});

/// In natural order.
Texts distinctValues(const Texts& values);

/// True if the values sort the scans into a few sets, as groups or visits do and people do not.
bool formFewSets(const Texts& values);

/// True if scans with one key all have one value.
bool followsFrom(const Texts& values, const Texts& keys);

/// For each of `count` scans, the values of the chosen fields as one name.
Texts joinedValues(const PathFields& fields, std::size_t count, const std::function<bool(const PathField&)>& chosen);

}  // namespace cohortex
