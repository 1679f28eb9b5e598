#pragma once

#include "ui/pages/person/assessor_cache.h"

#include <QWidget>

class QCheckBox;
class QLabel;

namespace cohortex {

class SceneControls;
class SceneView;

/// A person's communities beside the reference group's.
class PersonCommunitiesTab : public QWidget {
public:
    PersonCommunitiesTab();

    void present(const AssessedPtr& assessed);

private:
    void paintBrains();

    AssessedPtr assessed_;
    std::vector<SceneView*> brains_;
    SceneControls* controls_;
    QCheckBox* spheres_;
    QLabel* agreement_;
};

}  // namespace cohortex
