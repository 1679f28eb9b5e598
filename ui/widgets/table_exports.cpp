#include "ui/widgets/table_exports.h"

#include "ui/widgets/saving.h"

#include <QMenu>

namespace cohortex {

void addTableExports(QMenu& menu, const QList<TableExport>& tables, const std::function<TableWriter()>& snapshot) {
    menu.addSeparator();
    for (const TableExport& table : tables) {
        QAction* action = menu.addAction(table.text, &menu, [&menu, stem = table.stem, snapshot] {
            saveAs(*menu.parentWidget(), stem, "csv",
                   [stem, write = snapshot()] { return write().at(stem.toStdString() + ".csv"); });
        });
        action->setObjectName(menu.objectName() + '_' + table.stem);
    }
}

}  // namespace cohortex
