#pragma once

#include <optional>
#include <string_view>

namespace cohortex {

/// The days from 1970 to a date such as "20210331" or "2021-03-31", which a time may follow; nothing for other text.
/// Spreadsheets' dates are read in this form. "01/02/2021" is none, since it names two days.
std::optional<double> dayOfDate(std::string_view cell);

}  // namespace cohortex
