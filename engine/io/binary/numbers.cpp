#include "engine/io/binary/numbers.h"

#include "engine/core/error.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace cohortex {
namespace {

template <typename Stored>
bool decodeIfWidthMatches(const char* stored, NumberType type, std::span<double> values) {
    if (type.bytes != sizeof(Stored)) {
        return false;
    }
    const auto decodeAll = [&](const auto& order) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            std::array<char, sizeof(Stored)> bytes{};
            std::memcpy(bytes.data(), stored + index * bytes.size(), bytes.size());
            order(bytes);
            values[index] = static_cast<double>(std::bit_cast<Stored>(bytes));
        }
    };
    // Without a choice inside it, the loop is vectorised.
    if (type.swapped) {
        decodeAll(std::ranges::reverse);
    } else {
        decodeAll([](const auto&) {});
    }
    return true;
}

template <typename... Stored>
void decodeOneOf(const void* stored, NumberType type, std::span<double> values) {
    if (!(decodeIfWidthMatches<Stored>(static_cast<const char*>(stored), type, values) || ...)) {
        throw Error("Its numbers are {} bytes wide, which is not supported. Save them as float32 or float64.",
                    type.bytes);
    }
}

}  // namespace

void decodeNumbers(const void* stored, NumberType type, std::span<double> values) {
    switch (type.kind) {
    case NumberType::Kind::Signed:
        return decodeOneOf<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(stored, type, values);
    case NumberType::Kind::Unsigned:
        return decodeOneOf<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(stored, type, values);
    case NumberType::Kind::Real:
        return decodeOneOf<Eigen::half, float, double>(stored, type, values);
    }
}

double elementCount(std::span<const std::size_t> shape) {
    if (std::ranges::count(shape, 0) > 0) {
        return 0;
    }
    double count = 1;
    for (const std::size_t length : shape) {
        count *= static_cast<double>(length);
    }
    return count;
}

}  // namespace cohortex
