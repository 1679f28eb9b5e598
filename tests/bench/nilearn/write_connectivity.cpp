// write_connectivity OUT COHORT: writes each subject's Pearson, partial and tangent matrix as float32, for compare.py.
#include "engine/cohort/connectivity.h"
#include "engine/cohort/tangent_space.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "engine/io/files.h"
#include "tests/support/recipes.h"

#include <fmt/format.h>

namespace cohortex {
namespace {

void writeConnectivity(const std::filesystem::path& folder, const Cohort& cohort) {
    Matrix reference = Matrix::Zero(cohort.regionCount(), cohort.regionCount());
    for (const Subject& subject : cohort.subjects) {
        reference += shrunkCorrelation(*subject.observation.scan) / static_cast<float>(cohort.size());
    }
    const Matrix whitening = tangentWhitening(reference);
    for (const Subject& subject : cohort.subjects) {
        const Scan& scan = *subject.observation.scan;
        Matrix stack(3 * cohort.regionCount(), cohort.regionCount());
        stack << scan.connectivity, partialCorrelation(scan), tangentProjection(shrunkCorrelation(scan), whitening);
        writeFile(folder / utf8Path(subject.id + ".f32"),
                  {reinterpret_cast<const char*>(stack.data()), stack.size() * sizeof(float)});
    }
}

}  // namespace
}  // namespace cohortex

int main(int count, char** words) try {
    using namespace cohortex;
    if (count < 3) {
        throw UsageError("Usage: write_connectivity OUT COHORT");
    }
    writeConnectivity(utf8Path(words[1]), importCohort(test::recipeOf({words + 2, words + count}), {}));
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
