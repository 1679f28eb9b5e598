#pragma once

#include "engine/analysis/study/outcome.h"

#include <map>
#include <mutex>
#include <ranges>

namespace cohortex {

// Where finished work is kept, by a key that hashes all that it depends on. Stores are called from several threads at
// once, and give null for what they lack.

class OutcomeStore {
public:
    virtual ~OutcomeStore() = default;
    virtual OutcomePtr find(const std::string& key) = 0;
    virtual void keep(const OutcomePtr& outcome) = 0;
};

/// The result of an analysis that looks inside a model, as it is stored.
struct StoredAnalysis {
    std::string key;
    Record result;

    void fields(auto& field) {
        field("key", key);
        field("result", result);
    }
};

using StoredAnalysisPtr = std::shared_ptr<const StoredAnalysis>;

class ResultStore : public OutcomeStore {
public:
    virtual StoredAnalysisPtr findAnalysis(const std::string& key) = 0;
    virtual void keepAnalysis(const StoredAnalysisPtr& analysis) = 0;
};

class MemoryStore : public ResultStore {
public:
    OutcomePtr find(const std::string& key) override { return lookUp(outcomes_, key); }
    void keep(const OutcomePtr& outcome) override { put(outcomes_, outcome); }
    StoredAnalysisPtr findAnalysis(const std::string& key) override { return lookUp(analyses_, key); }
    void keepAnalysis(const StoredAnalysisPtr& analysis) override { put(analyses_, analysis); }

    std::vector<StoredAnalysisPtr> analyses() {
        const std::scoped_lock lock(mutex_);
        const auto all = std::views::values(analyses_);
        return {all.begin(), all.end()};
    }

    /// Hands everything over, and forgets each item once `other` has taken it.
    void moveTo(ResultStore& other) {
        const std::scoped_lock lock(mutex_);
        for (; !outcomes_.empty(); outcomes_.erase(outcomes_.begin())) {
            other.keep(outcomes_.begin()->second);
        }
        for (; !analyses_.empty(); analyses_.erase(analyses_.begin())) {
            other.keepAnalysis(analyses_.begin()->second);
        }
    }

private:
    template <typename Pointer>
    Pointer lookUp(const std::map<std::string, Pointer>& items, const std::string& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = items.find(key);
        return found == items.end() ? nullptr : found->second;
    }

    template <typename Pointer>
    void put(std::map<std::string, Pointer>& items, const Pointer& item) {
        const std::scoped_lock lock(mutex_);
        items[item->key] = item;
    }

    std::mutex mutex_;
    std::map<std::string, OutcomePtr> outcomes_;
    std::map<std::string, StoredAnalysisPtr> analyses_;
};

}  // namespace cohortex
