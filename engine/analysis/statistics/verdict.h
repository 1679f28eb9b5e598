#pragma once

#include "engine/analysis/study/study_result.h"

// Puts a finished study's summaries into words.
namespace cohortex {

/// The methods that every other is judged against.
constexpr const char* kLinearMethod = "linear";
constexpr const char* kCpmMethod = "cpm";
constexpr const char* kCovariatesMethod = "covariates";

/// Those of them that suit the cohort, and that an evaluation fits without being asked.
Texts rivalMethods(const StudyPlan& plan, const TargetKind& target, bool hasCovariates);

/// The entry that an evaluation's verdict is about: the first method asked for that is none of those.
int judgedEntry(const StudyResult& study);

Answers evaluationAnswers(const StudyResult& study);

/// Chance, the covariates and the linear model; then the measures, if several were combined.
std::vector<VerdictPoint> verdictPoints(const StudyResult& study);

/// Puts the study's answers into words.
std::string evaluationVerdict(const StudyResult& study);
std::string sweepVerdict(const StudyResult& study);
/// Empty unless the judged method combined several measures.
std::string measuresVerdict(const StudyResult& study);

std::vector<std::string> studyNotes(const StudyResult& study);

}  // namespace cohortex
