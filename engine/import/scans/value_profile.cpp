#include "engine/import/scans/value_profile.h"

#include "engine/core/parallel.h"

#include <cmath>

namespace cohortex {

std::vector<ValueProfile> profilesOf(const std::vector<LoadedScan>& scans) {
    std::vector<ValueProfile> profiles(scans.size());
    parallelFor(std::ssize(scans), [&](int index) {
        const Matrix& matrix = scans[index].scan.connectivity;
        ValueProfile profile;
        for (int row = 0; row < matrix.rows(); ++row) {
            for (int column = row + 1; column < matrix.cols(); ++column) {
                const float size = std::abs(matrix(row, column));
                if (std::isnan(size)) {
                    continue;
                }
                ++profile.edges;
                profile.zeros += size == 0 ? 1 : 0;
                profile.negative += matrix(row, column) < 0 ? 1 : 0;
                profile.beyondOne += size > kLargestCorrelation ? 1 : 0;
                profile.beyondThree += size > 3 ? 1 : 0;
                profile.whole = profile.whole && size == std::floor(size);
                profile.total += size;
                if (size > profile.largest) {
                    profile.largest = size;
                    profile.row = row;
                    profile.column = column;
                }
            }
        }
        profiles[index] = profile;
    });
    return profiles;
}

}  // namespace cohortex
