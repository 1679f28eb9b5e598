#include "engine/import/regions/region_file.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    readRegionFile(scratchFile(input.size() % 2 == 0 ? "input.txt" : "input.node", input));
}
