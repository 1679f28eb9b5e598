#pragma once

#include "engine/analysis/statistics/verdict_point.h"

#include <QWidget>
#include <vector>

namespace cohortex {

/// A tile for each question, with the answer in large type, and its figure and interval.
class VerdictTiles : public QWidget {
public:
    /// A tile's object name is `prefix`, its point's key and "Tile"; its labels' end in "Answer" and "Figure".
    explicit VerdictTiles(QString prefix = {});

    void setPoints(const std::vector<VerdictPoint>& points);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString prefix_;
};

}  // namespace cohortex
