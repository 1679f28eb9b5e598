#pragma once

#include "engine/io/binary/guards.h"

#include <QFile>
#include <string>
#include <string_view>
#include <zlib.h>

namespace cohortex {

/// Throws Error, saying that a MATLAB file is cut off or damaged, unless `sound`.
void requireSoundMatlab(bool sound);

/// The bytes of one variable of a version 5 file, from front to back, with only a block of them in memory.
class MatlabStream {
public:
    /// The variable is the next `bytes` of `file`. It is compressed if there is a guard, which counts what it inflates
    /// to.
    MatlabStream(QFile& file, std::size_t bytes, SizeGuard* inflated);
    MatlabStream(const MatlabStream&) = delete;
    MatlabStream& operator=(const MatlabStream&) = delete;
    ~MatlabStream();

    std::size_t position() const { return position_; }
    std::string read(std::size_t bytes);
    void skipTo(std::size_t position);

    /// Reads what is left of a compressed variable, which verifies its checksum.
    void finish();

private:
    std::string_view next(std::size_t most);
    std::string_view readBlock();
    void inflateBlock();

    QFile& file_;
    std::size_t unread_;
    SizeGuard* inflated_;
    z_stream zlib_{};
    int status_ = Z_OK;
    QByteArray input_;
    QByteArray output_;
    std::string_view ready_;
    std::size_t position_ = 0;
};

}  // namespace cohortex
