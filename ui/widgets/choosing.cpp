#include "ui/widgets/choosing.h"

#include <QSettings>

namespace cohortex {
namespace {

QFileDialog* dialogStartingAt(const QString& start, QWidget& parent, const QString& title, FolderOf kind,
                              const PathHandler& chosen) {
    const char* key = kind == FolderOf::Data ? "folders/data" : "folders/work";
    QStringList starts{start, QSettings().value(key).toString()};
    starts.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    auto* dialog = new QFileDialog(&parent, title, starts.value(0));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, dialog, [key](const QStringList& paths) {
        QSettings().setValue(key, QFileInfo(paths.value(0)).absolutePath());
    });
    if (chosen) {
        QObject::connect(dialog, &QFileDialog::fileSelected, &parent, chosen);
    }
    return dialog;
}

}  // namespace

QFileDialog* makeFileDialog(QWidget& parent, const QString& title, FolderOf kind, const PathHandler& chosen) {
    return dialogStartingAt({}, parent, title, kind, chosen);
}

void choosePath(QWidget& parent, const QString& title, QFileDialog::FileMode mode, const QString& start,
                const PathHandler& chosen) {
    QFileDialog* dialog = dialogStartingAt(start, parent, title, FolderOf::Data, chosen);
    dialog->setFileMode(mode);
    dialog->open();
}

}  // namespace cohortex
