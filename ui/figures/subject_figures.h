#pragma once

#include "engine/analysis/study/study_result.h"
#include "ui/figures/figure.h"
#include "ui/figures/score_figures.h"

// The figures of a study in which single people can be told. They name subjects on hover and in CSV only.
namespace cohortex {

/// `selected` is a row of the view, or -1.
Figure similarityFigure(const StudyResult& result, const MethodResult& method, int selected);

/// Everybody who was tested, by held-out score and by `axis`, the main axis of their connectomes, which is empty if the
/// scans are not there. Rings the selected subject and draws lines to the `neighbours`. A point's label is its ID.
Figure subjectMapFigure(const StudyResult& result, const MethodResult& method, const std::vector<double>& axis,
                        const Colouring& colouring, int selected = -1, const std::vector<int>& neighbours = {});

/// Who is trained on and who is tested in each split. The x axis's hover names are the subjects' IDs.
Figure splitsFigure(const StudyResult& result);

}  // namespace cohortex
