#pragma once

#include "engine/analysis/prediction/assessment.h"

// What the terminal, the window and the PDF say of one person.
namespace cohortex {

/// Such as "control", or "the cohort" for a model of a score.
std::string referenceTitle(const Predictor& predictor);

/// The predicted score, or the positive group's probability as a whole percentage that never claims certainty.
std::string resultText(const Predictor& predictor, const Standing& standing);

/// The same in a phrase, with its interval.
std::string headlineText(const Predictor& predictor, const Standing& standing);

/// The known group, age, sex, motion and site.
std::string particularsText(const Predictor& predictor, const Assessment& person);

/// A sentence on what the result rests on.
std::string basisText(const Predictor& predictor, const Standing& standing);

/// Every reason to doubt the result, as sentences; empty if there is none.
std::string cautionsText(const Assessment& person);

/// What the deviations were measured against, and how many survive correction.
std::string deviationsText(const Assessor& assessor, const Assessment& person);

/// How far the person's communities agree with the reference group's.
std::string communitiesText(const Predictor& predictor, const Assessment& person);

std::string likenessText(NeighboursBy likeness);

}  // namespace cohortex
