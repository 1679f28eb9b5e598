#include "engine/io/binary/zip_archive.h"

#include <algorithm>
#include <zip.h>

namespace cohortex {

ZipArchive::ZipArchive(std::string_view bytes, SizeGuard& guard)
    : ZipArchive(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), guard) {}

ZipArchive ZipArchive::onDisk(const std::filesystem::path& path, SizeGuard& guard) {
    return {zip_source_file_create(utf8(path).c_str(), 0, -1, nullptr), guard};
}

ZipArchive::ZipArchive(zip_source* source, SizeGuard& guard) : archive_(nullptr, zip_discard), guard_(guard) {
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        throw Error("It is not a whole zip archive, as a file of this type must be. It may be cut off.");
    }
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        if (const char* name = zip_get_name(archive_.get(), index, 0)) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::string ZipArchive::read(const std::string& name) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(archive_.get(), name.c_str(), 0),
                                                                  zip_fclose);
    zip_stat_t status;
    if (!entry || zip_stat(archive_.get(), name.c_str(), 0, &status) != 0) {
        throw Error("Its part {} cannot be opened: {}.", name, zip_strerror(archive_.get()));
    }
    guard_.claim(static_cast<double>(status.size));
    std::string contents(status.size, '\0');
    char surplus = 0;
    if (zip_fread(entry.get(), contents.data(), contents.size()) != std::ssize(contents) ||
        zip_fread(entry.get(), &surplus, 1) != 0) {
        throw Error("Its part {} is damaged: it does not match its stated size and checksum.", name);
    }
    return contents;
}

std::string ZipArchive::peek(const std::string& name, std::size_t bytes) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(archive_.get(), name.c_str(), 0),
                                                                  zip_fclose);
    std::string start(bytes, '\0');
    start.resize(entry ? std::max<zip_int64_t>(0, zip_fread(entry.get(), start.data(), bytes)) : 0);
    return start;
}

}  // namespace cohortex
