#pragma once

#include <filesystem>
#include <string_view>

// What differs between operating systems in files and on the console. Few files need it, unlike platform.h.
namespace cohortex {

/// Has the console show UTF-8, and the standard streams pass bytes on unchanged.
void prepareConsole();

/// Shows the text in a box if the program has no standard error, as when Windows starts it from the desktop.
void alertWithoutConsole(std::string_view text);

/// Whether some program has the file open and so keeps it from being replaced, as Excel does on Windows.
bool isHeldOpen(const std::filesystem::path& file);

/// False if the file system refuses to lock the file at all, as some network drives do.
bool supportsLocks(const std::filesystem::path& file);

}  // namespace cohortex
