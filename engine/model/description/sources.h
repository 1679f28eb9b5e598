#pragma once

#include <string_view>

namespace cohortex {

constexpr std::string_view kMaSource = "Ma G, et al. Similarity learning with higher-order graph convolutions for "
                                       "brain network analysis. arXiv:1811.02662.";
constexpr std::string_view kKtenaSource =
    "Ktena SI, Parisot S, Ferrante E, et al. Distance metric learning using graph convolutional networks: application "
    "to functional brain networks. MICCAI 2017. arXiv:1703.02161.";
constexpr std::string_view kChebyshevSource =
    "Defferrard M, Bresson X, Vandergheynst P. Convolutional neural networks on graphs with fast localized spectral "
    "filtering. NIPS 2016. arXiv:1606.09375.";
constexpr std::string_view kAdamSource =
    "Kingma DP, Ba J. Adam: a method for stochastic optimization. arXiv:1412.6980.";
constexpr std::string_view kTangentSource =
    "Varoquaux G, Baronnet F, Kleinschmidt A, Fillard P, Thirion B. Detection of brain functional-connectivity "
    "difference in post-stroke patients using group-level covariance modeling. MICCAI 2010:200–208.";
constexpr std::string_view kShrinkageSource =
    "Ledoit O, Wolf M. A well-conditioned estimator for large-dimensional covariance matrices. Journal of Multivariate "
    "Analysis 2004;88(2):365–411.";
constexpr std::string_view kCombatSource =
    "Johnson WE, Li C, Rabinovic A. Adjusting batch effects in microarray expression data using empirical Bayes "
    "methods. Biostatistics 2007;8(1):118–127.";

constexpr std::string_view kShenSource =
    "Shen X, Finn ES, Scheinost D, et al. Using connectome-based predictive modeling to predict individual behavior "
    "from brain connectivity. Nature Protocols 2017;12(3):506–518.";

}  // namespace cohortex
