#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QTabWidget>

class QLabel;

namespace cohortex {

class MeasurePanel;
class TextTable;

/// The groups' measures, the flow from brain A to brain B, and the regions that differ between the groups.
class ComparisonTabs : public QTabWidget {
public:
    explicit ComparisonTabs(CommunityFinder& finder);

private:
    void showFound();

    CommunityFinder& finder_;
    MeasurePanel* measures_;
    QLabel* findings_;
    QWidget* flow_;
    QLabel* moved_;
    TextTable* regions_;
    QLabel* regionsText_;
};

}  // namespace cohortex
