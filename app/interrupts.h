#pragma once

#include <future>
#include <stop_token>
#include <thread>

namespace cohortex {

constexpr int kInterruptedStatus = 130;

/// Turns SIGINT and SIGTERM into a stop request. A user who signals again a second later ends the program at once.
class Interrupts {
public:
    Interrupts();
    ~Interrupts() { finished_.set_value(); }

    std::stop_token token() const { return source_.get_token(); }

private:
    void watch(const std::future<void>& finished);

    std::stop_source source_;
    std::promise<void> finished_;
    std::jthread watcher_;
};

}  // namespace cohortex
