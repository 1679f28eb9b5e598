#include "engine/io/binary/matlab_stream.h"

#include "engine/core/error.h"

#include <algorithm>

namespace cohortex {
namespace {

constexpr std::size_t kStreamBlockBytes = 1 << 16;

}  // namespace

void requireSoundMatlab(bool sound) {
    if (!sound) {
        throw Error("It is cut off or damaged: a variable does not hold what its header claims.");
    }
}

MatlabStream::MatlabStream(QFile& file, std::size_t bytes, SizeGuard* inflated)
    : file_(file), unread_(bytes), inflated_(inflated) {
    if (inflated_) {
        output_.resize(kStreamBlockBytes);
        status_ = inflateInit(&zlib_);
    }
}

MatlabStream::~MatlabStream() {
    inflateEnd(&zlib_);
}

std::string MatlabStream::read(std::size_t bytes) {
    std::string contents;
    while (contents.size() < bytes) {
        contents += next(bytes - contents.size());
    }
    return contents;
}

void MatlabStream::skipTo(std::size_t position) {
    if (!inflated_ && position > position_ + ready_.size()) {
        const std::size_t gap = position - position_ - ready_.size();
        requireSoundMatlab(gap <= unread_ && file_.seek(file_.pos() + static_cast<qint64>(gap)));
        unread_ -= gap;
        ready_ = {};
        position_ = position;
    }
    while (position_ < position) {
        next(position - position_);
    }
}

void MatlabStream::finish() {
    // Some programs flush the stream and never end it. It then has no checksum.
    while (inflated_ && status_ != Z_STREAM_END && (zlib_.avail_in > 0 || unread_ > 0)) {
        inflateBlock();
    }
}

std::string_view MatlabStream::next(std::size_t most) {
    if (ready_.empty() && !inflated_) {
        ready_ = readBlock();
    }
    while (ready_.empty() && inflated_ && status_ != Z_STREAM_END) {
        inflateBlock();
    }
    requireSoundMatlab(!ready_.empty());
    const std::string_view piece = ready_.substr(0, most);
    ready_.remove_prefix(piece.size());
    position_ += piece.size();
    return piece;
}

std::string_view MatlabStream::readBlock() {
    input_ = file_.read(static_cast<qint64>(std::min(unread_, kStreamBlockBytes)));
    unread_ -= input_.size();
    return {input_.constData(), static_cast<std::size_t>(input_.size())};
}

void MatlabStream::inflateBlock() {
    if (zlib_.avail_in == 0) {
        zlib_.avail_in = static_cast<uInt>(readBlock().size());
        zlib_.next_in = reinterpret_cast<Bytef*>(input_.data());
    }
    zlib_.next_out = reinterpret_cast<Bytef*>(output_.data());
    zlib_.avail_out = kStreamBlockBytes;
    status_ = inflate(&zlib_, Z_NO_FLUSH);
    if (status_ != Z_OK && status_ != Z_STREAM_END) {
        throw Error("It is damaged: a variable does not match its checksum.");
    }
    ready_ = {output_.constData(), kStreamBlockBytes - zlib_.avail_out};
    inflated_->claim(static_cast<double>(ready_.size()));
}

}  // namespace cohortex
