#include "engine/io/brainnet_writer.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {

std::string brainNetNodes(const std::vector<BrainNetNode>& nodes, bool simulated) {
    std::string text = simulated ? "# Simulated data\n" : "";
    for (const auto& [position, colour, size, name] : nodes) {
        std::string label = name.empty() ? "-" : name;
        std::ranges::replace_if(label, [](unsigned char letter) { return letter <= ' ' || letter == '#'; }, '_');
        fmt::format_to(std::back_inserter(text), "{}\t{}\t{}\t{}\t{:.4g}\t{}\n", position[0], position[1], position[2],
                       colour, size, label);
    }
    return text;
}

std::string brainNetEdges(const Matrix& weights) {
    std::string text;
    for (int from = 0; from < weights.rows(); ++from) {
        for (int to = 0; to < weights.cols(); ++to) {
            const float weight = from != to && std::isfinite(weights(from, to)) ? weights(from, to) : 0;
            fmt::format_to(std::back_inserter(text), "{:.6g}{}", weight, to + 1 < weights.cols() ? '\t' : '\n');
        }
    }
    return text;
}

}  // namespace cohortex
