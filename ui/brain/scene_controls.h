#pragma once

#include <QImage>
#include <QWidget>
#include <functional>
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

    /// Flat pictures cannot be turned.
    void showViewButtons(bool shown);

private:
    void addExports();
    void addSceneExports(const SceneView& view, const QString& ofView);

    /// Gives the views side by side, at print resolution. Any thread may call the result.
    std::function<QImage()> printer() const;

    std::vector<SceneView*> views_;
    QMenu* exportMenu_;
    QList<QWidget*> viewButtons_;
};

}  // namespace cohortex
