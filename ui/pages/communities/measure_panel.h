#pragma once

#include "engine/analysis/communities/communities.h"

#include <QWidget>

namespace cohortex {

class Plot;

/// Each measure's distribution in every group, with the shown subjects ringed and the test of the group difference.
class MeasurePanel : public QWidget {
    Q_OBJECT

public:
    MeasurePanel();

    /// `ringed` holds the subjects of views A and B, or -1 where a view shows a group.
    void setMeasures(const Communities& communities, std::array<int, 2> ringed);

signals:
    void subjectClicked(int subject);

private:
    std::array<Plot*, kCommunityMeasureCount> plots_{};
    std::vector<std::vector<int>> seriesSubjects_;  ///< Who each point of each series is.
};

}  // namespace cohortex
