#include "engine/io/binary/matlab_check.h"

#include "engine/core/error.h"
#include "engine/io/binary/guards.h"

#include <QtEndian>
#include <array>
#include <fstream>
#include <matio.h>
#include <memory>
#include <vector>
#include <zlib.h>

namespace cohortex {
namespace {

bool inflatesToItsEnd(std::vector<Bytef> compressed, SizeGuard& guard) {
    z_stream stream{.next_in = compressed.data(), .avail_in = static_cast<uInt>(compressed.size())};
    int status = inflateInit(&stream);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&stream, inflateEnd);
    std::vector<Bytef> discarded(1 << 16);
    while (status == Z_OK) {
        stream.next_out = discarded.data();
        stream.avail_out = discarded.size();
        status = inflate(&stream, Z_NO_FLUSH);
        guard.claim(static_cast<double>(discarded.size() - stream.avail_out));
    }
    return status == Z_STREAM_END;
}

}  // namespace

int countIntactVariables(const std::filesystem::path& path) {
    constexpr std::streamoff byteOrderMark = 126;
    const double size = fileBytes(path);
    SizeGuard guard(size);
    std::ifstream file(path, std::ios::binary);
    const bool bigEndian = file.seekg(byteOrderMark).get() == 'M';
    const auto nextWord = [&] {
        std::array<char, 4> word{};
        file.read(word.data(), word.size());
        return bigEndian ? qFromBigEndian<quint32>(word.data()) : qFromLittleEndian<quint32>(word.data());
    };
    int count = 0;
    for (std::streamoff position = byteOrderMark + 2; static_cast<double>(position) < size; ++count) {
        file.seekg(position);
        const quint32 type = nextWord();
        const quint32 length = nextWord();
        position += 2 * sizeof(quint32) + length;
        if (static_cast<double>(position) > size) {
            throw Error("It is cut off: its variables claim {} bytes, and it has {}.", position, size);
        }
        if (type == MAT_T_COMPRESSED) {
            std::vector<Bytef> compressed(length);
            file.read(reinterpret_cast<char*>(compressed.data()), length);
            if (!inflatesToItsEnd(std::move(compressed), guard)) {
                throw Error("It is damaged: variable {} does not match its checksum.", count + 1);
            }
        }
    }
    return count;
}

}  // namespace cohortex
