#include "ui/pages/person/question_dialog.h"

#include "ui/figures/qt_text.h"
#include "ui/widgets/controls.h"

#include <QInputDialog>

namespace cohortex {

void askQuestion(QWidget& parent, const Ambiguity& ambiguity, const std::function<void(const std::string&)>& answered) {
    QStringList meanings;
    for (const Ambiguity::Choice& choice : ambiguity.choices) {
        meanings.append(QString("%1 (%2)").arg(qText(choice.meaning), qText(choice.value)));
    }
    auto* dialog = new QInputDialog(&parent);
    dialog->setObjectName("scanQuestion");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("A question on the scans"));
    dialog->setLabelText(plainToolTip(qText(ambiguity.question)));
    dialog->setComboBoxItems(meanings);
    QObject::connect(dialog, &QInputDialog::textValueSelected, &parent,
                     [choices = ambiguity.choices, meanings, answered](const QString& text) {
                         answered(choices.at(meanings.indexOf(text)).value);
                     });
    dialog->open();
}

}  // namespace cohortex
