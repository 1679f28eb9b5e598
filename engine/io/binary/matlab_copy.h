#pragma once

#include "engine/io/binary/matlab_check.h"

#include <QTemporaryFile>
#include <memory>

namespace cohortex {

/// A temporary copy that matio can read, or null if it can read the file itself. It stops at the first object of a
/// version 5 file, and cuts the last letter off the class names that Python writes into a version 7.3 file.
std::unique_ptr<QTemporaryFile> readableMatlabCopy(const std::filesystem::path& path, const MatlabContents& contents);

}  // namespace cohortex
