#pragma once

namespace cohortex {

/// The chance that a chi-squared variable exceeds `statistic`.
double chiSquaredTail(double statistic, int degreesOfFreedom);

/// The chance that a standard normal variable lies further from 0 than `z`.
double normalTails(double z);

/// The normal deviate with the same tail as Student's t.
double normalEquivalent(double t, double degreesOfFreedom);

/// The value that Student's t stays below with this probability.
double studentQuantile(double probability, double degreesOfFreedom);

}  // namespace cohortex
