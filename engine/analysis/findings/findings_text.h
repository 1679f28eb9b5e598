#pragma once

#include "engine/analysis/findings/findings.h"

// The findings in words, for the page, the terminal and the report. They name nobody.
namespace cohortex {

/// Such as "p = 0.012" or "p < 0.001".
std::string pPhrase(double p);
/// Such as "0.012" or "< 0.001" to people, and every digit to scripts.
Label pLabel(double p);

/// A bare code gets its variable's name, as in "group 1".
std::string classTitle(const LinearDesign& design, int index);
/// Such as "Higher in patient" or "Falls with age".
std::string directionTitle(const LinearDesign& design, bool positive);
/// Such as "Cohen's d".
std::string effectSizeTitle(const LinearDesign& design);
std::string statisticTitle(const LinearDesign& design);
std::string correctionTitle(Correction correction);
/// Such as "t(826) = -6.58, uncorrected p < 0.001".
std::string testPhrase(const LinearDesign& design, const EffectTest& test);

/// A pattern that correlates less than this between disjoint halves does not repeat.
constexpr double kLeastReplication = 0.2;
/// Such as "repeats well between disjoint halves of this cohort (r = 0.62)".
std::string replicationPhrase(double correlation);

/// What survives correction, or that nothing does, and how well the pattern repeats.
std::string findingsSentence(const Findings& findings);
/// The same for the graph measures.
std::string graphSentence(const Findings& findings);
/// Who was tested, and with what model.
std::string modelSentences(const Findings& findings);
Texts findingsCautions(const Findings& findings);

}  // namespace cohortex
