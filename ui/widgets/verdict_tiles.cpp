#include "ui/widgets/verdict_tiles.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QResizeEvent>

namespace cohortex {
namespace {

QWidget* verdictTile(const VerdictPoint& point, const QString& name) {
    auto* tile = new QFrame;
    tile->setObjectName(name + "Tile");
    tile->setAccessibleName(qText(point.question));
    tile->setProperty("kind", point.answer == Answer::Yes ? "good" : point.answer == Answer::No ? "warning" : "card");
    tile->setToolTip(plainToolTip(qText(point.meaning)));
    auto* column = new QVBoxLayout(tile);
    column->setContentsMargins(12, 8, 10, 8);
    column->setSpacing(2);
    column->addWidget(plainLabel(qText(point.question)));
    column->addWidget(plainLabel(qText(point.answerText), TextStyle::Title, name + "Answer"));
    column->addWidget(plainLabel(qText(point.figure), TextStyle::Body, name + "Figure"));
    column->addStretch();
    return tile;
}

}  // namespace

VerdictTiles::VerdictTiles(QString prefix) : prefix_(std::move(prefix)) {
    (new QHBoxLayout(this))->setContentsMargins({});
}

void VerdictTiles::setPoints(const std::vector<VerdictPoint>& points) {
    // The page below must not jump up and down as one answer follows another.
    setMinimumHeight(isVisible() ? height() : 0);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const VerdictPoint& point : points) {
        static_cast<QBoxLayout*>(layout())->addWidget(verdictTile(point, prefix_ + qText(point.key)), 1);
    }
}

void VerdictTiles::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) {
        setMinimumHeight(0);
    }
}

}  // namespace cohortex
