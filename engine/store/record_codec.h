#pragma once

#include "engine/core/record.h"

#include <string>
#include <string_view>

namespace cohortex {

/// CBOR followed by its checksum. Equal records give equal bytes.
std::string encodeRecord(const Record& record);

/// Throws Error if the bytes are damaged.
Record decodeRecord(std::string_view bytes);

}  // namespace cohortex
