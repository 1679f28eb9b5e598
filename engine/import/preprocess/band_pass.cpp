#include "engine/import/preprocess/band_pass.h"

#include "engine/core/error.h"

#include <cmath>
#include <complex>
#include <numbers>
#include <utility>
#include <vector>

namespace cohortex {
namespace {

constexpr int kFilterOrder = 5;

using Complex = std::complex<double>;

/// First-order sections stay stable for the narrow bands of fMRI, where one long polynomial does not.
struct FilterSection {
    double zero;
    Complex pole;

    Complex gainAt(Complex z) const { return (z - zero) / (z - pole); }
};

Complex bilinear(Complex s) {
    return (1.0 + s) / (1.0 - s);
}

double prewarped(double cyclesPerPoint) {
    return std::tan(std::numbers::pi * cyclesPerPoint);
}

std::vector<FilterSection> butterworthSections(const PassBand& band) {
    std::vector<FilterSection> sections;
    for (int index = 0; index < kFilterOrder; ++index) {
        const Complex prototype =
            std::polar(1.0, std::numbers::pi * (2 * index + kFilterOrder + 1) / (2 * kFilterOrder));
        if (!band.from) {
            sections.push_back({-1, bilinear(prewarped(*band.to) * prototype)});
        } else if (!band.to) {
            sections.push_back({1, bilinear(prewarped(*band.from) / prototype)});
        } else {
            const Complex middle = prototype * (prewarped(*band.to) - prewarped(*band.from)) / 2.0;
            const Complex offset = std::sqrt(middle * middle - prewarped(*band.from) * prewarped(*band.to));
            sections.push_back({1, bilinear(middle + offset)});
            sections.push_back({-1, bilinear(middle - offset)});
        }
    }
    return sections;
}

/// The point of the unit circle at which the filter changes nothing.
Complex centreOf(const PassBand& band) {
    if (band.from && band.to) {
        return bilinear({0, std::sqrt(prewarped(*band.from) * prewarped(*band.to))});
    }
    return band.from ? -1 : 1;
}

/// Starts as if the first value had always been there.
void filterForwards(Eigen::VectorXcd& signal, const std::vector<FilterSection>& sections) {
    for (const FilterSection& section : sections) {
        Complex input = signal[0];
        Complex output = input * section.gainAt(1);
        for (Complex& value : signal) {
            output = value - section.zero * input + section.pole * output;
            input = std::exchange(value, output);
        }
    }
}

}  // namespace

void bandPass(Eigen::MatrixXd& series, const PassBand& band) {
    const std::vector<FilterSection> sections = butterworthSections(band);
    const Eigen::Index length = series.rows();
    const Eigen::Index padding = 3 * (std::ssize(sections) + 1);
    if (length <= padding) {
        throw Error("It has {} time points, and the filter needs more than {}.", length, padding);
    }
    double gain = 1;
    for (const FilterSection& section : sections) {
        gain *= std::norm(section.gainAt(centreOf(band)));
    }
    Eigen::VectorXcd signal(length + 2 * padding);
    for (auto column : series.colwise()) {
        signal.segment(padding, length) = column;
        for (Eigen::Index step = 1; step <= padding; ++step) {
            signal[padding - step] = 2 * column[0] - column[step];
            signal[padding + length - 1 + step] = 2 * column[length - 1] - column[length - 1 - step];
        }
        for (int pass = 0; pass < 2; ++pass) {
            filterForwards(signal, sections);
            signal.reverseInPlace();
        }
        column = signal.segment(padding, length).real() / gain;
    }
}

}  // namespace cohortex
