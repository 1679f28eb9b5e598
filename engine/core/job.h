#pragma once

#include "engine/core/error.h"

#include <functional>
#include <stop_token>
#include <string>

namespace cohortex {

struct Progress {
    std::string stage;    ///< What is being done, in the user's words.
    double fraction = 0;  ///< Of that stage, from 0 to 1.
};

/// What long work is handed so that it can be watched and stopped. `Job{}` runs unwatched to the end.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;  ///< Called from any thread, perhaps from several at once.

    void throwIfCancelled() const {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }

    /// Reports progress, and throws Cancelled if the job was asked to stop.
    void report(const std::string& stage, double done, double total) const {
        throwIfCancelled();
        if (onProgress) {
            onProgress({stage, total > 0 ? done / total : 0});
        }
    }

    /// For a step whose caller reports the progress.
    Job quiet() const { return {stop, {}}; }
};

}  // namespace cohortex
