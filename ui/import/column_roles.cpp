#include "ui/import/column_roles.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/recipe_options.h"
#include "ui/import/import_session.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>

#include <array>

namespace cohortex {
namespace {

struct ColumnUse {
    const char* option;
    const char* title;
};

constexpr std::array kColumnUses{ColumnUse{"id", "ID"},         ColumnUse{"label", "Group or score"},
                                 ColumnUse{"target", "Score"},  ColumnUse{"site", "Site"},
                                 ColumnUse{"age", "Age"},       ColumnUse{"sex", "Sex"},
                                 ColumnUse{"motion", "Motion"}, ColumnUse{"person", "Person"},
                                 ColumnUse{"family", "Family"}, ColumnUse{"covariate", "Covariate"}};

/// Its place among the uses, or -1.
int useOfColumn(const std::string& column, const Recipe& recipe) {
    const auto* const use = std::ranges::find_if(kColumnUses, [&](const ColumnUse& one) {
        return findColumn(recipeOption(one.option).values(recipe), column).has_value();
    });
    return use == kColumnUses.end() ? -1 : static_cast<int>(use - kColumnUses.begin());
}

void changeUseOfColumn(ImportSession& session, const std::string& column, const Recipe& recipe, int use) {
    if (const int former = useOfColumn(column, recipe); former >= 0) {
        const RecipeOption& option = recipeOption(kColumnUses.at(former).option);
        Texts others = option.values(recipe);
        std::erase_if(others, [&](const std::string& name) { return findColumn({name}, column).has_value(); });
        // Left empty, the option would find the column again by its name.
        session.choose(option.name, option.kind == OptionKind::OptionalColumn ? Texts{kNoColumn} : others);
    }
    if (use >= 0) {
        const RecipeOption& option = recipeOption(kColumnUses.at(use).option);
        Texts columns = option.repeatable ? option.values(recipe) : Texts();
        std::erase(columns, column);
        columns.push_back(column);
        session.choose(option.name, columns);
    }
}

QString examplesOfColumn(const Cohort* cohort, const std::string& name) {
    constexpr std::size_t kExamples = 3;
    const auto column = cohort ? findColumn(cohort->columns, name) : std::nullopt;
    Texts cells;
    for (int subject = 0; column && subject < cohort->size() && cells.size() < kExamples; ++subject) {
        if (const std::string& cell = cohort->subjects[subject].attributes[*column];
            !cell.empty() && !contains(cells, cell)) {
            cells.push_back(cell);
        }
    }
    return qText(shortList(cells));
}

QWidget* makeRowsOfColumns(ImportSession& session) {
    const Cohort* cohort = session.trial().cohort.get();
    const Recipe& recipe = cohort ? cohort->recipe : session.proposal().recipe;
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    int row = 0;
    for (const std::string& column : session.proposal().columns) {
        if (column.empty()) {
            continue;
        }
        QComboBox* box = choiceBox(qText(column), "importColumn-" + qText(column), {QObject::tr("No role")});
        for (const ColumnUse& use : kColumnUses) {
            box->addItem(use.title);
        }
        box->setCurrentIndex(useOfColumn(column, recipe) + 1);
        QObject::connect(box, &QComboBox::activated, &session,
                         [&session, column, shown = Recipe{recipe.source, {}, recipe.target}](int item) {
                             changeUseOfColumn(session, column, shown, item - 1);
                         });
        grid->addWidget(plainLabel(qText(column)), row, 0);
        grid->addWidget(box, row, 1);
        grid->addWidget(plainLabel(examplesOfColumn(cohort, column), TextStyle::Muted), row++, 2);
    }
    grid->setColumnStretch(2, 1);
    grid->setRowStretch(row, 1);
    return rows;
}

}  // namespace

QWidget* makeColumnRoles(ImportSession& session) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    QObject::connect(&session, &ImportSession::trialChanged, area, [&session, area] {
        // While the files are read again, the rows stay as the user left them.
        const ImportTrial& trial = session.trial();
        if (trial.cohort || trial.question || !trial.failure.empty()) {
            if (QWidget* former = area->takeWidget()) {
                former->deleteLater();
            }
            area->setWidget(makeRowsOfColumns(session));
        }
    });
    return area;
}

}  // namespace cohortex
