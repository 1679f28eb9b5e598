#pragma once

#include "engine/core/platform.h"

#include <QString>
#include <cmath>
#include <string>

namespace cohortex {

inline QString qText(const std::string& text) {
    return QString::fromStdString(text);
}

inline std::filesystem::path chosenPath(const QString& text) {
    return utf8Path(text.toStdString());
}

/// A number to `decimals` places, or a dash for NaN. What rounds to zero has no sign.
inline QString numberText(double value, int decimals = 2) {
    const bool zero = std::abs(value) < 0.5 * std::pow(10, -decimals);
    return std::isnan(value) ? QStringLiteral("–") : QString::number(zero ? 0 : value, 'f', decimals);
}

}  // namespace cohortex
