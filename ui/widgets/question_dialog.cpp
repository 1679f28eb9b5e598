#include "ui/widgets/question_dialog.h"

#include "ui/figures/qt_text.h"
#include "ui/widgets/controls.h"

#include <QInputDialog>

namespace cohortex {

void askQuestion(QWidget& parent, const Ambiguity& ambiguity, const std::function<void(const std::string&)>& answered) {
    // Many visits have too many orders to list, so an order can also be typed.
    const bool typed = ambiguity.option == "visit-order";
    QStringList meanings;
    for (const Ambiguity::Choice& choice : ambiguity.choices) {
        meanings.append(typed ? qText(choice.value)
                              : QString("%1 (%2)").arg(qText(choice.meaning), qText(choice.value)));
    }
    auto* dialog = new QInputDialog(&parent);
    dialog->setObjectName("scanQuestion");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("A question on the scans"));
    dialog->setLabelText(
        plainToolTip(qText(ambiguity.question) + (typed ? QObject::tr(" Give them from first to last.") : "")));
    dialog->setComboBoxEditable(typed);
    dialog->setComboBoxItems(meanings);
    dialog->setTextValue(meanings.front());
    QObject::connect(dialog, &QInputDialog::textValueSelected, &parent,
                     [choices = ambiguity.choices, meanings, typed, answered](const QString& text) {
                         answered(typed ? text.toStdString() : choices.at(meanings.indexOf(text)).value);
                     });
    dialog->open();
}

}  // namespace cohortex
