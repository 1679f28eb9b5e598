#include "ui/widgets/range_slider.h"

#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

namespace cohortex {
namespace {

constexpr int kHandleRadius = 7;
constexpr int kTrackMargin = kHandleRadius + 2;

}  // namespace

RangeSlider::RangeSlider(const QString& label, const QString& name) {
    setObjectName(name);
    setAccessibleName(label);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&Theme::instance(), &Theme::changed, this, qOverload<>(&QWidget::update));
}

void RangeSlider::setRange(int count, int first, int last) {
    count_ = std::max(count, 2);
    first_ = std::clamp(std::min(first, last), 0, count_ - 1);
    last_ = std::clamp(std::max(first, last), 0, count_ - 1);
    update();
}

QPoint RangeSlider::pixelAt(int position) const {
    return {kTrackMargin + position * (width() - 2 * kTrackMargin) / (count_ - 1), height() / 2};
}

QSize RangeSlider::sizeHint() const {
    return {120, 2 * kTrackMargin + 4};
}

void RangeSlider::paintEvent(QPaintEvent* /*event*/) {
    const Colours& colours = Theme::colours();
    const QColor accent = isEnabled() ? colours.accent : colours.border;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours.border, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(pixelAt(0), pixelAt(count_ - 1));
    painter.setPen(QPen(accent, 4));
    painter.drawLine(pixelAt(first_), pixelAt(last_));
    painter.setPen(QPen(accent, 2));
    painter.setBrush(hasFocus() ? accent : colours.surface);
    for (const int position : {first_, last_}) {
        painter.drawEllipse(pixelAt(position), kHandleRadius, kHandleRadius);
    }
}

void RangeSlider::mousePressEvent(QMouseEvent* event) {
    anchor_ = positionAt(*event) < (first_ + last_) / 2.0 ? last_ : first_;
    mouseMoveEvent(event);
}

void RangeSlider::mouseMoveEvent(QMouseEvent* event) {
    edit(anchor_, qRound(positionAt(*event)));
}

void RangeSlider::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) {
        QWidget::keyPressEvent(event);
        return;
    }
    const int step = event->key() == Qt::Key_Left ? -1 : 1;
    const bool lower = event->modifiers().testFlag(Qt::ShiftModifier);
    edit(first_ + (lower ? step : 0), last_ + (lower ? 0 : step));
}

double RangeSlider::positionAt(const QMouseEvent& event) const {
    return (event.position().x() - kTrackMargin) * (count_ - 1) / std::max(1, width() - 2 * kTrackMargin);
}

void RangeSlider::edit(int one, int other) {
    const std::pair before(first_, last_);
    setRange(count_, one, other);
    if (before != std::pair(first_, last_)) {
        emit edited(first_, last_);
    }
}

}  // namespace cohortex
