#pragma once

#include "engine/analysis/communities/communities.h"
#include "ui/pages/refit_page.h"

class QCheckBox;
class QLabel;

namespace cohortex {

class CommunityLegend;
class MeasurePanel;
class NumberSlider;
class SceneView;

/// Two brains side by side, each a subject's or a group's, coloured by community.
class CommunitiesPage : public RefitPage {
    Q_OBJECT

public:
    explicit CommunitiesPage(Workspace& workspace);

private:
    struct Shown {
        CommunitiesPtr communities;
        std::array<int, 2> choices{};  ///< In each view's box, which lists the groups and then the subjects.
        std::array<BrainNetwork, 2> networks;
    };

    void analyse() override;
    void forget() override;

    QWidget* makeSettings();
    QWidget* makeBrains();
    void addExports(QMenu& menu);
    void takeFirst(const CommunitiesPtr& communities);

    /// Puts the selected subject into view A, unless a view has it. Returns whether it did.
    bool followSubject();
    void compute();
    void takeShown(Shown shown);
    void drawBrains();
    QString findings() const;

    CohortPtr cohort_;  ///< Null until the first result has come.
    CommunitiesPtr latest_;
    Shown shown_;
    BackgroundTask clustering_;

    NumberSlider* count_ = nullptr;
    NumberSlider* connections_ = nullptr;
    QComboBox* positions_ = nullptr;
    QCheckBox* differences_ = nullptr;
    CommunityLegend* legend_ = nullptr;
    QLabel* findings_ = nullptr;
    MeasurePanel* measures_;
    std::array<QComboBox*, 2> choices_{};
    std::array<SceneView*, 2> views_{};
};

}  // namespace cohortex
