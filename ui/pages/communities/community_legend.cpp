#include "ui/pages/communities/community_legend.h"

#include "engine/cohort/region_titles.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/name_delegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStyle>
#include <algorithm>

namespace cohortex {
namespace {

/// A region's name is abbreviated to fit. A community's is not, and takes two lines if it is long.
class LegendDelegate : public NameDelegate {
public:
    using NameDelegate::NameDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.parent().isValid()) {
            NameDelegate::paint(painter, option, index);
            return;
        }
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        cell.features |= QStyleOptionViewItem::WrapText;
        cell.widget->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
    }
};

}  // namespace

CommunityLegend::CommunityLegend() {
    setObjectName("communityLegend");
    setAccessibleName(tr("Communities and their regions"));
    setHeaderLabels({QString(), "A", "B"});
    headerItem()->setToolTip(1, tr("Its regions in view A"));
    headerItem()->setToolTip(2, tr("Its regions in view B"));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);

    setExpandsOnDoubleClick(false);
    setIndentation(14);
    setItemDelegateForColumn(0, new LegendDelegate(this));
    connect(this, &QTreeWidget::itemClicked, this, &CommunityLegend::choose);
}

void CommunityLegend::setBrains(const BrainPair& pair) {
    const std::vector<SceneLegendEntry> entries = communityLegend(pair.names);
    const Partition& first = pair.brains[0].partition;
    const Partition& second = pair.brains[1].partition;
    if (topLevelItemCount() != std::ssize(entries)) {
        clear();
        isolated_ = -1;
    }
    for (int community = 0; community < std::ssize(entries); ++community) {
        const Atlas& atlas = *pair.cohort->atlas;
        QTreeWidgetItem* parent = community < topLevelItemCount() ? topLevelItem(community) : new QTreeWidgetItem(this);
        parent->setText(0, entries[community].text);
        parent->setToolTip(0, plainToolTip(entries[community].text));
        parent->setSizeHint(0, {0, 2 * fontMetrics().height() + 6});
        parent->setData(0, Qt::DecorationRole, entries[community].colour);
        qDeleteAll(parent->takeChildren());
        parent->setText(1, QString::number(std::ranges::count(first, community)));
        parent->setText(2, QString::number(std::ranges::count(second, community)));
        const auto mark = [community](int own) { return own == community ? QString("●") : QString(); };
        QList<QTreeWidgetItem*> children;
        for (int region = 0; region < atlas.size(); ++region) {
            if (first[region] == community || second[region] == community) {
                const QString name = qText(regionTitle(atlas.regions[region]));
                children.append(new QTreeWidgetItem({name, mark(first[region]), mark(second[region])}));
                children.last()->setData(0, Qt::UserRole, region);
                children.last()->setToolTip(0, plainToolTip(name));
            }
        }
        parent->addChildren(children);
    }
    markIsolated();
}

void CommunityLegend::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) && currentItem() != nullptr) {
        choose(currentItem());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

void CommunityLegend::choose(QTreeWidgetItem* item) {
    if (item->parent() != nullptr) {
        emit regionClicked(item->data(0, Qt::UserRole).toInt());
        return;
    }
    const int community = indexOfTopLevelItem(item);
    isolated_ = community == isolated_ ? -1 : community;
    markIsolated();
    emit isolationChanged();
}

void CommunityLegend::markIsolated() {
    headerItem()->setText(0, isolated_ < 0 ? tr("Click one to isolate it") : tr("Click it again to show all"));
    clearSelection();
    if (isolated_ >= 0) {
        topLevelItem(isolated_)->setSelected(true);
    }
}

}  // namespace cohortex
