#pragma once

#include <QImage>
#include <QWidget>
#include <functional>
#include <string>

namespace cohortex {

/// Proposes NAME.SUFFIX, or with no suffix a new folder, and hands the user's answer to `chosen`.
void askSavePath(QWidget& parent, const QString& name, const QString& suffix,
                 const std::function<void(const QString&)>& chosen);

/// Asks where to save NAME.SUFFIX, then hands `contents` to the window's Exporter.
void saveAs(QWidget& parent, const QString& name, const QString& suffix, std::function<std::string()> contents);

}  // namespace cohortex
