#include "engine/import/preprocess/confounds.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    const ConfoundTable table(scratchFile("a_confounds.tsv", input).replace_filename("a_bold.nii"), 3);
    table.stillTimePoints(0.5);
    table.regressors({"wm-csf,cosine*"});
}
