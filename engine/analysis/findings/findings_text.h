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
/// What Cohen's d is measured in, once the covariates are removed.
std::string effectDeviation(const Findings& findings);
std::string statisticTitle(const LinearDesign& design);
std::string correctionTitle(Correction correction);
/// Such as "After family-wise correction".
const char* correctionPhrase(Correction correction);
/// Such as "t(826) = -6.58, uncorrected p < 0.001".
std::string testPhrase(const LinearDesign& design, const EffectTest& test);

/// A pattern that correlates less than this between disjoint halves does not repeat.
constexpr double kLeastReplication = 0.2;
/// Of a pattern that repeats, such as "well".
const char* replicationDegree(double correlation);
/// Such as "repeats well between disjoint halves of this cohort (r = 0.62)".
std::string replicationPhrase(double correlation);
/// Whether only the strongest measures repeat. A few with a strong effect hardly move the correlation of all.
bool repeatsOnlyFocally(const HalfReplication& halves);

/// Such as "3 scans".
std::string countOf(std::size_t count, const char* one, const char* many);
/// Such as "differ between patient and control".
std::string relationPhrase(const Findings& findings, bool plural);
/// Such as "memory, adjusted for age, classical", to tell tests apart in a list. `target` is the default effect's name.
std::string requestTitle(const FindingsRequest& request, const std::string& target);

struct HeadlineClaim {
    FindingLevel level;
    Correction correction;
    int surviving = 0;  ///< Subnetworks for Correction::Components, and else measures.
};

/// What the leading sentence claims. It claims nothing unless a connection survives the chosen correction, so that as a
/// whole it is wrong no more often than that correction.
std::vector<HeadlineClaim> headlineClaims(const Findings& findings);

/// The leading sentence: those claims, and how well they repeat.
std::string findingsSentence(const Findings& findings);
/// Mean connectivity, pairs of networks and regions.
std::string furtherTestsSentence(const Findings& findings);
/// That the survivors' effect sizes are too large, with a fair estimate. Empty if no connection survives.
std::string inflationSentence(const Findings& findings);
std::string graphSentence(const Findings& findings);
/// Who was tested, with what model, and who was left out.
std::string modelSentences(const Findings& findings);

}  // namespace cohortex
