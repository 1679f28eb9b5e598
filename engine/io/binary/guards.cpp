#include "engine/io/binary/guards.h"

#include "engine/core/limits.h"

#include <fstream>

namespace cohortex {
namespace {

// Measured data deflates to a half or so, sparse counts to a fiftieth, and only padding to a thousandth.
constexpr double kMaxInflation = 200;
constexpr double kHarmlessBytes = 256e6;
constexpr double kCopiesWhileReading = 2;

}  // namespace

void SizeGuard::claim(double bytes) {
    claimed_ += bytes;
    if (claimed_ <= kHarmlessBytes) {
        return;
    }
    if (claimed_ > kMaxInflation * fileBytes_) {
        throw Error("It claims to hold {}, over {} times its size of {}, so it is damaged or holds no real data.",
                    byteText(claimed_), kMaxInflation, byteText(fileBytes_));
    }
    requireMemory(kCopiesWhileReading * claimed_, "It");
}

double fileBytes(const std::filesystem::path& path) {
    std::error_code failure;
    const auto bytes = std::filesystem::file_size(path, failure);
    if (failure) {
        throw Error("{}.", failure.message());
    }
    if (!std::ifstream(path)) {
        throw Error("Permission to read it was denied.");
    }
    return static_cast<double>(bytes);
}

}  // namespace cohortex
