#include "engine/io/binary/matlab_copy.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"

#include <hdf5.h>
#include <string>

namespace cohortex {
namespace {

constexpr const char* kClassAttribute = "MATLAB_class";

/// Closes what HDF5 has opened.
struct Hdf5Handle {
    Hdf5Handle(hid_t opened) : id(opened) {}
    Hdf5Handle(const Hdf5Handle&) = delete;
    ~Hdf5Handle() { H5Idec_ref(id); }
    hid_t id;
};

/// Empty unless the object's class name fills a string that is padded, and so has no zero at its end.
std::string paddedClassName(hid_t root, const char* object) {
    if (H5Aexists_by_name(root, object, kClassAttribute, H5P_DEFAULT) <= 0) {
        return {};
    }
    const Hdf5Handle attribute = H5Aopen_by_name(root, object, kClassAttribute, H5P_DEFAULT, H5P_DEFAULT);
    const Hdf5Handle type = H5Aget_type(attribute.id);
    std::string name(H5Aget_storage_size(attribute.id), '\0');
    const bool padded = H5Tget_strpad(type.id) == H5T_STR_NULLPAD && H5Tis_variable_str(type.id) == 0 &&
                        name.size() == H5Tget_size(type.id);
    return padded && H5Aread(attribute.id, type.id, name.data()) >= 0 ? name : std::string();
}

herr_t findPaddedClass(hid_t root, const char* object, const H5L_info_t* link, void* /*data*/) {
    return link->type == H5L_TYPE_HARD && !paddedClassName(root, object).empty() ? 1 : 0;
}

herr_t endClassName(hid_t root, const char* object, const H5L_info_t* link, void* /*data*/) {
    const std::string name = link->type == H5L_TYPE_HARD ? paddedClassName(root, object) : std::string();
    if (name.empty()) {
        return 0;
    }
    const Hdf5Handle type = H5Tcopy(H5T_C_S1);
    const Hdf5Handle space = H5Screate(H5S_SCALAR);
    const Hdf5Handle owner = H5Oopen(root, object, H5P_DEFAULT);
    H5Tset_size(type.id, name.size() + 1);
    H5Adelete(owner.id, kClassAttribute);
    const Hdf5Handle attribute = H5Acreate2(owner.id, kClassAttribute, type.id, space.id, H5P_DEFAULT, H5P_DEFAULT);
    return H5Awrite(attribute.id, type.id, name.c_str());
}

bool hasPaddedClasses(const std::filesystem::path& path) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const Hdf5Handle file = H5Fopen(utf8(path).c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    return H5Literate(file.id, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, findPaddedClass, nullptr) > 0;
}

std::unique_ptr<QTemporaryFile> copyOfParts(const std::filesystem::path& path,
                                            const std::vector<std::pair<long long, long long>>& parts) {
    constexpr long long kBlockBytes = 1 << 20;
    auto copy = std::make_unique<QTemporaryFile>();
    QFile file(path);
    bool sound = file.open(QIODevice::ReadOnly) && copy->open();
    for (const auto& [start, end] : parts) {
        for (long long at = start; sound && at < end; at += kBlockBytes) {
            const long long size = std::min(kBlockBytes, end - at);
            sound = file.seek(at) && copy->write(file.read(size)) == size;
        }
    }
    if (!sound || !copy->flush()) {
        throw Error("It is read from a temporary copy, which cannot be written: {}.",
                    copy->errorString().toStdString());
    }
    return copy;
}

}  // namespace

std::unique_ptr<QTemporaryFile> readableMatlabCopy(const std::filesystem::path& path, const MatlabContents& contents) {
    if (contents.hasObjects) {
        constexpr int kFileHeaderBytes = 128;
        auto parts = contents.variables;
        parts.emplace(parts.begin(), 0, kFileHeaderBytes);
        return copyOfParts(path, parts);
    }
    if (!contents.variables.empty() || !hasPaddedClasses(path)) {
        return nullptr;
    }
    auto copy = copyOfParts(path, {{0, QFile(path).size()}});
    const Hdf5Handle file = H5Fopen(qUtf8Printable(copy->fileName()), H5F_ACC_RDWR, H5P_DEFAULT);
    if (H5Lvisit(file.id, H5_INDEX_NAME, H5_ITER_NATIVE, endClassName, nullptr) < 0) {
        throw Error("It is cut off or damaged.");
    }
    return copy;
}

}  // namespace cohortex
