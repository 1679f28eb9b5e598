#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace cohortex {

class Banner;
class TaskGate;
class VerdictTiles;

/// What differs between the groups or goes with a score, where, and how sure that is. It needs no training.
class FindingsPage : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPage(Workspace& workspace);

private:
    QWidget* makeResults();
    void showFindings();

    FindingsSession session_;
    VerdictTiles* tiles_;
    QLabel* sentence_;
    Banner* cautions_;
    std::vector<QPushButton*> remedies_;  ///< Each adjusts for one of `offered_`.
    Texts offered_;
    QLabel* model_;
    TaskGate* gate_;
};

}  // namespace cohortex
