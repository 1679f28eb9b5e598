#pragma once

#include <QWidget>

namespace cohortex {

/// Two handles that pick a run of positions from 0 to count - 1.
/// The arrow keys move the upper handle, and with Shift the lower.
class RangeSlider : public QWidget {
    Q_OBJECT

public:
    RangeSlider(const QString& label, const QString& name);

    /// Does not emit `edited`.
    void setRange(int count, int first, int last);

    QPoint pixelAt(int position) const;
    QSize sizeHint() const override;

signals:
    void edited(int first, int last);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    double positionAt(const QMouseEvent& event) const;
    void edit(int one, int other);

    int count_ = 2;
    int first_ = 0;
    int last_ = 1;
    int anchor_ = 0;  ///< The handle that stays while the other is dragged.
};

}  // namespace cohortex
