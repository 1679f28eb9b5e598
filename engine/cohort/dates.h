#pragma once

#include "engine/core/lists.h"

#include <optional>
#include <string_view>

namespace cohortex {

/// The days from 1970 to a date such as "20210331" or "2021-03-31", which a time may follow; nothing for other text.
/// Spreadsheets' dates are read in this form. "01/02/2021" is none, since it names two days.
std::optional<double> dayOfDate(std::string_view cell);

enum class DateForms { WithSeparators, AlsoBareDigits };

/// A column of dates in any one usual form, such as "31/03/2021" or "31-Mar-21", as dayOfDate() reads them. The cells
/// stay as they are unless all that are filled fit a form, and no other form gives them other days.
Texts isoDates(const Texts& cells, DateForms forms = DateForms::WithSeparators);

}  // namespace cohortex
