#pragma once

#include "engine/core/job.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// Fetches small files over HTTP, a few at a time, and hands each to `arrived` in order: whole, or empty if the server
/// has no such file. Redirects are followed, but never from https to http. A failed transfer is tried again before
/// Error is thrown with the cause. Needs a QCoreApplication.
void fetchFiles(const std::vector<std::string>& addresses, const Job& job,
                const std::function<void(int index, std::optional<std::string> contents)>& arrived);

}  // namespace cohortex
