#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QWidget>

namespace cohortex {

class Banner;
class TaskGate;

/// Two brains side by side, each a subject's or a group's, coloured by community. It needs no training.
class CommunitiesPage : public QWidget {
public:
    explicit CommunitiesPage(Workspace& workspace);

private:
    void showFound();

    CommunityFinder finder_;
    Banner* notice_;
    TaskGate* gate_ = nullptr;
};

}  // namespace cohortex
