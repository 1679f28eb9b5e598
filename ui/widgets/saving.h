#pragma once

#include <QImage>
#include <QWidget>
#include <functional>
#include <string>

namespace cohortex {

/// Proposes NAME.SUFFIX, or with no suffix a new folder, and hands the user's answer to `chosen`.
void askSavePath(QWidget& parent, const QString& name, const QString& suffix,
                 const std::function<void(const QString&)>& chosen);

/// Asks where to save NAME.SUFFIX, then calls `contents` and writes the file on another thread.
/// A failure is shown in a message box.
void saveAs(QWidget& parent, const QString& name, const QString& suffix, std::function<std::string()> contents);

}  // namespace cohortex
