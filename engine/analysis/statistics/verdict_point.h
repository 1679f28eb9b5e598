#pragma once

#include <string>

namespace cohortex {

enum class Answer { Unknown, No, Yes };

/// One question that an analysis answers, with the figure that decided it.
struct VerdictPoint {
    std::string key;  ///< Of an evaluation, as in verdict.csv.
    std::string question;
    Answer answer = Answer::Unknown;
    std::string answerText;
    std::string figure;   ///< With its interval; or why there is none.
    std::string meaning;  ///< Of the figure.
};

}  // namespace cohortex
