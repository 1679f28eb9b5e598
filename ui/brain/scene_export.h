#pragma once

#include "ui/figures/brain/scene.h"

#include <QImage>
#include <string>

// Any thread may call these.
namespace cohortex {

/// One picture on white, marked as 600 dots per inch.
QImage sideBySide(const std::vector<QImage>& images);

std::string sceneCsv(const Scene& scene);
std::string sceneBrainNetNodes(const Scene& scene);

/// The links that the scene shows, and 0 elsewhere.
std::string sceneBrainNetEdges(const Scene& scene);

}  // namespace cohortex
