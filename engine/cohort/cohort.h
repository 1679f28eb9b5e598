#pragma once

#include "engine/cohort/atlas.h"
#include "engine/cohort/identity.h"
#include "engine/cohort/provenance.h"
#include "engine/cohort/scan.h"
#include "engine/cohort/visit_summary.h"

#include <memory>
#include <string>
#include <vector>

namespace cohortex {

/// One scan of one person.
struct Subject {
    std::string id;  ///< Unique in the cohort: the table's spelling, with a suffix if the person has several scans.
    Identity identity;
    /// Shared by scans that no split may part: a person's, a family's, and those that are only guessed to belong
    /// together, such as near-copies. Tests go by the identity alone.
    std::string unit;
    int group = 0;  ///< Index into Cohort::groups.
    Observation observation;
    std::vector<std::string> attributes;  ///< One per Cohort::columns; empty where missing, numbers with a point.
    /// The same person's scan in each later one of Cohort::measures.
    std::vector<std::shared_ptr<const Scan>> otherScans;
    /// Their scans that a choice of one visit has set aside. A model may know the person by those.
    std::vector<std::shared_ptr<const Scan>> otherVisits;

    const PersonId& person() const { return identity.person; }
    const Matrix& connectivity() const { return observation.scan->connectivity; }
    const std::string& site() const { return observation.site(); }

    /// All but the scans.
    void fields(auto& field) {
        field("id", id);
        identity.fields(field);
        field("unit", unit);
        field("group", group);
        field("covariates", observation.covariates);
        field("attributes", attributes);
    }
};

/// A value whose copies share the scans, so that a changed selection or grouping is cheap.
struct Cohort {
    std::string name;
    bool simulated = false;
    bool correlations = true;  ///< False for counts and statistics, which are kept on their own scale.
    std::shared_ptr<const Atlas> atlas;
    std::vector<std::string> groups;
    int positiveGroup = 0;
    std::vector<Subject> subjects;

    std::vector<std::string> columns;  ///< Of the subject table.
    std::string labelColumn;
    std::string siteColumn;

    std::vector<Exclusion> excluded;
    std::vector<Note> notes;
    std::vector<InputFile> inputs;
    Recipe recipe;  ///< Gives this cohort again; whatever was inferred is spelled out.
    std::shared_ptr<const VisitSummary> visitSummary;

    /// Empty, unless several measures are used together. Each is then a cohort of all who have it, and this one is the
    /// first, less the people who lack another. See several_measures.h.
    std::vector<std::shared_ptr<const Cohort>> measures;

    int size() const { return static_cast<int>(subjects.size()); }
    int regionCount() const { return atlas->size(); }
    int groupCount() const { return static_cast<int>(groups.size()); }

    /// Its groups are then the score's lower and upper half, by which splits are stratified and pictures compared.
    bool hasContinuousTarget() const { return recipe.target.hasContinuousTarget(); }

    std::vector<int> groupSizes() const {
        std::vector<int> sizes(groups.size());
        for (const Subject& subject : subjects) {
            ++sizes[subject.group];
        }
        return sizes;
    }

    /// All but the scans and the measures.
    void fields(auto& field) {
        field("name", name);
        field("simulated", simulated);
        field("correlations", correlations);
        field("atlas", atlas);
        field("groups", groups);
        field("positiveGroup", positiveGroup);
        field("subjects", subjects);
        field("columns", columns);
        field("labelColumn", labelColumn);
        field("siteColumn", siteColumn);
        field("visitSummary", visitSummary);
        provenanceFields(*this, field);
    }
};

using CohortPtr = std::shared_ptr<const Cohort>;

}  // namespace cohortex
