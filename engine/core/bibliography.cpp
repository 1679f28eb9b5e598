#include "engine/core/bibliography.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cohortex {

std::string Bibliography::cite(const std::vector<std::string_view>& sources) {
    std::vector<std::ptrdiff_t> numbers;
    for (const std::string_view source : sources) {
        numbers.push_back(std::ranges::find(references_, source) - references_.begin() + 1);
        if (numbers.back() > std::ssize(references_)) {
            references_.emplace_back(source);
        }
    }
    return numbers.empty() ? "" : fmt::format("\u00a0[{}]", fmt::join(numbers, ", "));
}

}  // namespace cohortex
