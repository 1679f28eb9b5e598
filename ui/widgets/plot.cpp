#include "ui/widgets/plot.h"

#include "ui/figures/figure_drawing.h"
#include "ui/figures/figure_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QToolTip>
#include <qcustomplot.h>

namespace cohortex {
namespace {

constexpr double kPickRadiusPixels = 14;
constexpr double kPrintScale = 600.0 / 96;

}  // namespace

Plot::Plot(const QString& name, QWidget* parent)
    : QWidget(parent), canvas_(new QCustomPlot(this)), placeholder_(plainLabel({}, TextStyle::Muted)),
      menuButton_(figureMenuButton(*this, [this] { return figure_; })) {
    setObjectName(name);
    setMinimumSize(220, 170);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    placeholder_->setParent(this);
    placeholder_->setAlignment(Qt::AlignCenter);
    placeholder_->setMargin(20);
    canvas_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    canvas_->setLocale(QLocale::c());
    canvas_->installEventFilter(this);
    menuButton_->menu()->addAction(tr("Reset zoom"), this, &Plot::resetZoom)->setObjectName("resetZoom");
    menuButton_->setToolTip(tr("Export this figure. Scroll to zoom, drag to move, and double-click to see it all."));
    showOnRightClick(*canvas_, *menuButton_->menu());
    connect(&Theme::instance(), &Theme::changed, this, &Plot::redraw);
}

QToolButton* figureMenuButton(QWidget& owner, const std::function<Figure()>& figure) {
    auto* menu = new QMenu(&owner);
    const auto add = [&](const QString& text, const char* name, const std::function<void(const Figure&, QSize)>& slot) {
        const auto withFigure = [figure, slot] {
            Figure shown = figure();
            if (shown.title.isEmpty()) {
                shown.title = shown.exportTitle;
            }
            slot(shown, shown.square ? QSize(560, 560) : QSize(680, 440));
        };
        menu->addAction(text, &owner, withFigure)->setObjectName(name);
    };
    add(QObject::tr("Export as PNG picture…"), "exportPng", [&owner](const Figure& shown, QSize size) {
        saveAs(owner, owner.objectName(), "png",
               [image = figureImage(shown, size, kPrintScale)] { return pngBytes(image); });
    });
    add(QObject::tr("Export as PDF drawing…"), "exportPdf", [&owner](const Figure& shown, QSize size) {
        saveAs(owner, owner.objectName(), "pdf", [pdf = figurePdf(shown, size)] { return pdf.toStdString(); });
    });
    add(QObject::tr("Export the numbers as CSV…"), "exportCsv", [&owner](const Figure& shown, QSize) {
        saveAs(owner, owner.objectName(), "csv", [shown] { return figureCsv(shown); });
    });
    add(QObject::tr("Copy picture"), "copyPicture",
        [](const Figure& shown, QSize size) { QGuiApplication::clipboard()->setImage(figureImage(shown, size, 2)); });

    auto* button = new QToolButton(&owner);
    button->setText(QStringLiteral("•••"));
    button->setProperty("kind", "quiet");
    button->setAccessibleName(QObject::tr("Export this figure"));
    button->setToolTip(button->accessibleName());
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    return button;
}

void Plot::setFigure(Figure figure) {
    zoomed_ &= figure.title == figure_.title && figure.x.label == figure_.x.label && figure.y.label == figure_.y.label;
    figure_ = std::move(figure);
    setAccessibleName(figure_.title);
    setAccessibleDescription(figure_.caption);
    redraw();
}

void Plot::setPlaceholder(const QString& text) {
    placeholder_->setText(text);
}

void Plot::redraw() {
    for (QAction* action : menuButton_->menu()->actions()) {
        action->setEnabled(!figure_.empty());
    }
    if (!isVisible()) {
        return;
    }
    canvas_->setGeometry(rect());
    canvas_->setViewport(rect());
    placeholder_->setGeometry(rect());
    menuButton_->setGeometry(width() - 32, 0, 32, 22);
    canvas_->setVisible(!figure_.empty());
    menuButton_->setVisible(!figure_.empty());
    placeholder_->setVisible(figure_.empty());
    if (figure_.empty()) {
        return;
    }
    const QCPRange x = canvas_->xAxis->range();
    const QCPRange y = canvas_->yAxis->range();
    drawFigure(*canvas_, figure_, Theme::colours());
    if (zoomed_) {
        canvas_->xAxis->setRange(x);
        canvas_->yAxis->setRange(y);
    }
    for (const auto phase :
         {QCPLayoutElement::upPreparation, QCPLayoutElement::upMargins, QCPLayoutElement::upLayout}) {
        canvas_->plotLayout()->update(phase);
    }
    canvas_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::resetZoom() {
    zoomed_ = false;
    redraw();
}

bool Plot::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize) {
        redraw();
    }
    return QWidget::event(event);
}

bool Plot::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::Wheel:
        zoomed_ = true;
        break;
    case QEvent::MouseButtonDblClick:
        resetZoom();
        return true;
    case QEvent::MouseButtonPress:
        pressed_ = static_cast<QMouseEvent*>(event)->pos();
        break;
    case QEvent::MouseButtonRelease:
        if (const auto* mouse = static_cast<QMouseEvent*>(event); mouse->button() == Qt::LeftButton) {
            if ((mouse->pos() - pressed_).manhattanLength() > 3) {
                zoomed_ = true;
            } else {
                // A listener may redraw, which must not happen while the canvas still handles the click.
                QMetaObject::invokeMethod(this, [this, pixel = mouse->pos()] { clickAt(pixel); }, Qt::QueuedConnection);
            }
        }
        break;
    case QEvent::MouseMove:
        if (const auto* mouse = static_cast<QMouseEvent*>(event); mouse->buttons() == Qt::NoButton) {
            QToolTip::showText(mouse->globalPosition().toPoint(), plainToolTip(describe(mouse->pos())), canvas_);
        }
        break;
    default:
        break;
    }
    return QWidget::eventFilter(watched, event);
}

void Plot::clickAt(const QPoint& pixel) {
    if (const auto cell = cellAt(pixel)) {
        emit cellClicked(cell->y(), cell->x());
    } else if (const auto hit = pointAt(pixel)) {
        emit pointClicked(hit->series, hit->index);
    }
}

QPoint Plot::pixelAt(double x, double y) const {
    return {qRound(canvas_->xAxis->coordToPixel(x)), qRound(canvas_->yAxis->coordToPixel(y))};
}

std::optional<Plot::Hit> Plot::pointAt(const QPoint& pixel) const {
    std::optional<Hit> nearest;
    double least = kPickRadiusPixels;
    for (int index = 0; index < std::ssize(figure_.series); ++index) {
        const Series& series = figure_.series[index];
        const bool filled = series.mark == Mark::Bars || series.mark == Mark::Histogram;
        if (series.ringed || (series.mark == Mark::Line && !figure_.hoverLines)) {
            continue;
        }
        for (int point = 0; point < std::ssize(series.x); ++point) {
            const double across = canvas_->xAxis->coordToPixel(figure_.drawnX(index, point)) - pixel.x();
            const double below = pixel.y() - canvas_->yAxis->coordToPixel(series.y[point]);
            // Anywhere on a bar counts as near it.
            const double distance = filled && below > 0 ? std::abs(across) / 4 : std::hypot(across, below);
            if (distance < least) {
                least = distance;
                nearest = {index, point};
            }
        }
    }
    return canvas_->axisRect()->rect().adjusted(-4, -4, 4, 4).contains(pixel) ? nearest : std::nullopt;
}

std::optional<QPoint> Plot::cellAt(const QPoint& pixel) const {
    if (!figure_.heatMap || !canvas_->axisRect()->rect().contains(pixel)) {
        return {};
    }
    const QPoint cell(qRound(canvas_->xAxis->pixelToCoord(pixel.x())), qRound(canvas_->yAxis->pixelToCoord(pixel.y())));
    const Matrix& values = figure_.heatMap->values;
    return QRect(0, 0, values.cols(), values.rows()).contains(cell) ? std::optional(cell) : std::nullopt;
}

QString Plot::describe(const QPoint& pixel) const {
    const auto line = [](const FigureAxis& axis, double value) { return axis.label + ": " + axis.describe(value); };
    QStringList lines;
    if (const auto cell = cellAt(pixel)) {
        const HeatMap& map = *figure_.heatMap;
        const float value = map.values(cell->y(), cell->x());
        lines = {line(figure_.y, cell->y()), line(figure_.x, cell->x())};
        if (!std::isnan(value)) {
            lines.append(line({.label = map.label, .categories = map.classes}, value));
        }
    } else if (const auto hit = pointAt(pixel)) {
        const Series& series = figure_.series[hit->series];
        const int point = hit->index;
        lines = {series.labels.value(point), series.name, line(figure_.x, series.x[point]),
                 line(figure_.y, series.y[point])};
        if (!series.low.empty()) {
            lines.last() += tr(" (%1 to %2)").arg(numberText(series.low[point], 3), numberText(series.high[point], 3));
        }
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

}  // namespace cohortex
