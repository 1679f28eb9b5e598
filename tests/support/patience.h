#pragma once

namespace cohortex::test {

/// How long to wait for what is sure to happen. Qt Test's own five seconds can pass on a busy computer.
constexpr int kPatienceMilliseconds = 600'000;

}  // namespace cohortex::test
