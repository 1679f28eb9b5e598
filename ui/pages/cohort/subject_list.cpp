#include "ui/pages/cohort/subject_list.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/visits.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableView>
#include <array>
#include <unordered_set>

namespace cohortex {

/// Hides whoever a filter leaves out; they have no tick to give.
/// Searches the columns of words only, since a table may have hundreds of numbers for each subject.
class SubjectSearch : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    /// One for each row, or empty for all.
    void showOnly(std::vector<bool> rows) {
        picked_ = std::move(rows);
        invalidate();
    }

private:
    bool filterAcceptsRow(int row, const QModelIndex& /*parent*/) const override {
        if ((row < std::ssize(picked_) && !picked_[row]) ||
            !sourceModel()->index(row, SubjectModel::kId).flags().testFlag(Qt::ItemIsUserCheckable)) {
            return false;
        }
        const QRegularExpression pattern = filterRegularExpression();
        constexpr std::array kSearched{SubjectModel::kId, SubjectModel::kGroup, SubjectModel::kSite,
                                       SubjectModel::kFlags};
        return pattern.pattern().isEmpty() || std::ranges::any_of(kSearched, [&](int column) {
                   return sourceModel()->index(row, column).data().toString().contains(pattern);
               });
    }

    std::vector<bool> picked_;
};

namespace {

QString countsText(const Cohort& analysed, int total) {
    const char* rows = personCount(analysed) < analysed.size() ? "scans" : "subjects";
    if (analysed.hasContinuousTarget()) {
        const auto [least, most] = std::ranges::minmax(targetScores(analysed));
        return qText(fmt::format("{} of {} {} are analysed, with scores from {:.6g} to {:.6g}", analysed.size(), total,
                                 rows, least, most));
    }
    std::vector<std::string> groups;
    const std::vector<int> sizes = analysed.groupSizes();
    groups.reserve(sizes.size());
    for (int group = 0; group < analysed.groupCount(); ++group) {
        groups.push_back(fmt::format("{} in '{}'", sizes[group], analysed.groups[group]));
    }
    return qText(fmt::format("{} of {} {} are analysed: {}", analysed.size(), total, rows, shortList(groups, 5)));
}

}  // namespace

SubjectList::SubjectList(Explorer& explorer)
    : CohortPanel(explorer.workspace()), explorer_(explorer), model_(explorer.editor()),
      listed_(new SubjectSearch(this)), search_(new QLineEdit),
      excludeListed_(plainButton(tr("Untick these"), "excludeListed")), table_(new QTableView),
      counts_(plainLabel({}, TextStyle::Body, "groupCounts")) {
    listed_->setSourceModel(&model_);
    listed_->setSortRole(SubjectModel::kSortRole);
    listed_->setDynamicSortFilter(false);
    listed_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    styleTable(*table_, tr("Subjects"), "subjectTable");
    table_->setModel(listed_);
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    search_->setObjectName("subjectSearch");
    search_->setAccessibleName(tr("Search the subjects"));
    search_->setPlaceholderText(tr("Search by ID, group, site or quality flag"));
    search_->setClearButtonEnabled(true);
    excludeListed_->setToolTip(tr("Leave out every subject that the search finds"));
    excludeListed_->setEnabled(false);

    auto* searchRow = new QHBoxLayout;
    searchRow->addWidget(search_, 1);
    searchRow->addWidget(excludeListed_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 8, 4, 2);
    column->addLayout(searchRow);
    column->addWidget(table_, 1);
    column->addWidget(counts_);

    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        // Hiding rows would otherwise move the current one, and select whoever comes next.
        table_->selectionModel()->clear();
        listed_->setFilterFixedString(text.trimmed());
        excludeListed_->setEnabled(!text.trimmed().isEmpty());
        showSelectedSubject();
    });
    connect(excludeListed_, &QPushButton::clicked, this, &SubjectList::excludeListed);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty()) {
            workspace_.selectSubject(listed_->index(rows.front().top(), 0).data().toString().toStdString());
        }
    });
    connect(&workspace_, &Workspace::subjectSelected, this, &SubjectList::showSelectedSubject);
    connect(&workspace_, &Workspace::opened, search_, &QLineEdit::clear);
    connect(&model_, &SubjectModel::modelReset, this, &SubjectList::fitColumns);
    connect(&explorer, &Explorer::qualityChanged, this, &SubjectList::showQuality);
    connect(&explorer, &Explorer::pickChanged, this, &SubjectList::showPick);
}

void SubjectList::showCohort(const CohortPtr& cohort) {
    const CohortPtr& grouped = workspace_.work().subset.grouped;
    model_.setCohort(grouped, *cohort);
    counts_->setText(countsText(*cohort, grouped->size()));
    showPick();
    showQuality();
}

void SubjectList::showQuality() {
    if (const auto& quality = explorer_.quality(model_.cohort()); !quality.empty()) {
        model_.setQuality(quality);
    }
}

void SubjectList::showPick() {
    std::vector<bool> rows;
    if (const Pick& pick = explorer_.pick(); !pick.empty() && model_.cohort()) {
        std::unordered_set<std::string_view> ids;
        for (const int subject : pick.members()) {
            ids.insert(explorer_.cohort().subjects[subject].id);
        }
        rows = convertAll(model_.cohort()->subjects, [&](const Subject& subject) { return ids.contains(subject.id); });
    }
    table_->selectionModel()->clear();
    listed_->showOnly(std::move(rows));
    showSelectedSubject();
}

void SubjectList::fitColumns() {
    const Cohort& cohort = *model_.cohort();
    for (int column = 0; column < model_.columnCount(); ++column) {
        const int attribute = column - SubjectModel::kFirstAttribute;
        const bool awaited = column == SubjectModel::kFlags || column == SubjectModel::kDistance;
        const bool repeated = attribute >= 0 && (cohort.columns[attribute] == cohort.labelColumn ||
                                                 cohort.columns[attribute] == cohort.siteColumn);
        table_->setColumnHidden(column, attribute < 0 ? !awaited && !model_.isFilled(column) : repeated);
        if (attribute < 0) {
            table_->resizeColumnToContents(column);
            table_->setColumnWidth(column, table_->columnWidth(column) + (column == SubjectModel::kId ? 14 : 2));
        }
    }
    table_->setColumnWidth(SubjectModel::kFlags, fontMetrics().horizontalAdvance("120 missing regions"));
}

void SubjectList::showSelectedSubject() {
    const int row = model_.cohort() ? subjectIndex(*model_.cohort(), workspace_.selectedSubject()) : -1;
    const QModelIndex index = listed_->mapFromSource(model_.index(row, 0));
    if (!index.isValid()) {
        table_->clearSelection();
    } else if (!table_->selectionModel()->isSelected(index)) {
        table_->setCurrentIndex(index);
    }
}

void SubjectList::excludeListed() {
    explorer_.editor().change([this](Choices& choices) {
        for (int row = 0; row < listed_->rowCount(); ++row) {
            const QModelIndex index = listed_->index(row, SubjectModel::kId);
            if (index.data(Qt::CheckStateRole) == Qt::Checked) {
                choices.selection.exclude.push_back(index.data().toString().toStdString());
            }
        }
    });
}

}  // namespace cohortex
