#include "ui/brain/region_view.h"

#include "ui/state/workspace.h"

namespace cohortex {

SceneView* makeRegionView(Workspace& workspace, const QString& name, const QString& label) {
    auto* view = new SceneView;
    view->setObjectName(name);
    view->setAccessibleName(label);
    QObject::connect(view, &SceneView::nodeClicked, &workspace, &Workspace::selectRegion);
    QObject::connect(&workspace, &Workspace::regionSelected, view,
                     [view, &workspace] { view->setSelectedNode(workspace.selectedRegion()); });
    return view;
}

}  // namespace cohortex
