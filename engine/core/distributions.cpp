#include "engine/core/distributions.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace cohortex {

double chiSquaredTail(double statistic, int degreesOfFreedom) {
    return statistic > 0 ? cdf(complement(boost::math::chi_squared(degreesOfFreedom), statistic)) : 1;
}

double normalTails(double z) {
    return std::isnan(z) ? z : 2 * cdf(boost::math::normal(), -std::abs(z));
}

double studentQuantile(double probability, double degreesOfFreedom) {
    return quantile(boost::math::students_t(degreesOfFreedom), probability);
}

}  // namespace cohortex
