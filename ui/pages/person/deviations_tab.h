#pragma once

#include "ui/pages/person/judge.h"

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

    void present(const JudgedPtr& judged);

private:
    void paintBrain();

    JudgedPtr judged_;
    std::vector<int> listed_;  ///< Places among the deviations.
    QLabel* summary_;
    QWidget* pictures_;
    SceneView* brain_;
    QCheckBox* flaggedOnly_;
    Plot* networks_;
    TextTable* list_;
};

}  // namespace cohortex
