#include "ui/pages/communities/brain_gallery.h"

#include "engine/cohort/groups.h"
#include "engine/core/parallel.h"
#include "ui/figures/brain/community_scenes.h"
#include "ui/figures/brain/scene_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QListWidget>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cohortex {
namespace {

constexpr QSize kThumbnailSize(200, 144);

/// Numbers come first and by their value, and empty cells last.
std::tuple<bool, bool, double, QString> sortKeyOfCell(const QString& cell) {
    bool isNumber = false;
    const double number = cell.toDouble(&isNumber);
    isNumber = isNumber && !std::isnan(number);
    return {cell.isEmpty(), !isNumber, isNumber ? number : 0, cell};
}

}  // namespace

BrainGallery::BrainGallery(CommunityFinder& finder)
    : finder_(finder), order_(new SearchBox(tr("Sort by"), "galleryOrder")), reversed_(new QCheckBox(tr("Reversed"))),
      list_(new QListWidget), drawing_(*this, finder.workspace().jobs(), {}, WatchedTaskBase::RunningWork::Finish) {
    reversed_->setObjectName("galleryReversed");
    order_->setMinimumContentsLength(22);
    list_->setObjectName("gallery");
    list_->setAccessibleName(tr("Everybody's communities"));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setIconSize(kThumbnailSize);
    list_->setSpacing(4);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->viewport()->installEventFilter(this);
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Sort by")));
    row->addWidget(order_);
    row->addWidget(reversed_);
    row->addSpacing(12);
    row->addWidget(
        plainLabel(tr("Typical: the share of regions that have their group's usual community."), TextStyle::Muted), 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(withSearch(list_), 1);

    Workspace& workspace = finder.workspace();
    connect(order_, &QComboBox::activated, this, &BrainGallery::listPeople);
    connect(reversed_, &QCheckBox::toggled, this, &BrainGallery::listPeople);
    connect(&workspace, &Workspace::cohortChanged, this, &BrainGallery::listColumns);
    connect(&finder, &CommunityFinder::foundChanged, this, &BrainGallery::followFound);
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        communities_.reset();
        followFound();
    });
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(list_, chosen, this, [this](const QListWidgetItem* item) {
            const int subject = item->data(Qt::UserRole).toInt();
            const Cohort& cohort = *communities_->cohort;
            finder_.changeView([&](CommunityView& view) {
                view.chooseBrains(cohort, {{{false, subject}, view.brainsIn(cohort)[1]}});
            });
            finder_.workspace().selectSubject(cohort.subjects[subject].id);
            emit personChosen();
        });
    }
}

bool BrainGallery::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        drawThumbnails();
    }
    return false;
}

void BrainGallery::showEvent(QShowEvent* /*event*/) {
    if (list_->count() == 0) {
        listPeople();
    }
}

void BrainGallery::listColumns() {
    order_->clear();
    order_->addItems({tr("How typical"), tr("Group")});
    if (const CohortPtr& cohort = finder_.workspace().cohort()) {
        for (const std::string& column : cohort->columns) {
            order_->addItem(qText(column));
        }
    }
}

void BrainGallery::followFound() {
    if (std::exchange(communities_, finder_.found().communities) != communities_) {
        drawing_.clear();
        thumbnails_.clear();
        listPeople();
    }
}

void BrainGallery::listPeople() {
    list_->clear();
    if (!communities_ || !isVisible()) {
        return;
    }
    const Cohort& cohort = *communities_->cohort;
    const int column = order_->currentIndex() - 2;
    const auto groupOf = [&](int subject) {
        return qText(groupHeading(cohort.groups[cohort.subjects[subject].group]));
    };
    const auto cellOf = [&](int subject) {
        return column >= 0    ? qText(cohort.subjects[subject].attributes[column])
               : column == -1 ? groupOf(subject)
                              : QString();
    };
    std::vector<int> order = indicesBelow(cohort.size());
    const auto keys = convertAll(order, [&](int subject) {
        return std::pair(sortKeyOfCell(cellOf(subject)), -communities_->typicality(subject));
    });
    std::ranges::stable_sort(order, {}, [&](int subject) -> const auto& { return keys[subject]; });
    if (reversed_->isChecked()) {
        std::ranges::reverse(order);
    }
    QPixmap blank(kThumbnailSize);
    blank.fill(Qt::transparent);
    const QIcon undrawn(blank);
    const QSize itemSize = kThumbnailSize + QSize(6, 3 * fontMetrics().height());
    for (const int subject : order) {
        const QString detail = column >= 0 ? QString("%1 %2").arg(order_->currentText(), cellOf(subject))
                                           : tr("%1% typical").arg(qRound(100 * communities_->typicality(subject)));
        const QString text = QString("%1\n%2, %3").arg(qText(cohort.subjects[subject].id), groupOf(subject), detail);
        auto* item = new QListWidgetItem(thumbnails_.contains(subject) ? thumbnails_[subject] : undrawn, text, list_);
        item->setData(Qt::UserRole, subject);
        item->setSizeHint(itemSize);
    }
}

void BrainGallery::drawThumbnails() {
    std::vector<int> wanted;
    for (int row = 0; row < list_->count(); ++row) {
        const int subject = list_->item(row)->data(Qt::UserRole).toInt();
        if (!thumbnails_.contains(subject) &&
            list_->visualItemRect(list_->item(row)).intersects(list_->viewport()->rect())) {
            wanted.push_back(subject);
        }
    }
    if (wanted.empty()) {
        return;
    }
    const auto draw = [wanted, communities = communities_, layout = finder_.found().layout, scale = devicePixelRatioF(),
                       paper = Theme::colours().surface](const Job& job) {
        std::vector<QImage> images(wanted.size());
        parallelFor(std::ssize(wanted), [&](int index) {
            job.throwIfCancelled();
            const Scene scene = communityScene(brainOf(*communities, {false, wanted[index]}), communities->names,
                                               layout, possiblePicture(CommunityPicture::Cortex, *layout));
            images[index] = sceneThumbnail(scene, kThumbnailSize, scale, paper);
        });
        return images;
    };
    drawing_.ask(wanted, draw, [this, wanted](const std::vector<QImage>& images) {
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            thumbnails_[wanted[index]] = QPixmap::fromImage(images[index]);
        }
        for (int row = 0; row < list_->count(); ++row) {
            if (const int subject = list_->item(row)->data(Qt::UserRole).toInt(); contains(wanted, subject)) {
                list_->item(row)->setIcon(thumbnails_[subject]);
            }
        }
    });
}

}  // namespace cohortex
