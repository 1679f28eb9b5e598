#include "ui/figures/shipped_fonts.h"

#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QFont>
#include <QFontDatabase>

namespace cohortex {

void useShippedFonts() {
    const QDir folder(QApplication::applicationDirPath() + "/fonts");
    const QFileInfoList files = folder.entryInfoList({"DejaVu*.ttf"});
    if (files.isEmpty()) {
        return;
    }
    // Without a display, Qt otherwise looks in the folder where it was built, and complains.
    qputenv("QT_QPA_FONTDIR", folder.path().toLocal8Bit());
    for (const QFileInfo& file : files) {
        QFontDatabase::addApplicationFont(file.filePath());
    }
    QApplication::setFont(QFont("DejaVu Sans", 9));
}

}  // namespace cohortex
