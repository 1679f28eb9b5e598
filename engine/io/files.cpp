#include "engine/io/files.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <QCryptographicHash>
#include <QFile>
#include <QSaveFile>

namespace cohortex {

std::string readFile(const std::filesystem::path& path) {
    QFile file(path);
    if (file.open(QIODevice::ReadOnly)) {
        requireMemory(static_cast<double>(file.size()), path.string());
        std::string contents(file.size(), '\0');
        if (file.read(contents.data(), std::ssize(contents)) == std::ssize(contents)) {
            return contents;
        }
    }
    throw Error("Cannot read {}: {}.", path.string(), file.errorString().toStdString());
}

void writeFile(const std::filesystem::path& path, std::string_view contents) {
    QSaveFile file(QString::fromStdString(path.string()));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents.data(), std::ssize(contents)) != std::ssize(contents) ||
        !file.flush() || !file.commit()) {
        throw Error("Cannot write {}: {}.", path.string(), file.errorString().toStdString());
    }
}

std::string sha256(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

}  // namespace cohortex
