#include "engine/io/binary/numpy.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    if (input.starts_with("PK")) {
        parseNpz(input);
    } else {
        parseNpy(input);
    }
}
