#pragma once

#include <QColor>
#include <QPointF>
#include <QString>
#include <QVector3D>
#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace cohortex {

struct SceneNode {
    QVector3D position;
    QColor colour;
    QString description;  ///< Plain text, shown on hover.
    float size = 1;       ///< Relative to the usual sphere.
    QString name;         ///< For exports, which otherwise take the description.
    int category = 0;     ///< What its colour stands for, from 0, for exports.
};

struct SceneLink {
    int from = 0;
    int to = 0;
    QColor colour;
    float size = 1;   ///< Relative to the usual tube.
    float value = 1;  ///< What it stands for, for exports.
};

struct SceneAxis {
    QString title;
    float minimum = 0;
    float maximum = 1;
};

struct SceneLegendEntry {
    QString text;
    QColor colour;
};

struct RegionLayout;

/// All but the spheres need the scene's layout, and are flat.
enum class ScenePicture { Spheres, InflatedCortex, PialCortex, Ring };

/// Where a region shows on a flat picture. It may have many.
struct RegionSpot {
    QPointF point;
    int region = 0;
};

/// Spheres and tubes in space, which VTK and QPainter draw alike.
struct Scene {
    std::vector<SceneNode> nodes;
    std::vector<SceneLink> links;

    /// With axes the nodes stand in a labelled box. Without, they are MNI millimetres inside the brain's surface.
    std::optional<std::array<SceneAxis, 3>> axes;
    QString title;
    QString footnote;
    std::vector<SceneLegendEntry> legend;
    bool simulated = false;  ///< Stamped on the picture and its exports.

    ScenePicture picture = ScenePicture::Spheres;
    std::shared_ptr<const RegionLayout> layout;  ///< Of the atlas whose regions the nodes are.
};

/// Axes that span the nodes, for a 3D scatter plot.
std::array<SceneAxis, 3> axesAround(const std::vector<SceneNode>& nodes, const std::array<QString, 3>& titles);

}  // namespace cohortex
