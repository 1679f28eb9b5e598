#include "engine/io/text/number_grid.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    readNumberGrid(DelimitedText("input.txt", std::string(input)));
}
