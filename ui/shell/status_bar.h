#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace cohortex {

class Workspace;

/// The work in progress with Cancel, the selected subject and region, and the research-use notice.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Workspace& workspace);

private:
    void showActivity();
    void showSelection();

    Workspace& workspace_;
    QLabel* selection_;
    QLabel* stage_;
    QProgressBar* progress_;
    QPushButton* cancel_;
};

}  // namespace cohortex
