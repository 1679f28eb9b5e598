#pragma once

#include <QFileDialog>
#include <functional>

namespace cohortex {

/// Asks for a file or a folder that exists, without blocking, and hands its path to `chosen`.
void choosePath(QWidget& parent, const QString& title, QFileDialog::FileMode mode, const QString& start,
                const std::function<void(const QString&)>& chosen);

}  // namespace cohortex
