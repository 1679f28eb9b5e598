#pragma once

namespace cohortex {

/// While it lives, loops may start worker threads. Its end waits for theirs, so that whatever a library keeps for each
/// thread is freed before that library ends.
class Workers {
public:
    Workers() = default;
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
};

}  // namespace cohortex
