#pragma once

#include <string>
#include <vector>

namespace cohortex {

/// Numbers the sources of a report in the order in which they are first cited.
class Bibliography {
public:
    /// Such as " [2, 3]": all sources on a topic, which is a key of the table or the name of a built-in atlas.
    /// Empty if there is none.
    std::string cite(const std::string& topic);

    const std::vector<std::string>& references() const { return references_; }

private:
    std::vector<std::string> references_;
};

}  // namespace cohortex
