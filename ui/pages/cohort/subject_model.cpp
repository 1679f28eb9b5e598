#include "ui/pages/cohort/subject_model.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <cmath>
#include <fmt/ranges.h>
#include <unordered_set>

namespace cohortex {
namespace {

QVariant knownNumber(double number) {
    return std::isnan(number) ? QVariant() : QVariant(number);
}

}  // namespace

SubjectModel::SubjectModel(CohortEditor& editor) : editor_(editor) {}

void SubjectModel::setCohort(CohortPtr grouped, const Cohort& analysed) {
    const bool sameRows =
        cohort_ && cohort_->columns == grouped->columns &&
        std::ranges::equal(cohort_->subjects, grouped->subjects, [](const auto& one, const auto& other) {
            return one.observation.scan == other.observation.scan;
        });
    if (!sameRows) {
        beginResetModel();
        quality_.clear();
    }
    cohort_ = std::move(grouped);
    const std::vector<std::string>& exclude = editor_.workspace().work().subset.selection.exclude;
    const std::unordered_set<std::string_view> unticked(exclude.begin(), exclude.end());
    std::unordered_set<std::string_view> included;
    for (const Subject& subject : analysed.subjects) {
        included.insert(subject.id);
    }
    standings_.clear();
    for (const Subject& subject : cohort_->subjects) {
        standings_.push_back(included.contains(subject.id)   ? Standing::Analysed
                             : unticked.contains(subject.id) ? Standing::Unticked
                                                             : Standing::Filtered);
    }
    if (sameRows) {
        announceChange();
    } else {
        endResetModel();
    }
}

void SubjectModel::setQuality(std::vector<SubjectQuality> quality) {
    quality_ = std::move(quality);
    announceChange();
}

void SubjectModel::announceChange() {
    emit headerDataChanged(Qt::Horizontal, kGroup, kGroup);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

bool SubjectModel::isFilled(int column) const {
    for (int row = 0; row < rowCount(); ++row) {
        if (const QVariant cell = value(row, column); cell.isValid() && cell != QString()) {
            return true;
        }
    }
    return false;
}

int SubjectModel::rowCount(const QModelIndex& parent) const {
    return cohort_ && !parent.isValid() ? cohort_->size() : 0;
}

int SubjectModel::columnCount(const QModelIndex& parent) const {
    return cohort_ && !parent.isValid() ? kFirstAttribute + static_cast<int>(cohort_->columns.size()) : 0;
}

QVariant SubjectModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole && section == kDistance) {
        return tr("How far this subject's connections lie from the cohort's mean. A large value may mean a poor scan.");
    }
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !cohort_) {
        return {};
    }
    const QStringList titles{tr("Subject"),
                             TargetKind::of(*cohort_).heading,
                             tr("Site"),
                             tr("Age"),
                             tr("Sex"),
                             tr("Motion"),
                             tr("Quality flags"),
                             tr("Time points"),
                             tr("Distance from the mean")};
    return section < kFirstAttribute ? titles[section] : qText(cohort_->columns[section - kFirstAttribute]);
}

QVariant SubjectModel::value(int row, int column) const {
    const Subject& subject = cohort_->subjects[row];
    const Covariates& covariates = subject.observation.covariates;
    switch (column) {
    case kId:
        return qText(subject.id);
    case kGroup:
        return qText(cohort_->hasContinuousTarget()
                         ? subject.attributes[*findColumn(cohort_->columns, cohort_->labelColumn)]
                         : cohort_->groups[subject.group]);
    case kSite:
        return qText(plainValue(subject.site()));
    case kAge:
        return knownNumber(covariates.number(cohortex::kAge));
    case kSex:
        return qText(shortSexTitle(*cohort_, covariates.className(cohortex::kSex)));
    case kMotion:
        return knownNumber(covariates.number(cohortex::kMotion));
    case kFlags:
        return hasQuality() ? qText(fmt::format("{}", fmt::join(quality_[row].flags, ", "))) : QString();
    case kTimePoints:
        return subject.observation.scan->timePoints > 0 ? QVariant(subject.observation.scan->timePoints) : QVariant();
    case kDistance:
        return hasQuality() ? QVariant(quality_[row].distance) : QVariant();
    default:
        return qText(plainValue(subject.attributes[column - kFirstAttribute]));
    }
}

QVariant SubjectModel::data(const QModelIndex& index, int role) const {
    const int column = index.column();
    const Standing standing = standings_[index.row()];
    switch (role) {
    case Qt::DisplayRole: {
        const QVariant cell = value(index.row(), column);
        return cell.typeId() == QMetaType::Double ? QString::number(cell.toDouble(), 'g', 3) : cell.toString();
    }
    case kSortRole: {
        const QVariant cell = value(index.row(), column);
        const auto number = parseNumber(cell.typeId() == QMetaType::QString ? cell.toString().toStdString() : "");
        return number ? QVariant(*number) : cell == QString() ? QVariant() : cell;
    }
    case Qt::CheckStateRole:
        return column == kId ? QVariant(standing == Standing::Analysed ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::ForegroundRole:
        return standing != Standing::Analysed ? blended(Theme::colours().muted, Theme::colours().surface, 0.65)
               : column == kFlags             ? Theme::colours().warning
                                              : Theme::colours().text;
    case Qt::ToolTipRole:
        return plainToolTip(column == kFlags ? index.data().toString() : QString());
    default:
        return {};
    }
}

Qt::ItemFlags SubjectModel::flags(const QModelIndex& index) const {
    const bool tickable = index.column() == kId && standings_[index.row()] != Standing::Filtered;
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, tickable);
}

bool SubjectModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole) {
        return false;
    }
    const std::string& id = cohort_->subjects[index.row()].id;
    editor_.change([&](Choices& choices) {
        std::erase(choices.selection.exclude, id);
        if (value != Qt::Checked) {
            choices.selection.exclude.push_back(id);
        }
    });
    return true;
}

}  // namespace cohortex
