#pragma once

#include "engine/analysis/study_result.h"
#include "ui/figures/figure.h"

// The figures of a study, for the window and the report alike. One with nothing to show is empty.
namespace cohortex {

Guide chanceGuide(double level);

/// Adds a point with its 95% interval, which intervalCaption() explains.
void appendEstimate(Series& series, double x, const Estimate& estimate);
QString intervalCaption();

QString methodTitle(const std::string& method);

/// A method has one colour in all figures of a study.
int methodColour(const StudyResult& result, const std::string& method);

/// Every method's bar for each of the metrics, with 95% intervals.
Figure metricBarsFigure(const StudyResult& result, const std::vector<Metric>& metrics);

/// `metric` is PairAuc or SubjectAuc. For a sweep, name a cell.
Figure rocFigure(const StudyResult& result, Metric metric, const Cell& cell = {});

Figure pairScoresFigure(const StudyResult& result, const MethodResult& method);
Figure confusionFigure(const StudyResult& result, const MethodResult& method);
Figure siteFigure(const StudyResult& result);

/// The paired differences between methods.
Figure differencesFigure(const StudyResult& result, Metric metric);

/// The subject AUCs with shuffled labels, and the real one among them.
Figure permutationFigure(const StudyResult& result, const MethodResult& method);

/// From a sweep over the loss.
Figure lossFigure(const StudyResult& sweep);

}  // namespace cohortex
