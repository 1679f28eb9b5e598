#pragma once

#include "engine/io/text/delimited_text.h"

namespace cohortex {

/// Throws Error with the size and the limit if the text's numbers are plainly over one. Text has no header, so its
/// rows are counted and two of them measured. A size that is near a limit is left to whoever has read the numbers.
void requireGridWithinLimits(const DelimitedText& text);

}  // namespace cohortex
