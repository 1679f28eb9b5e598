#include "ui/pages/person/particulars_dialog.h"

#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>

namespace cohortex {
namespace {

QLineEdit* measureField(const QString& name, double value) {
    auto* field =
        new QLineEdit(std::isnan(value) ? QString() : QString::number(value, 'f', QLocale::FloatingPointShortest));
    field->setObjectName(name);
    field->setPlaceholderText(QObject::tr("Not known"));
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d*[.,]?\d*)"), field));
    return field;
}

double measureIn(const QLineEdit& field) {
    return parseNumber(field.text().replace(',', '.').toStdString()).value_or(kUnknown);
}

QComboBox* classField(const QString& name, const Covariates& known, const TrainedCovariate& trained) {
    auto* field = new QComboBox;
    field->setObjectName(name);
    field->setEditable(true);
    for (const std::string& one : trained.titles) {
        field->addItem(qText(one));
    }
    field->setEditText(qText(trained.titleOf(known.className(trained.key))));
    return field;
}

}  // namespace

void askParticulars(QWidget& parent, const Subject& subject, const Predictor& predictor,
                    const std::function<void(const Covariates&)>& changed) {
    const Covariates& known = subject.observation.covariates;
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qText(subject.id));
    QLineEdit* age = measureField("personAge", known.number(kAge));
    QComboBox* sex = classField("personSex", known, predictor.covariate(kSex));
    QLineEdit* motion = measureField("personMotion", known.number(kMotion));
    QComboBox* site = classField("personSite", known, predictor.covariate(kSite));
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
    QObject::connect(dialog, &QDialog::accepted, &parent, [=, covariates = known]() mutable {
        covariates.set(kAge, measureIn(*age));
        covariates.set(kSex, sex->currentText().trimmed().toStdString());
        covariates.set(kMotion, measureIn(*motion));
        covariates.set(kSite, site->currentText().trimmed().toStdString());
        changed(covariates);
    });
    dialog->open();
}

}  // namespace cohortex
