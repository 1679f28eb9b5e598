#include "ui/widgets/saving.h"

#include "engine/io/files.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPointer>
#include <QThreadPool>

namespace cohortex {
namespace {

void showSavingError(QWidget* parent, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, QObject::tr("Not saved"), message, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

void askSavePath(QWidget& parent, const QString& name, const QString& suffix,
                 const std::function<void(const QString&)>& chosen) {
    auto* dialog =
        new QFileDialog(&parent, suffix.isEmpty() ? QObject::tr("Export to a new folder") : QObject::tr("Export"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    if (!suffix.isEmpty()) {
        dialog->setNameFilter(QObject::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
        dialog->setDefaultSuffix(suffix);
    }
    dialog->selectFile(suffix.isEmpty() ? name : name + '.' + suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, chosen);
    dialog->open();
}

void saveAs(QWidget& parent, const QString& name, const QString& suffix, std::function<std::string()> contents) {
    const auto write = [owner = QPointer(&parent), contents = std::move(contents)](const QString& path) {
        // The application waits for this pool, so closing the window loses no export.
        QThreadPool::globalInstance()->start([owner, contents, path] {
            try {
                writeFile(path.toStdString(), contents());
            } catch (const std::exception& error) {
                QMetaObject::invokeMethod(qApp,
                                          [owner, text = QString(error.what())] { showSavingError(owner, text); });
            }
        });
    };
    askSavePath(parent, name, suffix, write);
}

}  // namespace cohortex
