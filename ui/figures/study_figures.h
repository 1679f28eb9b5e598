#pragma once

#include "engine/analysis/study/study_result.h"
#include "ui/figures/figure.h"

// The figures of a study, for the window and the report alike. One with nothing to show is empty.
namespace cohortex {

Guide chanceGuide(double level);

/// Adds a point with its 95% interval, which intervalCaption() explains.
void appendEstimate(Series& series, double x, const Estimate& estimate);
QString intervalCaption();

QString methodTitle(const std::string& method);

/// A method has one colour in all figures of a study, which is not that of either group.
int methodColour(const Texts& methods, const std::string& method);
int methodColour(const StudyResult& result, const std::string& method);

/// Every method's bar for each of the metrics, with 95% intervals.
Figure metricBarsFigure(const StudyResult& result, const std::vector<Metric>& metrics);

/// The subject ROC curves, or for a score the first method's predictions. For a sweep, name a cell.
Figure mainFigure(const StudyResult& result, const Cell& cell = {});

/// `metric` is PairAuc or SubjectAuc. For a sweep, name a cell.
Figure rocFigure(const StudyResult& result, Metric metric, const Cell& cell = {});

Figure pairScoresFigure(const StudyResult& result, const MethodResult& method);
Figure confusionFigure(const StudyResult& result, const MethodResult& method);
/// A forest plot of the main metric at each site, and within all of them.
Figure siteFigure(const StudyResult& result, const MethodResult& method);

/// A forest plot of the main metric of each measure, and of all together.
Figure measuresFigure(const StudyResult& result, const MethodResult& method);

/// The paired differences between methods, in the main metric.
Figure differencesFigure(const StudyResult& result);

/// The main metric with shuffled labels, and the real one among them.
Figure permutationFigure(const StudyResult& result, const MethodResult& method);

/// From a sweep over the share of the training set.
Figure learningCurveFigure(const StudyResult& sweep);

/// From a sweep over the loss.
Figure lossFigure(const StudyResult& sweep);

}  // namespace cohortex
