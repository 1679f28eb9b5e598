#include "ui/widgets/choosing.h"

namespace cohortex {

void choosePath(QWidget& parent, const QString& title, QFileDialog::FileMode mode, const QString& start,
                const std::function<void(const QString&)>& chosen) {
    auto* dialog = new QFileDialog(&parent, title, start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, chosen);
    dialog->open();
}

}  // namespace cohortex
