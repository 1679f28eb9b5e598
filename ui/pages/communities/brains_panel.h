#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QPushButton;

namespace cohortex {

class CommunityLegend;
class SceneControls;
class SceneView;

/// Brains A and B, the boxes that choose them, and their exports.
class BrainsPanel : public QWidget {
public:
    BrainsPanel(CommunityFinder& finder, const CommunityLegend& legend);

private:
    void addExports(QMenu& menu);
    void listFigures(QMenu& menu);
    void copyCommand() const;
    void listBrains();
    void choose(int side, BrainChoice choice);
    void followSubject();
    void draw();

    CommunityFinder& finder_;
    Workspace& workspace_;
    const CommunityLegend& legend_;
    std::array<QComboBox*, 2> choices_{};  ///< Each lists the groups and then the subjects.
    std::array<SceneView*, 2> views_{};
    SceneControls* controls_ = nullptr;
    QPushButton* typical_;
    QPushButton* figure_;
};

}  // namespace cohortex
