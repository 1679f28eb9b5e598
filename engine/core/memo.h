#pragma once

#include "engine/core/parallel.h"

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace cohortex {

/// Values that are computed once and shared between threads. A key must always stand for one type.
class Memo {
public:
    template <typename Compute>
    auto get(const std::string& key, const Compute& compute) {
        using Value = const decltype(compute());
        Slot& slot = slotFor(key);
        slot.once.run([&] { slot.value = std::make_shared<Value>(compute()); });
        return std::static_pointer_cast<Value>(slot.value);
    }

private:
    struct Slot {
        SharedOnce once;
        std::shared_ptr<const void> value;
    };

    Slot& slotFor(const std::string& key) {
        const std::scoped_lock lock(mutex_);
        return slots_[key];
    }

    std::mutex mutex_;
    std::map<std::string, Slot> slots_;
};

}  // namespace cohortex
