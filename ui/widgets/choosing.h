#pragma once

#include <QFileDialog>
#include <functional>

namespace cohortex {

using PathHandler = std::function<void(const QString& path)>;

/// Each is remembered apart, so that a report is not offered a place among the scans.
enum class FolderOf {
    Data,  ///< Scans and tables.
    Work   ///< Projects, models, reports and exports.
};

/// Every file dialog is made here. It starts where the last one of its kind was answered, in this or an earlier
/// session, and deletes itself. Set its mode and filters, then open() it.
QFileDialog* makeFileDialog(QWidget& parent, const QString& title, FolderOf kind, const PathHandler& chosen = {});

/// Asks for data that exists, without blocking. It starts at `start` if there is such a path.
void choosePath(QWidget& parent, const QString& title, QFileDialog::FileMode mode, const QString& start,
                const PathHandler& chosen);

}  // namespace cohortex
