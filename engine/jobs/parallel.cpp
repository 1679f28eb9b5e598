#include "engine/jobs/parallel.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace cohortex {

void parallelFor(int count, const std::function<void(int)>& work) {
    std::atomic<int> next = 0;
    std::mutex failureMutex;
    int failedIndex = count;
    std::exception_ptr failure;
    const auto drain = [&](int /*lane*/) {
        for (int index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    const int lanes = std::min(count, threadCount());
    if (lanes > 1) {
        tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, lanes, drain, tbb::simple_partitioner()); });
    } else {
        drain(0);
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void setThreadCount(int threads) {
    static std::unique_ptr<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) {
        limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
    }
}

int threadCount() {
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(allowed), tbb::this_task_arena::max_concurrency());
}

}  // namespace cohortex
