#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QWidget>

class QPushButton;
class QStackedLayout;

namespace cohortex {

class Banner;
class EmptyState;

/// Two brains side by side, each a subject's or a group's, coloured by community. It needs no training.
class CommunitiesPage : public QWidget {
public:
    explicit CommunitiesPage(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showFound();
    void showStopped(const QString& reason);

    CommunityFinder finder_;
    Banner* notice_;
    QPushButton* retry_;
    EmptyState* waiting_;
    QStackedLayout* stack_;
};

}  // namespace cohortex
