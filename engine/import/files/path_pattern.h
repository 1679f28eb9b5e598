#pragma once

#include "engine/import/files/path_fields.h"

#include <QRegularExpression>

namespace cohortex {

/// Named fields in a path below the cohort's folder, such as "{group+person}{person}T{visit}/FC.mat". A field takes as
/// few whole words or numbers as it can; "[_{run}]" may be absent, and "*" stands for anything within one name.
class PathPattern {
public:
    /// Throws UsageError for braces that hold no field, or a pattern with none that can make a person.
    explicit PathPattern(const std::string& text);

    bool matches(const std::string& path) const;

    /// True if it may match the scans of a file that holds several, which count as lying in a folder of its name.
    bool mayMatchWithin(const std::string& file) const;

    /// The values are empty for a path that does not match.
    PathFields fieldsOf(const Texts& paths) const;

private:
    PathFields fields_;
    QRegularExpression expression_;
};

/// The fields of all the patterns. A path counts for the first that it matches.
PathFields fieldsOfPatterns(Texts paths, const Texts& texts);

/// The pattern that gives these fields their roles.
std::string patternText(const PathFields& fields);

}  // namespace cohortex
