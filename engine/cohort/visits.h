#pragma once

#include "engine/cohort/cohort.h"

// People who were scanned more than once. visit_step.h makes one row of each.
namespace cohortex {

/// The subjects of each person.
std::vector<std::vector<int>> rowsOfPeople(const Cohort& cohort);

int personCount(const Cohort& cohort);

/// Such as "80 subjects", or "160 scans of 80 people".
std::string headCount(int scans, int people, bool simulated = false);
std::string headCount(const Cohort& cohort);

/// In the order in which each person's scans have them. Where that leaves a choice, names count as numbers do.
std::vector<VisitId> visitOrder(const std::vector<Identity>& scans);

/// All of the study's visits, in their order, whichever have been chosen.
Texts visitNames(const Cohort& cohort);

/// Whether each row is one person's change or slope.
bool analysesChange(const Cohort& cohort);
bool analysesSlope(const Cohort& cohort);

/// Whether somebody has rows of several visits.
bool poolsVisits(const Cohort& cohort);

/// Whether most people who have several visits are in another group at each.
bool isCrossOver(const Cohort& cohort);

/// Whether visits would be pooled unasked.
bool lacksVisitChoice(const Cohort& cohort);

/// Throws Ambiguity if so.
void requireVisitChoice(const Cohort& cohort, bool offerChange = true);

/// Of the chosen visits, as a sentence takes them: "pre", or "visit 2".
Texts usedVisitTitles(const Cohort& cohort);

/// Such as "the change from pre to post"; empty for a cohort without visits.
std::string visitPhrase(const Cohort& cohort);

/// Such as "Change in Fisher z", or "Fisher z per year". `unit` is that of one visit.
std::string changeUnit(const Cohort& cohort, std::string unit = {});

// These take a cohort that analyses a change.

/// The same people, each with the scan of their last visit.
Cohort atLastVisit(const Cohort& change);

/// A row for each visit of each person, in their order.
Cohort everyVisit(const Cohort& change);

/// The same for one of them, with every measure that was taken at each.
Cohort visitsOfPerson(const Cohort& change, int person);

/// People x measures, from a table with the rows of everyVisit().
Matrix changeOverVisits(const Cohort& change, const Matrix& byVisit);
Matrix atFirstVisit(const Cohort& change, const Matrix& byVisit);

/// Each scan's place among the different times of its person, from 1. `people` lists each one's scans. If one of
/// somebody's times is NaN, all their places are.
std::vector<double> placesInTime(const std::vector<double>& times, const std::vector<std::vector<int>>& people);

}  // namespace cohortex
