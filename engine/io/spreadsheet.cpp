#include "engine/io/spreadsheet.h"

#include "engine/io/binary/guards.h"
#include "engine/io/binary/xlsx.h"
#include "engine/io/files.h"

namespace cohortex {

std::vector<Sheet> readSpreadsheet(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    return namingFile(path, [&] { return parseXlsx(bytes); });
}

}  // namespace cohortex
