#pragma once

#include <fmt/format.h>
#include <stdexcept>
#include <utility>

namespace cohortex {

/// The data or the run failed. The message is for the user: what was found, what was expected, and what to do.
class Error : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// The request itself is wrong, such as an unknown option or a value out of range.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Thrown out of a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled"; }
};

}  // namespace cohortex
