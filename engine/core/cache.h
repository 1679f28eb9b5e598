#pragma once

#include <memory>
#include <mutex>

namespace cohortex {

/// Holds the last value that was computed from its owner. A copy starts empty, since it may be about to change.
template <typename Key, typename Value>
class Cache {
public:
    Cache() = default;
    Cache(const Cache& /*other*/) noexcept {}
    Cache& operator=(const Cache& other) noexcept {
        if (this != &other) {
            value_.reset();
        }
        return *this;
    }

    template <typename Compute>
    std::shared_ptr<const Value> get(const Key& key, const Compute& compute) const {
        const std::scoped_lock lock(mutex_);
        if (!value_ || key != key_) {
            value_ = std::make_shared<const Value>(compute());
            key_ = key;
        }
        return value_;
    }

private:
    mutable std::mutex mutex_;
    mutable Key key_{};
    mutable std::shared_ptr<const Value> value_;
};

}  // namespace cohortex
