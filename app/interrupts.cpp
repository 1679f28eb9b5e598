#include "app/interrupts.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace cohortex {
namespace {

// A handler may share nothing but a lock-free atomic, so a thread passes the signal on.
std::atomic<bool> signalArrived = false;

extern "C" void noteSignal(int signal) {
    std::signal(signal, noteSignal);  // Windows forgets a handler once it has called it.
    signalArrived = true;
}

}  // namespace

Interrupts::Interrupts() : watcher_([this, finished = finished_.get_future()] { watch(finished); }) {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
}

void Interrupts::watch(const std::future<void>& finished) {
    using namespace std::chrono_literals;
    while (finished.wait_for(20ms) == std::future_status::timeout) {
        if (!signalArrived) {
            continue;
        }
        if (!source_.request_stop()) {
            std::_Exit(kInterruptedStatus);
        }
        // One request can arrive twice: `timeout` signals both the program and its process group.
        finished.wait_for(1s);
        signalArrived = false;
    }
}

}  // namespace cohortex
