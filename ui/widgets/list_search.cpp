#include "ui/widgets/list_search.h"

#include <QListView>
#include <QTableView>
#include <QTreeView>
#include <QVBoxLayout>
#include <algorithm>

namespace cohortex {
namespace {

constexpr int kMostRowsWithoutSearch = 12;

}  // namespace

bool matchesSearch(const QString& text, const QString& search) {
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

ListSearch::ListSearch(QAbstractItemView& view) : view_(view) {
    setObjectName(view.objectName() + "Search");
    setPlaceholderText(tr("Search"));
    setAccessibleName(tr("Search: %1").arg(view.accessibleName()));
    setClearButtonEnabled(true);
    hide();

    // Rows arrive one by one, and before their text.
    refreshing_.setSingleShot(true);
    refreshing_.callOnTimeout(this, &ListSearch::refresh);
    refreshing_.start();
    connect(view.model(), &QAbstractItemModel::rowsInserted, &refreshing_, qOverload<>(&QTimer::start));
    connect(view.model(), &QAbstractItemModel::modelReset, &refreshing_, qOverload<>(&QTimer::start));
    connect(this, &QLineEdit::textChanged, this, &ListSearch::refresh);
}

void ListSearch::refresh() {
    const bool searching = !text().isEmpty();
    setVisible(searching || view_.model()->rowCount() > kMostRowsWithoutSearch || qobject_cast<QTreeView*>(&view_));
    if (std::exchange(filtered_, searching) || searching) {
        filter({}, {});
    }
}

bool ListSearch::filter(const QModelIndex& parent, const QString& parentText) {
    const QAbstractItemModel& model = *view_.model();
    bool any = false;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex first = model.index(row, 0, parent);
        QString cells = parentText;
        for (QModelIndex cell = first; cell.isValid(); cell = cell.siblingAtColumn(cell.column() + 1)) {
            cells += ' ' + cell.data().toString();
        }
        const bool matches = model.hasChildren(first) ? filter(first, cells) : matchesSearch(cells, text());
        hideRow(first, !matches);
        any |= matches;
    }
    return any;
}

void ListSearch::hideRow(const QModelIndex& row, bool hidden) {
    if (auto* list = qobject_cast<QListView*>(&view_)) {
        list->setRowHidden(row.row(), hidden);
    } else if (auto* table = qobject_cast<QTableView*>(&view_)) {
        table->setRowHidden(row.row(), hidden);
    } else if (auto* tree = qobject_cast<QTreeView*>(&view_)) {
        tree->setRowHidden(row.row(), row.parent(), hidden);
        tree->setExpanded(row, filtered_);
    }
}

QWidget* withSearch(QAbstractItemView* view) {
    auto* both = new QWidget;
    auto* search = new ListSearch(*view);
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(search);
    column->addWidget(view, 1);
    return both;
}

}  // namespace cohortex
