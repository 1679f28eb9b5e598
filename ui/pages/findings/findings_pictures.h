#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QTabWidget>

class QComboBox;

namespace cohortex {

class Plot;
class SceneView;

/// The network table, the matrix, the ring and the brain. A click in any picks a result for all.
class FindingsPictures : public QTabWidget {
    Q_OBJECT

public:
    explicit FindingsPictures(FindingsSession& session);

private:
    enum Tab { Networks, ConnectionMatrix, Ring, Brain, Cortex, Densities };

    void addPlot(const QString& title, const QString& name);
    void addView(const QString& title, const QString& name, Tab tab);
    void followFindings();
    void followFocus();
    void draw();

    FindingsSession& session_;
    QComboBox* seedMap_;  ///< What the seed map shows: the effect, then each group.
    BackgroundTask task_;
    std::map<int, Plot*> plots_;
    std::map<int, SceneView*> views_;
    FindingsMap map_;  ///< Of the shown tab, without its figure.
};

}  // namespace cohortex
