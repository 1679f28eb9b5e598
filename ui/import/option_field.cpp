#include "ui/import/option_field.h"

#include "engine/cohort/atlas.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/preprocess/confounds.h"
#include "engine/import/regions/atlas_orders.h"
#include "ui/import/import_session.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolButton>
#include <algorithm>

namespace cohortex {
namespace {

struct FieldItem {
    std::string value;
    QString text;
};

QString fileTitle(const std::string& path) {
    return qText(fileName(utf8Path(path)));
}

bool takesFile(const RecipeOption& option) {
    return option.kind == OptionKind::File;
}

bool takesColumn(const RecipeOption& option) {
    return option.kind == OptionKind::Column || option.kind == OptionKind::OptionalColumn;
}

bool offersChoices(const RecipeOption& option) {
    return takesFile(option) || takesColumn(option) || option.kind == OptionKind::Choice;
}

std::vector<FieldItem> atlasItems(const ImportProposal& proposal) {
    std::vector<FieldItem> items;
    for (const std::string& name : builtInAtlasNames()) {
        if (std::ranges::count(proposal.atlases, name) > 0) {
            const bool chosen = name == proposal.recipe.source.atlas;
            items.insert(items.begin(), {name, chosen ? qText(name) : QObject::tr("%1 (same size)").arg(qText(name))});
        } else {
            items.push_back({name, qText(name)});
        }
    }
    for (const std::string& name : atlasOrderNames()) {
        items.push_back({name, qText(name)});
    }
    return items;
}

std::vector<FieldItem> itemsOf(const RecipeOption& option, const ImportProposal& proposal) {
    std::vector<FieldItem> items;
    const auto addAll = [&](const std::vector<std::string>& values, const auto& title) {
        for (const std::string& value : values) {
            items.push_back({value, title(value)});
        }
    };
    if (option.name == "atlas") {
        items = atlasItems(proposal);
    } else if (option.name == "glob") {
        for (const auto& [glob, count] : proposal.fileSets) {
            items.push_back({glob, qText(glob)});
        }
    } else if (option.name == "confounds") {
        addAll(suggestedConfounds(), qText);
    } else if (takesFile(option)) {
        addAll(proposal.tables, fileTitle);
    } else if (takesColumn(option)) {
        if (option.kind == OptionKind::OptionalColumn) {
            items.push_back({kNoColumn, QObject::tr("None")});
        }
        addAll(proposal.columns, qText);
    } else if (offersChoices(option)) {
        addAll(splitText(option.valueName, '|'),
               [](const std::string& value) { return qText(value).replace('-', ' '); });
    }
    return items;
}

std::vector<std::string> shownValues(const ImportSession& session, const RecipeOption& option) {
    return option.values(session.proposal().recipe);
}

QWidget* makeSwitch(ImportSession& session, const RecipeOption& option, const QString& title) {
    auto* box = new QCheckBox(title);
    QObject::connect(box, &QCheckBox::clicked, &session,
                     [&](bool on) { session.choose(option.name, std::vector<std::string>(on ? 1 : 0)); });
    QObject::connect(&session, &ImportSession::proposalChanged, box,
                     [&, box] { box->setChecked(!shownValues(session, option).empty()); });
    return box;
}

QWidget* makeChooser(ImportSession& session, const RecipeOption& option, const QString& whenEmpty) {
    QComboBox* box = takesColumn(option) || option.name == "atlas" ? new SearchBox({}, {}) : choiceBox({}, {});
    box->addItem(whenEmpty);
    QObject::connect(box, &QComboBox::activated, &session, [&, box] {
        const std::string value = box->currentData().toString().toStdString();
        session.choose(option.name, std::vector<std::string>(value.empty() ? 0 : 1, value));
    });
    QObject::connect(&session, &ImportSession::proposalChanged, box, [&, box, whenEmpty] {
        box->clear();
        box->addItem(whenEmpty);
        for (const auto& [value, text] : itemsOf(option, session.proposal())) {
            box->addItem(text, qText(value));
        }
        for (const std::string& value : shownValues(session, option)) {
            if (box->findData(qText(value)) < 0) {
                box->addItem(takesFile(option) ? fileTitle(value) : qText(value), qText(value));
            }
            box->setCurrentIndex(box->findData(qText(value)));
        }
        if (const auto files = shownValues(session, option); files.size() > 1) {
            box->setCurrentIndex(box->findData(qText(files.front())));
            box->setItemText(
                box->currentIndex(),
                QObject::tr("%1 and %2 more").arg(fileTitle(files.front()), QString::number(files.size() - 1)));
        }
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + box->fontMetrics().height() * 2);
    });
    return box;
}

/// The values of a repeatable option are separated by semicolons.
std::vector<std::string> typedValues(const RecipeOption& option, QString text) {
    if (option.kind == OptionKind::Number) {
        text.replace(',', '.');
    }
    std::vector<std::string> values;
    for (const QString& part : option.repeatable ? text.split(';') : QStringList{text}) {
        if (!part.trimmed().isEmpty()) {
            values.push_back(part.trimmed().toStdString());
        }
    }
    return values;
}

void bindText(ImportSession& session, const RecipeOption& option, QLineEdit* line, const QString& whenEmpty) {
    line->setPlaceholderText(whenEmpty);
    QObject::connect(line, &QLineEdit::editingFinished, &session, [&, line] {
        if (line->isModified()) {
            line->setModified(false);
            session.choose(option.name, typedValues(option, line->text()));
        }
    });
    QObject::connect(&session, &ImportSession::proposalChanged, line, [&, line] {
        if (!line->isModified()) {
            line->setText(qText(fmt::format("{}", fmt::join(shownValues(session, option), "; "))));
        }
    });
}

QWidget* makeTextWithSuggestions(ImportSession& session, const RecipeOption& option, const QString& whenEmpty) {
    QComboBox* box = choiceBox({}, {});
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    QObject::connect(box, &QComboBox::textActivated, &session,
                     [&](const QString& text) { session.choose(option.name, typedValues(option, text)); });
    QObject::connect(&session, &ImportSession::proposalChanged, box, [&, box] {
        if (!box->lineEdit()->isModified()) {
            box->clear();
            for (const FieldItem& item : itemsOf(option, session.proposal())) {
                box->addItem(item.text);
            }
            box->setCurrentIndex(-1);
        }
    });
    bindText(session, option, box->lineEdit(), whenEmpty);
    if (option.name == "glob") {
        QObject::connect(&session, &ImportSession::proposalChanged, box, [&, box, whenEmpty] {
            const auto& sets = session.proposal().fileSets;
            box->lineEdit()->setPlaceholderText(
                sets.size() == 1 ? QString("%1 (%2)").arg(qText(sets[0].glob), QString::number(sets[0].count))
                                 : whenEmpty);
        });
    }
    return box;
}

QWidget* makeJoinButton(ImportSession& session, const RecipeOption& option, QWidget* field) {
    auto* join = new QToolButton;
    join->setText("+");
    join->setObjectName("importJoinTable");
    join->setAccessibleName(QObject::tr("Join a further table by ID"));
    join->setToolTip(join->accessibleName());
    QObject::connect(join, &QToolButton::clicked, &session, [&, field] {
        choosePath(*field, field->accessibleName(), QFileDialog::ExistingFile,
                   qText(utf8(session.proposal().recipe.source.path)), [&](const QString& file) {
                       std::vector<std::string> tables = shownValues(session, option);
                       tables.push_back(file.toStdString());
                       session.choose(option.name, tables);
                   });
    });
    return join;
}

QWidget* withBrowseButton(ImportSession& session, const RecipeOption& option, QWidget* field) {
    auto* browse = new QToolButton;
    browse->setText("…");
    browse->setAccessibleName(QObject::tr("Choose a file"));
    browse->setToolTip(browse->accessibleName());
    QObject::connect(browse, &QToolButton::clicked, &session, [&, field] {
        choosePath(*field, field->accessibleName(), QFileDialog::ExistingFile,
                   qText(utf8(session.proposal().recipe.source.path)),
                   [&](const QString& file) { session.choose(option.name, {file.toStdString()}); });
    });
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(field, 1);
    row->addWidget(browse);
    if (option.repeatable) {
        row->addWidget(makeJoinButton(session, option, field));
    }
    return pair;
}

}  // namespace

QWidget* makeOptionField(ImportSession& session, const RecipeOption& option, const QString& title,
                         const QString& whenEmpty) {
    QWidget* field = nullptr;
    if (option.kind == OptionKind::Switch) {
        field = makeSwitch(session, option, title);
    } else if (offersChoices(option)) {
        field = makeChooser(session, option, whenEmpty);
    } else if (option.name == "glob" || option.name == "confounds") {
        field = makeTextWithSuggestions(session, option, whenEmpty);
    } else {
        auto* line = new QLineEdit;
        bindText(session, option, line, whenEmpty);
        field = line;
    }
    field->setObjectName("import-" + qText(option.name));
    field->setAccessibleName(title);
    const QString several =
        option.repeatable && !takesFile(option) ? QObject::tr(". Separate several by semicolons.") : QString();
    field->setToolTip(plainToolTip(qText(option.help) + several));
    return takesFile(option) ? withBrowseButton(session, option, field) : field;
}

}  // namespace cohortex
