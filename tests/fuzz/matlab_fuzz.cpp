#include "engine/io/array_file.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    readArrays(scratchFile("input.mat", input));
}
