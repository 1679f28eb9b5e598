#include "engine/io/binary/xlsx.h"
#include "tests/fuzz/fuzz_input.h"
#include "tests/support/binary_files.h"

void cohortex::test::fuzz(std::string_view input) {
    if (input.starts_with("PK")) {
        parseXlsx(input);
        return;
    }
    // The archive's checksums would keep every mutation from the sheet.
    const auto path = scratchFile("input.xlsx");
    writeRawXlsx(path, std::string(input), "<si><t>text</t></si>");
    readSpreadsheet(path);
}
