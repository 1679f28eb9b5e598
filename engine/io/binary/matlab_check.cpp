#include "engine/io/binary/matlab_check.h"

#include "engine/core/error.h"
#include "engine/io/binary/guards.h"
#include "engine/io/files.h"

#include <QtEndian>
#include <algorithm>
#include <array>
#include <fstream>
#include <matio.h>
#include <memory>
#include <string>
#include <string_view>
#include <zlib.h>

namespace cohortex {
namespace {

constexpr std::size_t kMatHeaderBytes = 128;
constexpr int kMaxElementDepth = 64;

/// Follows the tagged elements of a version 5 file.
class ElementWalker {
public:
    ElementWalker(bool bigEndian, double fileBytes)
        : bigEndian_(bigEndian), fileBytes_(fileBytes), inflated_(fileBytes) {}

    void checkVariable(std::string_view& rest) {
        const Element element = take(rest);
        if (element.type != MAT_T_COMPRESSED) {
            checkArray(element, 0);
            return;
        }
        const std::string contents = inflate(element.data);
        std::string_view inner = contents;
        checkArray(take(inner), 0);
    }

private:
    struct Element {
        quint32 type;
        std::string_view data;
    };

    static void require(bool sound) {
        if (!sound) {
            throw Error("It is cut off or damaged: a variable does not hold what its header claims.");
        }
    }

    quint32 word(std::string_view bytes, std::size_t index = 0) const {
        require(bytes.size() >= 4 * (index + 1));
        return bigEndian_ ? qFromBigEndian<quint32>(&bytes[4 * index]) : qFromLittleEndian<quint32>(&bytes[4 * index]);
    }

    /// Up to four bytes of data are packed into the tag. All else but compressed data is padded to eight.
    Element take(std::string_view& rest) const {
        const bool packed = word(rest) >> 16 != 0;
        const quint32 type = word(rest) & 0xffff;
        const std::size_t start = packed ? 4 : 8;
        const std::size_t size = packed ? word(rest) >> 16 : word(rest, 1);
        require(start + size <= rest.size() && (!packed || size <= 4));
        const Element element{type, rest.substr(start, size)};
        rest.remove_prefix(std::min(rest.size(), type == MAT_T_COMPRESSED ? start + size : (start + size + 7) / 8 * 8));
        return element;
    }

    void checkArray(Element array, int depth) const {
        require(array.type == MAT_T_MATRIX && depth < kMaxElementDepth);
        std::string_view& rest = array.data;
        if (rest.empty()) {
            return;
        }
        const Element flags = take(rest);
        const quint32 kind = word(flags.data) & 0xff;
        require(flags.type == MAT_T_UINT32 && flags.data.size() == 8);
        if (kind == MAT_C_OPAQUE) {
            return;
        }
        const double count = takeShapeAndName(rest);
        if (kind == MAT_C_CELL || kind == MAT_C_FUNCTION || kind == MAT_C_STRUCT) {
            double members = kind == MAT_C_STRUCT ? count * takeFieldNames(rest) : count;
            for (; members > 0; --members) {
                checkArray(take(rest), depth + 1);
            }
        } else if (kind == MAT_C_SPARSE) {
            for (int indexList = 0; indexList < 2; ++indexList) {
                const quint32 type = take(rest).type;
                require(type == MAT_T_INT32 || type == MAT_T_UINT32);
            }
            require(take(rest).type <= MAT_T_UINT64);
        } else if (kind != MAT_C_OBJECT && count > 0) {
            const Element numbers = take(rest);
            require(numbers.type <= MAT_T_UTF32);
            const auto width = static_cast<double>(Mat_SizeOf(static_cast<matio_types>(numbers.type)));
            require(kind == MAT_C_CHAR || static_cast<double>(numbers.data.size()) == count * width);
        }
        while (!rest.empty()) {
            take(rest);
        }
    }

    /// Returns the number of items in the array.
    double takeShapeAndName(std::string_view& rest) const {
        const Element shape = take(rest);
        require(shape.type == MAT_T_INT32 && shape.data.size() >= 8 && shape.data.size() % 4 == 0);
        double count = 1;
        for (std::size_t axis = 0; axis < shape.data.size() / 4; ++axis) {
            count *= word(shape.data, axis);
        }
        SizeGuard(fileBytes_).claim(count * sizeof(double));
        require(take(rest).type == MAT_T_INT8);
        return count;
    }

    /// Returns their number.
    double takeFieldNames(std::string_view& rest) const {
        const quint32 width = word(take(rest).data);
        const std::size_t bytes = take(rest).data.size();
        require(width > 0 ? bytes % width == 0 : bytes == 0);
        return width > 0 ? static_cast<double>(bytes) / width : 0;
    }

    std::string inflate(std::string_view compressed) {
        constexpr std::size_t block = 1 << 16;
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(compressed.data())),
                        .avail_in = static_cast<uInt>(compressed.size())};
        int status = inflateInit(&stream);
        const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&stream, inflateEnd);
        std::string contents;
        while (status == Z_OK) {
            contents.resize(stream.total_out + block);
            stream.next_out = reinterpret_cast<Bytef*>(&contents[stream.total_out]);
            stream.avail_out = block;
            status = ::inflate(&stream, Z_NO_FLUSH);
            inflated_.claim(static_cast<double>(block - stream.avail_out));
        }
        if (status != Z_STREAM_END) {
            throw Error("It is damaged: a variable does not match its checksum.");
        }
        contents.resize(stream.total_out);
        return contents;
    }

    bool bigEndian_;
    double fileBytes_;
    SizeGuard inflated_;
};

}  // namespace

int countIntactVariables(const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    std::array<char, kMatHeaderBytes> header{};
    std::ifstream(path, std::ios::binary).read(header.data(), header.size());
    const std::string_view version(&header[kMatHeaderBytes - 4], 4);
    if (version == "\0\2IM"sv || version == "\2\0MI"sv) {
        return 0;
    }
    if (version != "\0\1IM"sv && version != "\1\0MI"sv) {
        throw Error("It is not a binary MATLAB file of version 5 or later. In MATLAB or Octave, save it with -v7.");
    }
    const std::string bytes = readFile(path);
    ElementWalker walker(version.ends_with("MI"), static_cast<double>(bytes.size()));
    int count = 0;
    for (std::string_view rest = std::string_view(bytes).substr(kMatHeaderBytes); !rest.empty(); ++count) {
        walker.checkVariable(rest);
    }
    return count;
}

}  // namespace cohortex
