#pragma once

#include "engine/core/estimate.h"

#include <array>
#include <string>

namespace cohortex {

struct Target;

/// A row of the metric table. A target says which of them apply.
enum class Metric {
    PairAuc,
    SubjectAuc,
    Accuracy,
    BalancedAccuracy,
    Sensitivity,
    Specificity,
    WithinSiteAuc,
    R,
    WithinSiteR,
    Mae,
    PartialR
};
constexpr int kMetricCount = 11;

/// Which values a metric can take, and so how its interval is shaped.
enum class MetricRange { Share, Correlation, Positive };

struct MetricRow {
    const char* column;  ///< In files and records, such as "pair_auc".
    const char* title;
    const char* meaning;  ///< {} stands for the positive group.
    double (*chance)(const Target& target);
    MetricRange range = MetricRange::Share;
};

const MetricRow& metricRow(Metric metric);

template <typename Value>
struct PerMetric {
    std::array<Value, kMetricCount> values{};

    Value& operator[](Metric metric) { return values[static_cast<int>(metric)]; }
    const Value& operator[](Metric metric) const { return values[static_cast<int>(metric)]; }
};

}  // namespace cohortex
