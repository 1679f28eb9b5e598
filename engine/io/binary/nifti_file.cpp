#include "engine/io/binary/nifti_file.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/binary/guards.h"

#include <QtEndian>
#include <algorithm>
#include <cmath>
#include <nifti2_io.h>
#include <string_view>
#include <vector>

namespace cohortex {
namespace {

constexpr double kMaxExtensionBytes = 64e6;
constexpr double kMaxDeflateRatio = 1032;

NumberType niftiNumberType(int code, bool swapped) {
    using enum NumberType::Kind;
    int bytes = 0;
    nifti_datatype_sizes(code, &bytes, nullptr);
    const auto width = static_cast<std::size_t>(bytes);
    switch (code) {
    case DT_INT8:
    case DT_INT16:
    case DT_INT32:
    case DT_INT64:
        return {Signed, width, swapped};
    case DT_UINT8:
    case DT_UINT16:
    case DT_UINT32:
    case DT_UINT64:
        return {Unsigned, width, swapped};
    case DT_FLOAT32:
    case DT_FLOAT64:
        return {Real, width, swapped};
    default:
        throw Error("Its values are of type {}, and only integers and real numbers are supported.",
                    nifti_datatype_string(code));
    }
}

template <typename Stored>
std::optional<Eigen::Matrix4d> affineOf(const Stored& stored) {
    if (stored.sform_code > 0) {
        Eigen::Matrix4d affine = Eigen::Matrix4d::Identity();
        for (int column = 0; column < 4; ++column) {
            affine(0, column) = stored.srow_x[column];
            affine(1, column) = stored.srow_y[column];
            affine(2, column) = stored.srow_z[column];
        }
        return affine;
    }
    if (stored.qform_code > 0) {
        const nifti_dmat44 affine = nifti_quatern_to_dmat44(
            stored.quatern_b, stored.quatern_c, stored.quatern_d, stored.qoffset_x, stored.qoffset_y, stored.qoffset_z,
            stored.pixdim[1], stored.pixdim[2], stored.pixdim[3], stored.pixdim[0]);
        return Eigen::Matrix4d(Eigen::Matrix4d::Map(&affine.m[0][0]).transpose());
    }
    return std::nullopt;
}

/// Without a unit the step is usually a writer's default of 1, and no repetition time.
std::optional<double> secondsOf(double step, int units) {
    const int unit = XYZT_TO_TIME(units);
    if (!std::isfinite(step) || step <= 0 || (unit != NIFTI_UNITS_SEC && unit != NIFTI_UNITS_MSEC)) {
        return std::nullopt;
    }
    return unit == NIFTI_UNITS_SEC ? step : step / 1000;
}

}  // namespace

NiftiFile::NiftiFile(const std::filesystem::path& path)
    : path_(path), fileBytes_(fileBytes(path)), compressed_(lowered(utf8(path.extension())) == ".gz"),
      stream_(znzopen(utf8(path).c_str(), "rb", compressed_), [](znzptr* stream) { Xznzclose(&stream); }) {
    if (!stream_) {
        throw Error("It cannot be opened.");
    }
    std::int32_t headerBytes = 0;
    readBytes(&headerBytes, sizeof headerBytes);
    znzrewind(stream_.get());
    const std::int32_t swappedBytes = qbswap(headerBytes);
    if (headerBytes == sizeof(nifti_1_header) || swappedBytes == sizeof(nifti_1_header)) {
        readHeader<nifti_1_header>(headerBytes != sizeof(nifti_1_header));
    } else if (headerBytes == sizeof(nifti_2_header) || swappedBytes == sizeof(nifti_2_header)) {
        readHeader<nifti_2_header>(headerBytes != sizeof(nifti_2_header));
    } else {
        throw Error("It does not begin as a NIfTI image does.");
    }
}

// The library's own loader allocates whatever a header claims and prints its complaints, so only its parts are used.
template <typename Stored>
void NiftiFile::readHeader(bool swapped) {
    Stored stored{};
    readBytes(&stored, sizeof stored);
    if (swapped) {
        swap_nifti_header(&stored, sizeof stored == sizeof(nifti_1_header) ? 1 : 2);
    }
    const double extensionBytes = static_cast<double>(stored.vox_offset) - sizeof stored;
    const bool offsetIsSound = extensionBytes >= 0 && extensionBytes <= kMaxExtensionBytes;
    if (std::string_view(stored.magic, 2) != "n+" || stored.dim[0] < 1 || stored.dim[0] > 7 || !offsetIsSound) {
        throw Error("Its header is damaged.");
    }
    for (int axis = 0; axis < std::ssize(header_.size); ++axis) {
        header_.size[axis] = axis < stored.dim[0] ? stored.dim[axis + 1] : 1;
        if (header_.size[axis] < 1) {
            throw Error("Its header is damaged: it states a length of {}.", header_.size[axis]);
        }
        unreadValues_ *= static_cast<double>(header_.size[axis]);
    }
    header_.type = niftiNumberType(stored.datatype, swapped);
    if (std::isfinite(stored.scl_slope) && stored.scl_slope != 0) {
        header_.slope = stored.scl_slope;
        header_.intercept = std::isfinite(stored.scl_inter) ? stored.scl_inter : 0;
    }
    header_.toWorld = affineOf(stored);
    header_.repetitionTime = secondsOf(stored.pixdim[4], stored.xyzt_units);
    extensions_.resize(static_cast<std::size_t>(extensionBytes));
    readBytes(extensions_.data(), extensions_.size());
}

std::string NiftiFile::extension(int code) const {
    constexpr std::size_t flagBytes = 4;
    constexpr std::size_t tagBytes = 8;
    for (std::size_t start = flagBytes; start + tagBytes <= extensions_.size();) {
        std::array<double, 2> sizeAndCode{};
        decodeNumbers(&extensions_[start], {NumberType::Kind::Unsigned, 4, header_.type.swapped}, sizeAndCode);
        const std::size_t size = std::max(static_cast<std::size_t>(sizeAndCode[0]), tagBytes);
        if (sizeAndCode[1] == code) {
            const std::string padded = extensions_.substr(start + tagBytes, size - tagBytes);
            return padded.substr(0, padded.find('\0'));
        }
        start += size;
    }
    return {};
}

void NiftiFile::requireWhole() const {
    const double claimed = unreadValues_ * static_cast<double>(header_.type.bytes);
    if (claimed > fileBytes_ * (compressed_ ? kMaxDeflateRatio : 1)) {
        throw Error("It is cut off: its header claims {} of data, and its size is {}.", byteText(claimed),
                    byteText(fileBytes_));
    }
}

void NiftiFile::read(std::span<double> values) {
    std::vector<char> stored(values.size() * header_.type.bytes);
    readBytes(stored.data(), stored.size());
    decodeNumbers(stored.data(), header_.type, values);
    for (double& value : values) {
        value = value * header_.slope + header_.intercept;
    }
    // zlib verifies the checksum only when it is asked to read past the end.
    unreadValues_ -= static_cast<double>(values.size());
    char surplus = 0;
    if (unreadValues_ == 0 && znzread(&surplus, 1, 1, stream_.get()) > 1) {
        throw Error("It is damaged: it does not match its checksum.");
    }
}

void NiftiFile::readBytes(void* target, std::size_t count) {
    if (znzread(target, 1, count, stream_.get()) != count) {
        throw Error("It is cut off or damaged.");
    }
}

}  // namespace cohortex
