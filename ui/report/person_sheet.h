#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "ui/figures/brain/scene.h"

#include <QImage>

namespace cohortex {

/// The charts of one person's sheet, at print resolution. They need the application's thread.
std::vector<QImage> printPersonCharts(const Assessor& assessor, const Assessment& person);

/// One A4 page, which holds nothing about any other one person.
/// It may be made on any thread.
std::string personSheet(const Assessor& assessor, const Assessment& person, const Scene& canvas,
                        const std::vector<QImage>& charts);

}  // namespace cohortex
