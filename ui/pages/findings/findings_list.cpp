#include "ui/pages/findings/findings_list.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/store/tables/findings_tables.h"
#include "ui/figures/fitted_name.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace cohortex {
namespace {

constexpr std::size_t kMostListedFindings = 200;
constexpr int kComponentsList = -1;

struct FindingsRows {
    Table table;
    std::vector<int> rows;
    std::vector<bool> surviving;
    Texts coordinates;
    QString count;
};

FindingsRows componentRows(const Findings& findings) {
    FindingsRows listed{componentsTable(findings)};
    listed.table.rows.resize(std::min(listed.table.rows.size(), kMostListedFindings));
    listed.rows = indicesBelow(static_cast<int>(listed.table.rows.size()));
    listed.surviving =
        convertAll(listed.rows, [&](int row) { return findings.components[row].extentP <= kSignificanceLevel; });
    const QString bar = qText(fmt::format("{} = {}", statisticTitle(findings.design), findings.request.threshold));
    listed.count = listed.rows.empty()
                       ? QObject::tr("No connection is beyond %1.").arg(bar)
                       : QObject::tr("Connections beyond %1 that hang together. Bold: survives by extent.").arg(bar);
    return listed;
}

FindingsRows resultRows(const Findings& findings, FindingLevel level, const FindingsFocus& focus,
                        const QString& search) {
    std::vector<int> matching = findings.ranked(level);
    std::erase_if(matching, [&](int index) {
        if (level == FindingLevel::Connections && !focus.covers(findings.measures, index)) {
            return true;
        }
        if (search.isEmpty()) {
            return false;
        }
        const auto [code, title] = findings.measures.label({level, index});
        return !matchesSearch(qText(title), search) && !matchesSearch(qText(code), search);
    });
    const auto survives = [&](int index) { return findings.survives({level, index}, focus.correction); };
    const auto survivors = std::ranges::stable_partition(matching, survives).begin() - matching.begin();
    FindingsRows listed{.rows = matching};
    listed.rows.resize(std::min(matching.size(), kMostListedFindings));
    if (focus.picked && focus.picked->level == level && std::ranges::count(matching, focus.picked->index) > 0 &&
        std::ranges::count(listed.rows, focus.picked->index) == 0) {
        listed.rows.push_back(focus.picked->index);
    }
    listed.table = findingsTable(findings, convertAll(listed.rows, [=](int index) { return FindingId{level, index}; }));
    listed.surviving = convertAll(listed.rows, survives);
    listed.coordinates =
        convertAll(listed.rows, [&](int index) { return findings.measures.coordinates({level, index}); });
    listed.count = QObject::tr("%1 of %2 survive correction%3.")
                       .arg(survivors)
                       .arg(matching.size())
                       .arg(survivors > 0 ? QObject::tr(", in bold") : QString());
    // For connections the tiles say it.
    if (survivors > 0 && level != FindingLevel::Connections && findings.measures.count(level) > 1) {
        listed.count += QObject::tr(" Choosing them inflates their effect sizes.");
    }
    if (matching.size() > kMostListedFindings) {
        listed.count += QObject::tr(" The first %1 are listed; search for others.").arg(kMostListedFindings);
    }
    if (findings.measures.count(level) == 0) {
        listed.count = isCouplingLevel(level) ? QObject::tr("Coupling needs two measures with the same regions.")
                                              : QObject::tr("Networks need the regions' MNI coordinates.");
    }
    return listed;
}

}  // namespace

FindingsList::FindingsList(FindingsSession& session)
    : session_(session), task_(session.workspace().jobs()), level_(choiceBox(tr("What is listed"), "findingsLevel")),
      search_(new QLineEdit), scope_(plainButton({}, "findingsScope")),
      table_(new TextTable(tr("Results"), "findingsTable", {0})),
      count_(plainLabel({}, TextStyle::Muted, "findingsCount")) {
    const auto add = [this](const QString& title, FindingLevel level) {
        level_->addItem(title, static_cast<int>(level));
    };
    add(tr("Connections"), FindingLevel::Connections);
    level_->addItem(tr("NBS subnetworks"), kComponentsList);
    add(tr("Mean connectivity"), FindingLevel::MeanConnectivity);
    add(tr("Pairs of networks"), FindingLevel::NetworkPairs);
    add(tr("Regions"), FindingLevel::Regions);
    add(tr("Coupling: whole brain"), FindingLevel::WholeCoupling);
    add(tr("Coupling: by region"), FindingLevel::RegionalCoupling);
    add(tr("Graph measures: whole brain"), FindingLevel::WholeGraph);
    add(tr("Graph measures: by region"), FindingLevel::RegionalGraph);
    add(tr("Whole brain, each density"), FindingLevel::WholeGraphByDensity);
    add(tr("By region, each density"), FindingLevel::RegionalGraphByDensity);
    level_->setMinimumContentsLength(20);
    search_->setObjectName("findingsSearch");
    search_->setAccessibleName(tr("Search the results"));
    search_->setPlaceholderText(tr("Search, such as: left thalamus"));
    search_->setClearButtonEnabled(true);
    scope_->setAccessibleName(tr("Show all connections"));
    scope_->hide();

    auto* row = new QHBoxLayout;
    row->addWidget(level_);
    row->addWidget(search_, 1);
    row->addWidget(scope_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(row);
    column->addWidget(table_, 1);
    column->addWidget(count_);

    connect(level_, &QComboBox::activated, this, &FindingsList::chooseLevel);
    connect(search_, &QLineEdit::textChanged, this, &FindingsList::refresh);
    connect(scope_, &QPushButton::clicked, &session, &FindingsSession::clearScope);
    connect(table_, &QTableWidget::currentCellChanged, this, &FindingsList::pickRow);
    connect(&session, &FindingsSession::findingsChanged, this, &FindingsList::refresh);
    connect(&session, &FindingsSession::focusChanged, this, &FindingsList::followFocus);
}

std::optional<FindingLevel> FindingsList::level() const {
    const int number = level_->currentData().toInt();
    return number == kComponentsList ? std::nullopt : std::optional(static_cast<FindingLevel>(number));
}

void FindingsList::chooseLevel() {
    rows_.clear();
    session_.setGraphsWanted(level() && isGraphLevel(*level()));
    refresh();
}

void FindingsList::followFocus() {
    const FindingsFocus& focus = session_.focus();
    // A result that was clicked in a picture brings up the list of its level. The list of connections stays when a
    // region or a pair of networks is clicked, since that narrows it.
    if (focus.picked && focus.picked != listed_.picked && focus.picked->level != level() &&
        (level() != FindingLevel::Connections || focus.picked != focus.scope)) {
        level_->setCurrentIndex(level_->findData(static_cast<int>(focus.picked->level)));
        chooseLevel();
    } else if (focus.correction != listed_.correction ||
               (level() == FindingLevel::Connections &&
                (focus.scope != listed_.scope ||
                 (focus.picked && std::ranges::count(rows_, focus.picked->index) == 0)))) {
        refresh();
    }
    showPicked();
}

void FindingsList::refresh() {
    const FindingsPtr& findings = session_.findings();
    if (!findings || (level() && !findings->families.contains(*level()))) {
        task_.cancel();
        rows_.clear();
        table_->setRows({});
        count_->setText(findings ? tr("The graph measures are computed once for each cohort, and then kept.")
                                 : QString());
        return;
    }
    task_.start(
        [findings, level = level(), focus = session_.focus(), search = search_->text()](const Job&) {
            return level ? resultRows(*findings, *level, focus, search) : componentRows(*findings);
        },
        [this](const FindingsRows& listed) {
            rows_ = listed.rows;
            table_->setTable(listed.table, Uncertainty::Interval);
            QFont bold = table_->font();
            bold.setBold(true);
            const int pColumn = level() ? table_->columnCount() - 1 : 3;
            for (int row = 0; row < rows_.size() && listed.surviving[row]; ++row) {
                table_->item(row, pColumn)->setFont(bold);
            }
            for (int row = 0; const std::string& place : listed.coordinates) {
                QTableWidgetItem& name = *table_->item(row++, 0);
                name.setToolTip(plainToolTip((name.text() + '\n' + qText(place)).trimmed()));
            }
            count_->setText(listed.count);
            showPicked();
        });
}

void FindingsList::pickRow(int row) {
    if (row < 0 || row >= rows_.size() || !session_.findings()) {
        return;
    }
    if (level()) {
        session_.pick({*level(), rows_[row]});
    } else if (row < session_.findings()->components.size()) {
        session_.pickComponent(row);
    }
}

void FindingsList::showPicked() {
    const FindingsFocus& focus = listed_ = session_.focus();
    const int picked = !level()                                         ? focus.component
                       : focus.picked && focus.picked->level == level() ? focus.picked->index
                                                                        : -1;
    const auto found = std::ranges::find(rows_, picked);
    if (const int row = found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
        row != table_->currentRow()) {
        table_->followRow(row);
    }
    scope_->setVisible(focus.scope && session_.findings());
    if (!scope_->isHidden()) {
        const QString name = qText(session_.findings()->measures.title(*focus.scope));
        scope_->setText(fittedName(fontMetrics(), name, 12 * fontMetrics().height()).replace('&', "&&") + "  ×");
        scope_->setToolTip(plainToolTip(tr("Only the connections of %1 are shown. Click to show all.").arg(name)));
    }
}

}  // namespace cohortex
