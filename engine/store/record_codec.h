#pragma once

#include "engine/core/record.h"

#include <string>
#include <string_view>

namespace cohortex {

/// CBOR followed by its checksum. Equal records give equal bytes.
/// `prefix` stands before them, outside the checksum.
std::string encodeRecord(const Record& record, std::string_view prefix = {});

/// Throws Error if the bytes are damaged.
Record decodeRecord(std::string_view bytes);

}  // namespace cohortex
