#pragma once

#include <climits>
#include <functional>
#include <memory>

namespace cohortex {

/// Calls `work` for 0 to count - 1 on the shared threads, starting the indices in order. Calls may nest: a waiting
/// thread helps only with its own loop, so memory is bounded and a lock may be held across a call.
/// After a failure no index is started, and the exception of the lowest failed index is thrown.
void parallelFor(int count, const std::function<void(int)>& work, int mostAtOnce = INT_MAX);

/// Runs work once. Threads that ask meanwhile help with its parallel loops. After a failure the next caller tries
/// again.
class SharedOnce {
public:
    SharedOnce();
    ~SharedOnce();
    void run(const std::function<void()>& work);

private:
    struct Flag;
    std::unique_ptr<Flag> flag_;
};

/// Limits the threads of all later work; 0 means one per core.
void setThreadCount(int threads);

int threadCount();

}  // namespace cohortex
