#include "ui/pages/person/particulars_dialog.h"

#include "engine/cohort/value_titles.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

/// 0 stands for not known.
QDoubleSpinBox* measureField(const QString& name, std::optional<double> value, double most, int decimals) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setRange(0, std::max(most, value.value_or(0)));
    field->setDecimals(decimals);
    field->setSingleStep(most / 100);
    field->setSpecialValueText(QObject::tr("Not known"));
    field->setValue(value.value_or(0));
    return field;
}

std::optional<double> measureIn(const QDoubleSpinBox& field) {
    return field.value() > 0 ? std::optional(field.value()) : std::nullopt;
}

QComboBox* classField(const QString& name, const std::string& value, const Texts& classes) {
    auto* field = new QComboBox;
    field->setObjectName(name);
    field->setEditable(true);
    for (const std::string& one : classes) {
        field->addItem(qText(one));
    }
    field->setEditText(qText(value));
    return field;
}

}  // namespace

void askParticulars(QWidget& parent, const Subject& subject, const Predictor& predictor,
                    const std::function<void(const Covariates&)>& changed) {
    const Covariates& known = subject.observation.covariates;
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qText(subject.id));
    QDoubleSpinBox* age = measureField("personAge", known.age, 120, 2);
    QComboBox* sex = classField("personSex", predictor.sexTitle(known.sex), predictor.sexTitles);
    QDoubleSpinBox* motion = measureField("personMotion", known.motion, 5, 3);
    QComboBox* site = classField("personSite", plainValue(known.site), convertAll(predictor.siteNames(), plainValue));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("confirmParticulars");
    auto* form = new QFormLayout(dialog);
    form->addRow(plainLabel(
        QObject::tr("Use the units of the training cohort's table. For a site that is not in the list, type its name."),
        TextStyle::Muted));
    form->addRow(QObject::tr("Age"), age);
    form->addRow(QObject::tr("Sex"), sex);
    form->addRow(QObject::tr("Head motion"), motion);
    form->addRow(QObject::tr("Site"), site);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &parent, [=, others = known.others] {
        changed({site->currentText().trimmed().toStdString(), sex->currentText().trimmed().toStdString(),
                 measureIn(*age), measureIn(*motion), others});
    });
    dialog->open();
}

}  // namespace cohortex
