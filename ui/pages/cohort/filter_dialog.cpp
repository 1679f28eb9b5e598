#include "ui/pages/cohort/filter_dialog.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"
#include "ui/widgets/compact_spin_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/search_box.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QListWidget>
#include <QPushButton>
#include <cmath>
#include <fmt/ranges.h>
#include <map>

namespace cohortex {
namespace {

/// A numeric column with more values than this is a measurement, and not a code.
constexpr int kMostCodes = 12;

QDoubleSpinBox* boundBox(const QString& name) {
    auto* box = new CompactSpinBox;
    box->setObjectName(name);
    box->setRange(-1e12, 1e12);
    return box;
}

}  // namespace

FilterDialog::FilterDialog(CohortPtr cohort, QWidget* parent)
    : QDialog(parent), cohort_(std::move(cohort)), column_(new SearchBox(tr("Column"), "filterColumn")),
      values_(new QListWidget), range_(new QWidget), from_(boundBox("filterFrom")), to_(boundBox("filterTo")),
      apply_(primaryButton(tr("Keep these subjects"), "applyFilter")) {
    setWindowTitle(tr("Add a filter"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(420, 420);
    values_->setObjectName("filterValues");
    values_->setAccessibleName(tr("Values to keep"));
    values_->setUniformItemSizes(true);
    values_->setSpacing(2);
    auto* bounds = new QFormLayout(range_);
    bounds->setContentsMargins(0, 0, 0, 0);
    bounds->addRow(tr("At least"), from_);
    bounds->addRow(tr("At most"), to_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(apply_, QDialogButtonBox::AcceptRole);
    auto* heading = new QFormLayout;
    heading->addRow(tr("Keep subjects by"), column_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(heading);
    valueList_ = withSearch(values_);
    column->addWidget(valueList_, 1);
    column->addWidget(range_, 1);
    column->addWidget(buttons);

    for (const std::string& name : cohort_->columns) {
        column_->addItem(qText(name));
    }
    column_->setCurrentIndex(findColumn(cohort_->columns, cohort_->siteColumn).value_or(0));
    showColumn();
    connect(column_, &QComboBox::currentIndexChanged, this, &FilterDialog::showColumn);
    connect(values_, &QListWidget::itemChanged, this, [this] { apply_->setEnabled(condition().has_value()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FilterDialog::showColumn() {
    std::map<std::string, int, decltype(&naturalLess)> counts(naturalLess);
    for (const Subject& subject : cohort_->subjects) {
        ++counts[subject.attributes[column_->currentIndex()]];
    }
    counts.erase("");
    std::vector<double> numbers;
    for (const auto& [value, count] : counts) {
        if (const auto number = parseNumber(value)) {
            numbers.push_back(*number);
        }
    }
    const bool measured = numbers.size() == counts.size() && counts.size() > kMostCodes;
    values_->clear();
    if (measured) {
        from_->setValue(std::floor(std::ranges::min(numbers)));
        to_->setValue(std::ceil(std::ranges::max(numbers)));
    } else {
        for (const auto& [value, count] : counts) {
            const bool sex = cohort_->columns[column_->currentIndex()] == cohort_->recipe.source.sexColumn;
            auto* item = new QListWidgetItem(
                qText(fmt::format("{}  ({})", sex ? shortSexTitle(*cohort_, value) : plainValue(value), count)));
            item->setData(Qt::UserRole, qText(plainValue(value)));
            item->setCheckState(Qt::Unchecked);
            values_->addItem(item);
        }
    }
    valueList_->setHidden(measured);
    range_->setHidden(!measured);
    apply_->setEnabled(measured);
}

std::optional<Condition> FilterDialog::condition() const {
    const std::string& column = cohort_->columns[column_->currentIndex()];
    if (valueList_->isHidden()) {
        return Condition{column, fmt::format("{}:{}", from_->value(), to_->value())};
    }
    std::vector<std::string> values;
    for (int row = 0; row < values_->count(); ++row) {
        if (values_->item(row)->checkState() == Qt::Checked) {
            values.push_back(values_->item(row)->data(Qt::UserRole).toString().toStdString());
        }
    }
    return values.empty() ? std::nullopt : std::optional(Condition{column, fmt::to_string(fmt::join(values, ","))});
}

}  // namespace cohortex
