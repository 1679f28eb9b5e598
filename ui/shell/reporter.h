#pragma once

#include "ui/state/background_task.h"

#include <QWidget>

class QMenu;

namespace cohortex {

class Workspace;

/// Writes the report of the shown run in the background.
class Reporter : public QObject {
    Q_OBJECT

public:
    Reporter(Workspace& workspace, QWidget& window);

    void addActions(QMenu& menu);

    /// Shows once there is a run.
    QWidget* makeButton();

private:
    void saveReport();

    Workspace& workspace_;
    QWidget& window_;
    BackgroundTask task_;
    QAction* save_;
    QAction* identify_;  ///< Off whenever the program starts.
};

}  // namespace cohortex
