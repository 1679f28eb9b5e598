#include "engine/core/record.h"

#include <fmt/ranges.h>

#include <cmath>
#include <limits>

namespace cohortex {
namespace {

struct ValueText {
    std::string operator()(const auto& value) const { return fmt::format("{}", std::tie(value)); }
    std::string operator()(const Records& records) const { return (*this)(convertAll(records, recordText)); }
    std::string operator()(const SharedMatrix& shared) const {
        return fmt::format("{} by {}", shared.matrix->rows(), fmt::join(shared.matrix->reshaped(), " "));
    }
};

}  // namespace

int Record::integer(const std::string& name) const {
    const double number = get<double>(name);
    requireMatch(std::abs(number) <= std::numeric_limits<int>::max());
    return static_cast<int>(number);
}

const Record& Record::child(const std::string& name) const {
    const auto& children = get<Records>(name);
    if (children.size() != 1) {
        throw Error("The stored data is damaged: it has {} entries for '{}'.", children.size(), name);
    }
    return children.front();
}

std::string recordText(const Record& record) {
    std::string text;
    for (const auto& [name, value] : record.fields) {
        text += fmt::format("{:?}={};", name, std::visit(ValueText(), value));
    }
    return text;
}

void checkIndices(const std::vector<int>& indices, std::ptrdiff_t limit, std::optional<std::size_t> count) {
    requireMatch(indices.size() == count.value_or(indices.size()) &&
                 std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < limit; }));
}

void requireMatch(bool matches) {
    if (!matches) {
        throw Error("The stored data is damaged: its parts do not match one another.");
    }
}

}  // namespace cohortex
