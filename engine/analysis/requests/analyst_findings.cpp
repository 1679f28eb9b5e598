#include "engine/analysis/findings/findings.h"
#include "engine/analysis/requests/analyst.h"

namespace cohortex {
namespace {

constexpr const char* kGraphValuesQuestion = "graph values";

/// The roster's fingerprint leaves out the table's columns, and so the design has its own.
std::string testsQuestion(const Findings& findings) {
    const FindingsRequest& request = findings.request;
    return fmt::format("{} {} {} {} {}", findings.design.fingerprint(), findings.cohort->atlas->name,
                       static_cast<int>(request.tail), request.permutations, request.seed);
}

}  // namespace

std::shared_ptr<Findings> Analyst::connectivityFindings(const FindingsRequest& request, const Job& job) {
    auto found = std::make_shared<Findings>(cohort_, request);
    const std::string question =
        fmt::format("findings {} {} {}", testsQuestion(*found), static_cast<int>(request.values),
                    isReadyThreshold(request.threshold) ? 0 : request.threshold);
    takeConnectivityTests(*found, obtain({}, {question, false}, [&] { return testConnectivity(*found, job); })->result);
    return found;
}

FindingsPtr Analyst::findings(const FindingsRequest& request, const Job& job) {
    return connectivityFindings(request, job);
}

FindingsPtr Analyst::graphFindings(const FindingsRequest& request, const Job& job) {
    const std::shared_ptr<Findings> found = connectivityFindings(request, job);
    takeGraphValues(
        *found, obtain({}, {kGraphValuesQuestion, false}, [&] { return graphValuesRecord(*cohort_, job); })->result);
    takeGraphTests(*found, obtain({}, {"graph findings " + testsQuestion(*found), false}, [&] {
                               return testGraphMeasures(*found, job);
                           })->result);
    return found;
}

bool Analyst::hasGraphValues() const {
    return lookUp({}, {kGraphValuesQuestion, false}) != nullptr;
}

}  // namespace cohortex
