#include "engine/io/files.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"

#include <QFile>
#include <QSaveFile>
#include <array>
#include <fmt/ranges.h>
#include <memory>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <span>
#include <vector>

namespace cohortex {

std::string readFile(const std::filesystem::path& path) {
    QFile file(path);
    if (file.open(QIODevice::ReadOnly)) {
        requireMemory(static_cast<double>(file.size()), utf8(path));
        std::string contents(file.size(), '\0');
        if (file.read(contents.data(), std::ssize(contents)) == std::ssize(contents)) {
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
        throw Error("Cannot write {}: {}.", utf8(path), file.errorString().toStdString());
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
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), EVP_sha256());
    std::vector<char> block(1 << 20);
    qint64 count = file.open(QIODevice::ReadOnly) ? 0 : -1;
    while (count >= 0 && (count = file.read(block.data(), std::ssize(block))) > 0) {
        EVP_DigestUpdate(context.get(), block.data(), count);
    }
    if (count < 0) {
        throw Error("Cannot read {}: {}.", utf8(path), file.errorString().toStdString());
    }
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    EVP_DigestFinal(context.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256(std::string_view bytes) {
    // Qt's own SHA-256 takes longer than parsing the file; OpenSSL uses the CPU's instructions for it.
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace cohortex
