#pragma once

#include <QIcon>

namespace cohortex {

/// A line drawing in the theme's present colours.
QIcon pageIcon(const QString& id);

}  // namespace cohortex
