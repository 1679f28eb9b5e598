#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <tbb/collaborative_call_once.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <utility>

namespace cohortex {
namespace {

/// TBB has isolated the work of a SharedOnce already; isolating its loops again would lock the helpers out.
thread_local bool insideSharedOnce = false;

}  // namespace

struct SharedOnce::Flag {
    tbb::collaborative_once_flag once;
};

SharedOnce::SharedOnce() : flag_(std::make_unique<Flag>()) {}

SharedOnce::~SharedOnce() = default;

void SharedOnce::run(const std::function<void()>& work) {
    tbb::collaborative_call_once(flag_->once, [&] {
        struct Scope {
            bool before = std::exchange(insideSharedOnce, true);
            ~Scope() { insideSharedOnce = before; }
        } const scope;
        work();
    });
}

void parallelFor(int count, const std::function<void(int)>& work, int mostAtOnce) {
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
    const int lanes = std::min({count, mostAtOnce, threadCount()});
    const auto share = [&] { tbb::parallel_for(0, lanes, drain, tbb::simple_partitioner()); };
    if (lanes <= 1) {
        drain(0);
    } else if (insideSharedOnce) {
        share();
    } else {
        tbb::this_task_arena::isolate(share);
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
