#pragma once

#include "ui/pages/person/assessor_cache.h"

#include <QWidget>

class QCheckBox;
class QLabel;

namespace cohortex {

class Plot;
class SceneView;
class TextTable;

/// How a person differs from the reference group.
class DeviationsTab : public QWidget {
public:
    DeviationsTab();

    void present(const AssessedPtr& assessed);

private:
    void paintBrain();

    AssessedPtr assessed_;
    std::vector<int> listed_;  ///< Places among the deviations.
    QLabel* summary_;
    QWidget* pictures_;
    SceneView* brain_;
    QCheckBox* flaggedOnly_;
    Plot* networks_;
    TextTable* list_;
};

}  // namespace cohortex
