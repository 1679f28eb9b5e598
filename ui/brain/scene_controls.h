#pragma once

#include <QWidget>
#include <vector>

class QMenu;

namespace cohortex {

class SceneView;

/// Buttons for the standard views and for export. It links the cameras of its views, and exports them side by side.
class SceneControls : public QWidget {
    Q_OBJECT

public:
    explicit SceneControls(std::vector<SceneView*> views, QWidget* parent = nullptr);

    /// For a page to add its own formats.
    QMenu* exportMenu() const { return exportMenu_; }

private:
    void exportPicture(const QString& suffix);

    std::vector<SceneView*> views_;
    QMenu* exportMenu_;
};

}  // namespace cohortex
