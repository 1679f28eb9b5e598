#pragma once

#include "engine/io/binary/numbers.h"

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct znzptr;

namespace cohortex {

struct NiftiHeader {
    std::array<std::int64_t, 7> size{};  ///< x, y, z, time, and three more, of which CIFTI uses the first two.
    NumberType type;
    double slope = 1;
    double intercept = 0;

    std::optional<Eigen::Matrix4d> toWorld;  ///< From the sform, else the qform.
    std::optional<double> repetitionTime;    ///< In seconds.
};

/// A single-file NIfTI-1 or NIfTI-2 image, perhaps gzipped, read from front to back. Throws Error with the cause.
class NiftiFile {
public:
    explicit NiftiFile(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    const NiftiHeader& header() const { return header_; }

    /// The contents of the header extension with this code; empty if there is none.
    std::string extension(int code) const;

    /// Throws unless a file of this size can hold the values that the header claims.
    void requireWhole() const;

    /// Fills `values` with the next ones, scaled.
    void read(std::span<double> values);

private:
    template <typename Stored>
    void readHeader(bool swapped);
    void readBytes(void* target, std::size_t count);

    std::filesystem::path path_;
    double fileBytes_;
    bool compressed_;
    std::unique_ptr<znzptr, void (*)(znzptr*)> stream_;
    NiftiHeader header_;
    std::string extensions_;
    double unreadValues_ = 1;
};

}  // namespace cohortex
