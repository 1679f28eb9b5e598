#pragma once

#include "engine/core/job.h"

#include <chrono>

namespace cohortex {

/// Such as "40 seconds" or "3 hours".
std::string durationText(double seconds);

/// Says how long a job's present stage will still take, from the speed at which it has gone so far.
class Forecast {
public:
    using Clock = std::chrono::steady_clock;

    /// Hand it every report. Gives the stage, such as "Training, about 40 seconds left". A stage that is short, or has
    /// only just begun, gets no time. What follows a colon may change within a stage.
    std::string describe(const Progress& progress, Clock::time_point now = Clock::now());

private:
    Progress first_;
    Clock::time_point began_;
};

}  // namespace cohortex
