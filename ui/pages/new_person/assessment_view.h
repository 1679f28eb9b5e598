#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace cohortex {

class Banner;
class Plot;
class SceneControls;
class SceneView;
class TextTable;

/// The predicted score, or the positive group's probability as a whole percentage that never claims certainty.
QString resultText(const Predictor& predictor, const Assessment& assessment);

/// One new person: the probability of each group, the most similar known subjects, and the communities.
class AssessmentView : public QWidget {
    Q_OBJECT

public:
    explicit AssessmentView(Workspace& workspace);

    void setAssessment(const Predictor& predictor, const Assessment& assessment);
    QMenu* exportMenu() const;

private:
    /// Whether the model's regions are the open cohort's, so that a selection means the same in both.
    bool sharesRegions() const;

    Workspace& workspace_;
    std::shared_ptr<const Atlas> atlas_;
    QLabel* headline_;
    Banner* cautions_;
    Plot* probabilities_;
    TextTable* neighbours_;
    SceneView* brain_;
    SceneControls* controls_;
};

}  // namespace cohortex
