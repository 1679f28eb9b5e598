#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cohortex {

/// Numbers the sources of a text in the order in which they are first cited.
class Bibliography {
public:
    /// Such as " [2, 3]"; empty for no sources.
    std::string cite(const std::vector<std::string_view>& sources);
    const std::vector<std::string>& references() const { return references_; }

private:
    std::vector<std::string> references_;
};

}  // namespace cohortex
