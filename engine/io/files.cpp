#include "engine/io/files.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/platform_io.h"

#include <QFile>
#include <QSaveFile>
#include <array>
#include <fmt/ranges.h>
#include <functional>
#include <memory>
#include <openssl/evp.h>
#include <span>
#include <utility>
#include <vector>

namespace cohortex {
namespace {

/// Of the blocks that `next` gives, up to the first empty one. Qt's own SHA-256 takes longer than parsing a scan;
/// OpenSSL's uses the processor's instructions for it.
std::string sha256OfBlocks(const std::function<std::string_view()>& next) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), EVP_sha256());
    for (std::string_view block = next(); !block.empty(); block = next()) {
        EVP_DigestUpdate(context.get(), block.data(), block.size());
    }
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal(context.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

std::string readFile(const std::filesystem::path& path) {
    QFile file(path);
    if (file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        // Most scans fit in one block, and on Windows asking for a file's size takes as long as reading it.
        constexpr qint64 kBlock = 1 << 20;
        std::string contents = file.read(kBlock).toStdString();
        const qint64 rest = std::ssize(contents) < kBlock ? 0 : std::max<qint64>(file.size() - kBlock, 0);
        requireMemory(static_cast<double>(std::ssize(contents) + rest), utf8(path));
        contents.resize(contents.size() + rest);
        if ((rest == 0 || file.read(contents.data() + kBlock, rest) == rest) && file.error() == QFile::NoError) {
            return contents;
        }
    }
    throw Error("Cannot read {}: {}.", utf8(path), file.errorString().toStdString());
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
    QSaveFile file(QString::fromStdString(utf8(path)));
    bool failed = !file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    // A write that fills the disk only comes up short. It is the next one that fails and gives the cause.
    while (!failed && !contents.empty()) {
        const std::span bytes(contents);
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        failed = written <= 0;
        contents.remove_prefix(failed ? 0 : written);
    }
    if (failed || !file.commit()) {
        requireReplaceable(path);
        throw Error("Cannot write {}: {}.", utf8(path), file.errorString().toStdString());
    }
}

void requireReplaceable(const std::filesystem::path& path) {
    if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
        throw Error("Cannot write {}: a folder has that name.", utf8(path));
    }
    if (isHeldOpen(path)) {
        throw Error("Cannot replace {}: it is open in another program, such as Excel. Close it there, and try again.",
                    utf8(path));
    }
}

void makeFolder(const std::filesystem::path& path) {
    std::error_code failure;
    std::filesystem::create_directories(path, failure);
    if (failure) {
        throw Error("Cannot make the folder {}: {}.", utf8(path), failure.message());
    }
}

std::string fileSha256(const std::filesystem::path& path) {
    QFile file(path);
    const bool opened = file.open(QIODevice::ReadOnly);
    std::vector<char> block(1 << 20);
    const auto nextBlock = [&] {
        const qint64 count = opened ? file.read(block.data(), std::ssize(block)) : -1;
        if (count < 0) {
            throw Error("Cannot read {}: {}.", utf8(path), file.errorString().toStdString());
        }
        return std::string_view(block.data(), count);
    };
    return sha256OfBlocks(nextBlock);
}

std::string sha256(std::string_view bytes) {
    return sha256OfBlocks([&] { return std::exchange(bytes, {}); });
}

}  // namespace cohortex
