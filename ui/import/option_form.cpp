#include "ui/import/option_form.h"

#include "ui/import/group_editor.h"
#include "ui/import/import_session.h"
#include "ui/import/option_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/disclosure.h"

#include <QFormLayout>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>
#include <array>

namespace cohortex {
namespace {

enum FormSection { InView, OnSubjects, OnRegions, OnCleaning, OnLayout, FormSectionCount };

struct FieldPlace {
    const char* option;
    FormSection section;
    const char* title;
    const char* whenEmpty;
};

constexpr std::array kFieldPlaces{
    FieldPlace{"glob", InView, "Scan files", "All that are alike"},
    FieldPlace{"table", InView, "Subject table", "Automatic"},
    FieldPlace{"id", InView, "ID column", "Automatic"},
    FieldPlace{"label", InView, "Group or score", "Automatic"},
    FieldPlace{"site", InView, "Site column", "Automatic"},
    FieldPlace{"atlas", InView, "Atlas", "From the files"},
    FieldPlace{"scans", OnSubjects, "Scan list", "Drafted from the folder"},
    FieldPlace{"pattern", OnSubjects, "Pattern of the paths", "Such as {person}_{visit}.csv"},
    FieldPlace{"visit-order", OnSubjects, "Order of the visits", "Such as acute,subacute,chronic"},
    FieldPlace{"visit-rows", OnSubjects, "Visits in the table", "Such as time:T1=0,T2=1"},
    FieldPlace{"measure", OnSubjects, "Measures", "All"},
    FieldPlace{"for-measure", OnSubjects, "For one measure", "Such as FA:scale=raw"},

    FieldPlace{"target", OnSubjects, "Column of scores", "Automatic"},
    FieldPlace{"cut", OnSubjects, "Cut the score at", "Off"},
    FieldPlace{"age", OnSubjects, "Age column", "Automatic"},
    FieldPlace{"sex", OnSubjects, "Sex column", "Automatic"},
    FieldPlace{"motion", OnSubjects, "Motion column", "Automatic"},
    FieldPlace{"covariate", OnSubjects, "Further covariates", "Columns, separated by semicolons"},
    FieldPlace{"new-column", OnSubjects, "New columns", "NAME=RULE, separated by semicolons"},
    FieldPlace{"classes", OnSubjects, "Numbers that are classes", "Columns, separated by semicolons"},
    FieldPlace{"numbers", OnSubjects, "Numbers that are quantities", "Columns, separated by semicolons"},
    FieldPlace{"person", OnSubjects, "Person column", "Automatic"},
    FieldPlace{"family", OnSubjects, "Family column", "Automatic"},
    FieldPlace{"sheet", OnSubjects, "Sheet of the table", "Automatic"},
    FieldPlace{"match", OnSubjects, "Match scans by", "Automatic"},
    FieldPlace{"where", OnSubjects, "Keep only", "Such as SITE=NYU; AGE=18:30"},
    FieldPlace{"exclude", OnSubjects, "Leave out", "IDs, separated by commas"},
    FieldPlace{"balance", OnSubjects, "Match the groups on", "Such as age,site"},
    FieldPlace{"ungrouped", OnSubjects, "No groups yet: make them later", ""},
    FieldPlace{"region-names", OnRegions, "Names", "None"},
    FieldPlace{"region-coordinates", OnRegions, "Coordinates", "None"},
    FieldPlace{"drop-region", OnRegions, "Leave out", "Names, separated by semicolons"},
    FieldPlace{"region-range", OnRegions, "Read only", "Such as 1:116"},
    FieldPlace{"confounds", OnCleaning, "Regress out", "Nothing"},
    FieldPlace{"high-pass", OnCleaning, "High-pass (Hz)", "Off; often 0.01"},
    FieldPlace{"low-pass", OnCleaning, "Low-pass (Hz)", "Off; often 0.1"},
    FieldPlace{"tr", OnCleaning, "Repetition time (s)", "From the files"},
    FieldPlace{"scrub", OnCleaning, "Scrub above (mm)", "Off; often 0.5"},
    FieldPlace{"crop", OnCleaning, "Crop to (volumes)", "Off"},
    FieldPlace{"detrend", OnCleaning, "Remove linear trends", ""},
    FieldPlace{"contents", OnLayout, "Files hold", "Automatic"},
    FieldPlace{"variable", OnLayout, "Variable", "Automatic"},
    FieldPlace{"orientation", OnLayout, "Time series", "Automatic"},
    FieldPlace{"stack-axis", OnLayout, "Subjects' axis", "Automatic"},
    FieldPlace{"triangle", OnLayout, "Triangle of edges", "Automatic"},
    FieldPlace{"asymmetry", OnLayout, "If not symmetric", "Ask"},
    FieldPlace{"mismatch", OnLayout, "If scans do not fit", "Ask"},
    FieldPlace{"scale", OnLayout, "Values are", "Automatic"}};

QFormLayout* addFoldedCard(QVBoxLayout& column, const QString& title, const QString& name) {
    auto* card = new Card;
    column.addWidget(new Disclosure(title, name, card));
    return card->addForm();
}

void addOptionRow(QFormLayout& form, ImportSession& session, const RecipeOption& option, const FieldPlace& place) {
    QWidget* field = makeOptionField(session, option, place.title, place.whenEmpty);
    if (option.kind == OptionKind::Switch) {
        form.addRow(field);
    } else {
        form.addRow(place.title, field);
    }
}

}  // namespace

QString withFieldTitles(QString message) {
    message.replace("inspect --write-scans", "“Save the scan list”");
    for (const FieldPlace& place : kFieldPlaces) {
        if (const QString option = QString("--") + place.option; message.contains(option)) {
            message.replace(QRegularExpression(R"((?<![\w-]))" + option + R"((?![\w-]))"),
                            QString("“%1”").arg(place.title));
        }
    }
    return message;
}

QWidget* fieldAtFault(const QString& message, const Recipe& recipe, const QWidget& form) {
    static const QRegularExpression named(R"((?<![\w-])--([\w-]+))");
    for (const auto& match : named.globalMatch(message)) {
        if (auto* field = form.findChild<QWidget*>("import-" + match.captured(1))) {
            return field;
        }
    }
    for (const FieldPlace& place : kFieldPlaces) {
        const RecipeOption& option = recipeOption(place.option);
        const auto quoted = [&](const std::string& value) {
            return !value.empty() &&
                   message.contains(qText(option.kind == OptionKind::File ? value : "'" + value + "'"));
        };
        // A list's own errors are mended in its cells.
        if (option.name != "scans" && (std::ranges::any_of(option.values(recipe), quoted) ||
                                       (option.name == "atlas" && message.contains("the atlas")))) {
            return form.findChild<QWidget*>("import-" + qText(option.name));
        }
    }
    return nullptr;
}

void revealField(QWidget& field) {
    for (QWidget* above = &field; above; above = above->parentWidget()) {
        if (dynamic_cast<Disclosure*>(above)) {
            above->findChild<QToolButton*>({}, Qt::FindDirectChildrenOnly)->setChecked(true);
        } else if (auto* panel = qobject_cast<QScrollArea*>(above)) {
            // Once the fold has been laid out.
            QTimer::singleShot(0, &field, [panel, &field] { panel->ensureWidgetVisible(&field); });
        }
    }
    field.setFocus();
}

QWidget* makeOptionForm(ImportSession& session) {
    QVBoxLayout* column = nullptr;
    QScrollArea* panel = sidePanel(column);
    panel->setFixedWidth(panel->fontMetrics().height() * 26);
    auto* main = new Card(QObject::tr("What to read"));
    column->addWidget(main);
    column->addWidget(new GroupEditor(session));
    const std::array<QFormLayout*, FormSectionCount> forms{
        main->addForm(), addFoldedCard(*column, QObject::tr("Covariates and filters"), "importSubjectsFold"),
        addFoldedCard(*column, QObject::tr("Region names and positions"), "importRegionsFold"),
        addFoldedCard(*column, QObject::tr("Cleaning of time series"), "importCleaningFold"),
        addFoldedCard(*column, QObject::tr("Layout of the files"), "importLayoutFold")};
    column->addStretch();
    for (const FieldPlace& place : kFieldPlaces) {
        addOptionRow(*forms[place.section], session, recipeOption(place.option), place);
    }
    return panel;
}

}  // namespace cohortex
