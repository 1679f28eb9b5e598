#pragma once

#include <QList>
#include <QString>
#include <functional>
#include <map>
#include <string>

class QMenu;

namespace cohortex {

struct TableExport {
    QString stem;  ///< Of the file's name; the action is named MENU_STEM.
    QString text;
};

/// Gives CSV files by name, from values that it holds itself, so that it may run on another thread.
using TableWriter = std::function<std::map<std::string, std::string>()>;

/// Adds an action for each table. `snapshot` is called when one is chosen.
void addTableExports(QMenu& menu, const QList<TableExport>& tables, const std::function<TableWriter()>& snapshot);

}  // namespace cohortex
