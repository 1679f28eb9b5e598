#include "ui/figures/brain/scene_labels.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kLabelMargin = 6;

/// An axis that is shorter than this on the picture, relative to its true length, points at the viewer.
constexpr double kEndOnLength = 0.3;

QRectF movedInside(QRectF box, const QSizeF& picture) {
    box.moveLeft(std::max(kLabelMargin, std::min(box.left(), picture.width() - kLabelMargin - box.width())));
    box.moveTop(std::max(kLabelMargin, std::min(box.top(), picture.height() - kLabelMargin - box.height())));
    return box;
}

void paintCentredText(QPainter& painter, const QPointF& centre, const QString& text, const QSizeF& picture) {
    QRectF box = painter.boundingRect(QRectF(), Qt::AlignCenter, text);
    box.moveCenter(centre);
    painter.drawText(movedInside(box, picture), Qt::AlignCenter, text);
}

QPointF pictureDirection(const Camera& camera, const QVector3D& direction) {
    return {QVector3D::dotProduct(direction, camera.right()), -QVector3D::dotProduct(direction, camera.up())};
}

double pointLength(const QPointF& point) {
    return std::hypot(point.x(), point.y());
}

void paintBox(QPainter& painter, const SceneProjection& projection, QColor ink) {
    painter.save();
    ink.setAlphaF(0.25F);
    painter.setPen(ink);
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge < 4; ++edge) {
            QVector3D from;
            from[(axis + 1) % 3] = edge % 2 == 0 ? kHalfBox : -kHalfBox;
            from[(axis + 2) % 3] = edge < 2 ? kHalfBox : -kHalfBox;
            QVector3D to = from;
            from[axis] = -kHalfBox;
            to[axis] = kHalfBox;
            painter.drawLine(projection.toPicture(from), projection.toPicture(to));
        }
    }
    painter.restore();
}

/// Labels an axis on the box's outline, below it or to its left, where no node can lie.
void paintAxisLabels(QPainter& painter, const SceneProjection& projection, int index) {
    QVector3D along;
    along[index] = 1;
    const QPointF direction = pictureDirection(projection.camera, along);
    if (pointLength(direction) < kEndOnLength) {
        return;
    }
    QPointF outwards = QPointF(-direction.y(), direction.x()) / pointLength(direction);
    if (outwards.y() - 0.01 * outwards.x() < 0) {
        outwards = -outwards;
    }
    QVector3D middle;
    for (const int other : {(index + 1) % 3, (index + 2) % 3}) {
        QVector3D across;
        across[other] = 1;
        const bool out = QPointF::dotProduct(pictureDirection(projection.camera, across), outwards) > 0;
        middle[other] = out ? kHalfBox : -kHalfBox;
    }
    const SceneAxis& axis = (*projection.scene.axes)[index];
    const double line = painter.fontMetrics().height();
    for (const float share : {0.1F, 0.5F, 0.9F}) {
        const QPointF tick = projection.toPicture(middle + along * kHalfBox * (2 * share - 1));
        const QString value = QString::number(std::lerp(axis.minimum, axis.maximum, share), 'g', 3);
        const double distance = 5 + std::abs(outwards.x()) * painter.fontMetrics().horizontalAdvance(value) / 2 +
                                std::abs(outwards.y()) * line / 2;
        painter.drawLine(tick, tick + outwards * 4);
        painter.drawText(QRectF(tick + outwards * distance, QSizeF(0, 0)), Qt::AlignCenter | Qt::TextDontClip, value);
    }
    painter.save();
    painter.translate(projection.toPicture(middle) + outwards * line * (2 + 1.4 * std::abs(outwards.x())));
    painter.rotate(-QLineF({}, direction.x() > -0.01 ? direction : -direction).angle());
    painter.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip, axis.title);
    painter.restore();
}

void paintSceneLegend(QPainter& painter, const SceneProjection& projection) {
    const double line = painter.fontMetrics().height();
    double y = kLabelMargin + (projection.scene.title.isEmpty() ? 0 : 1.3 * line);
    for (const SceneLegendEntry& entry : projection.scene.legend) {
        painter.fillRect(QRectF(kLabelMargin, y + 0.2 * line, 0.6 * line, 0.6 * line), entry.colour);
        painter.drawText(QPointF(kLabelMargin + line, y + painter.fontMetrics().ascent()), entry.text);
        y += line;
    }
}

}  // namespace

std::array<SideMark, 2> sideMarks(const SceneProjection& projection) {
    const QPointF middle(projection.size.width() / 2, projection.size.height() / 2);
    const QPointF rightwards = pictureDirection(projection.camera, {1, 0, 0});
    const double radius = std::min(93 * projection.pixelsPerMillimetre(), middle.x());
    if (pointLength(rightwards) < kEndOnLength) {
        const bool leftIsNear = projection.camera.towardsViewer().x() < 0;
        const double y = std::min(middle.y() + 0.88 * radius, 1.85 * middle.y());
        const QPointF nearSide(middle.x() - 0.55 * radius, y);
        const QPointF farSide(middle.x() + 0.55 * radius, y);
        return {SideMark{leftIsNear ? "L near" : "L far", leftIsNear ? nearSide : farSide},
                SideMark{leftIsNear ? "R far" : "R near", leftIsNear ? farSide : nearSide}};
    }
    const QPointF offset = rightwards / pointLength(rightwards) * radius;
    return {SideMark{"L", middle - offset}, SideMark{"R", middle + offset}};
}

void paintSceneLabels(QPainter& painter, const SceneProjection& projection, const QColor& ink) {
    const Scene& scene = projection.scene;
    const QRectF area = QRectF({}, projection.size).adjusted(kLabelMargin, kLabelMargin, -kLabelMargin, -kLabelMargin);
    const auto fitted = [&](const QString& text) {
        return painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(area.width()));
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(ink);
    if (scene.axes && scene.picture == ScenePicture::Spheres) {
        paintBox(painter, projection, ink);
        for (int axis = 0; axis < 3; ++axis) {
            paintAxisLabels(painter, projection, axis);
        }
    }
    paintSceneLegend(painter, projection);
    painter.drawText(area, Qt::AlignRight | Qt::AlignBottom,
                     fitted((scene.simulated ? QObject::tr("Simulated data. ") : QString()) + scene.footnote));
    QFont bold = painter.font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignTop, fitted(scene.title));
    if (!scene.axes && scene.picture == ScenePicture::Spheres) {
        for (const SideMark& mark : sideMarks(projection)) {
            paintCentredText(painter, mark.centre, mark.text, projection.size);
        }
    }
    painter.restore();
}

void paintCallout(QPainter& painter, const SceneProjection& projection, const QPointF& centre, double radius,
                  const QString& text, const QColor& ink, const QColor& paper) {
    constexpr int kFlags = Qt::AlignCenter | Qt::TextWordWrap;
    const QSizeF& picture = projection.size;
    const bool flat = projection.scene.picture != ScenePicture::Spheres;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);
    QRectF box = painter.boundingRect(QRectF(0, 0, (flat ? 0.94 : 0.8) * picture.width(), 0), kFlags, text);
    box.adjust(-5, -2, 5, 2);
    box.moveCenter(flat ? QPointF(picture.width() / 2, picture.height())
                        : centre - QPointF(0, radius + 4 + box.height() / 2));
    box = movedInside(box, picture);
    painter.setPen(QPen(ink, 0.5));
    painter.setBrush(paper);
    painter.drawRoundedRect(box, 3, 3);
    painter.drawText(box, kFlags, text);
    painter.restore();
}

}  // namespace cohortex
