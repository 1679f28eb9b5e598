#include "engine/core/forecast.h"

#include <algorithm>
#include <cmath>

namespace cohortex {

std::string durationText(double seconds) {
    const auto [length, unit] = seconds < 90       ? std::pair(1, "second")
                                : seconds < 5400   ? std::pair(60, "minute")
                                : seconds < 172800 ? std::pair(3600, "hour")
                                                   : std::pair(86400, "day");
    const double count = std::max(std::round(seconds / length), 1.0);
    return fmt::format("{:.0f} {}{}", count, unit, count == 1 ? "" : "s");
}

std::string Forecast::describe(const Progress& progress, Clock::time_point now) {
    constexpr double kSecondsToMeasure = 1;
    constexpr double kShortStageSeconds = 4;
    const auto heading = [](std::string_view stage) { return stage.substr(0, stage.find(':')); };
    if (heading(progress.stage) != heading(first_.stage) || progress.fraction < first_.fraction) {
        first_ = progress;
        began_ = now;
    }
    const double spent = std::chrono::duration<double>(now - began_).count();
    const double done = progress.fraction - first_.fraction;
    if (spent < kSecondsToMeasure || done <= 0 || spent / done < kShortStageSeconds) {
        return progress.stage;
    }
    return fmt::format("{}, about {} left", progress.stage, durationText(spent * (1 - progress.fraction) / done));
}

}  // namespace cohortex
