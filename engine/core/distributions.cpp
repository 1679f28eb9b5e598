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

double normalEquivalent(double t, double degreesOfFreedom) {
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    if (std::isnan(t)) {
        return t;
    }
    const double tail = cdf(boost::math::students_t_distribution<double, InDoubles>(degreesOfFreedom), -std::abs(t));
    const boost::math::normal_distribution<double, InDoubles> normal;
    return std::copysign(quantile(normal, std::max(tail, std::numeric_limits<double>::min())), t);
}

double studentQuantile(double probability, double degreesOfFreedom) {
    return quantile(boost::math::students_t(degreesOfFreedom), probability);
}

}  // namespace cohortex
