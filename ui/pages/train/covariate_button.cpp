#include "ui/pages/train/covariate_button.h"

#include "ui/figures/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QVBoxLayout>

namespace cohortex {

namespace {

/// The covariates that are always used, such as age, cannot be unticked.
QListWidget* covariateList(const Cohort& imported, const Cohort& analysed) {
    const Source& source = analysed.recipe.source;
    Texts fixed = imported.recipe.target.covariates;
    fixed.insert(fixed.end(), {source.ageColumn, source.sexColumn, source.motionColumn, analysed.siteColumn});
    auto* list = new QListWidget;
    list->setObjectName("covariateColumns");
    list->setAccessibleName(QObject::tr("Columns"));
    for (const std::string& column : analysed.columns) {
        if (!column.empty() && std::ranges::count(analysed.recipe.target.columns(), column) == 0) {
            const bool always = std::ranges::count(fixed, column) > 0;
            auto* item = new QListWidgetItem(qText(column), list);
            item->setCheckState(always || std::ranges::count(analysed.recipe.target.covariates, column) > 0
                                    ? Qt::Checked
                                    : Qt::Unchecked);
            item->setFlags(item->flags().setFlag(Qt::ItemIsEnabled, !always));
        }
    }
    return list;
}

}  // namespace

CovariateButton::CovariateButton(Workspace& workspace) : editor_(workspace) {
    setObjectName("chooseCovariates");
    setToolTip(plainToolTip(tr("The verdict asks whether the scans tell anything beyond age, sex, site, motion, scan "
                               "length and the columns that you tick here.")));
    connect(this, &QPushButton::clicked, this, &CovariateButton::ask);
    connect(&editor_, &CohortEditor::choicesChanged, this, &CovariateButton::showChoices);
    showChoices();
}

void CovariateButton::showChoices() {
    const auto count = editor_.choices().target.covariates.size();
    setText(count == 0 ? tr("Further covariates…") : tr("Further covariates (%1)…").arg(count));
}

void CovariateButton::ask() {
    const Work& work = editor_.workspace().work();
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Further covariates"));
    dialog->resize(380, 460);
    QListWidget* list = covariateList(*work.imported, *work.subset.analysed);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(primaryButton(tr("Use these"), "useCovariates"), QDialogButtonBox::AcceptRole);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(plainLabel(tr("Tick what might tell people apart without the brain."), TextStyle::Muted));
    column->addWidget(withSearch(list), 1);
    column->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(&editor_.workspace(), &Workspace::opened, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, list, ticked = work.imported->recipe.target.covariates]() mutable {
        for (int row = 0; row < list->count(); ++row) {
            if (const QListWidgetItem* item = list->item(row);
                item->checkState() == Qt::Checked && item->flags().testFlag(Qt::ItemIsEnabled)) {
                ticked.push_back(item->text().toStdString());
            }
        }
        editor_.change([&](Choices& choices) { choices.target.covariates = ticked; });
    });
    dialog->open();
}

}  // namespace cohortex
