#include "ui/report/bibliography.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

struct Source {
    const char* topic;  ///< Or the start of one, as for the sizes of an atlas.
    const char* reference;
};

constexpr Source kSources[]{
    {"hs-gcn", "Ma G, et al. Similarity learning with higher-order graph convolutions for brain network analysis. "
               "arXiv:1811.02662."},
    {"s-gcn", "Ktena SI, Parisot S, Ferrante E, et al. Distance metric learning using graph convolutional networks: "
              "application to functional brain networks. MICCAI 2017. arXiv:1703.02161."},
    {"chebyshev", "Defferrard M, Bresson X, Vandergheynst P. Convolutional neural networks on graphs with fast "
                  "localized spectral filtering. NIPS 2016. arXiv:1606.09375."},
    {"adam", "Kingma DP, Ba J. Adam: a method for stochastic optimization. arXiv:1412.6980."},
    {"tangent", "Varoquaux G, Baronnet F, Kleinschmidt A, Fillard P, Thirion B. Detection of brain "
                "functional-connectivity difference in post-stroke patients using group-level covariance modeling. "
                "MICCAI 2010:200–208."},
    {"shrinkage", "Ledoit O, Wolf M. A well-conditioned estimator for large-dimensional covariance matrices. Journal "
                  "of Multivariate Analysis 2004;88(2):365–411."},
    {"combat", "Johnson WE, Li C, Rabinovic A. Adjusting batch effects in microarray expression data using empirical "
               "Bayes methods. Biostatistics 2007;8(1):118–127."},
    {"harvard-oxford-", "Desikan RS, Ségonne F, Fischl B, et al. An automated labeling system for subdividing the "
                        "human cerebral cortex on MRI scans into gyral based regions of interest. NeuroImage "
                        "2006;31(3):968–980."},
    {"harvard-oxford-", "Makris N, et al. Decreased volume of left and total anterior insular lobule in schizophrenia. "
                        "Schizophrenia Research 2006;83(2–3):155–171."},
    {"aal-", "Tzourio-Mazoyer N, et al. Automated anatomical labeling of activations in SPM using a macroscopic "
             "anatomical parcellation of the MNI MRI single-subject brain. NeuroImage 2002;15(1):273–289."},
    {"craddock-", "Craddock RC, James GA, Holtzheimer PE, Hu XP, Mayberg HS. A whole brain fMRI atlas generated via "
                  "spatially constrained spectral clustering. Human Brain Mapping 2012;33(8):1914–1928."},
    {"dosenbach-", "Dosenbach NU, et al. Prediction of individual brain maturity using fMRI. Science "
                   "2010;329(5997):1358–1361."},
    {"power-", "Power JD, Cohen AL, Nelson SM, et al. Functional network organization of the human brain. Neuron "
               "2011;72(4):665–678."},
    {"glasser-", "Glasser MF, Coalson TS, Robinson EC, et al. A multi-modal parcellation of human cerebral cortex. "
                 "Nature 2016;536(7615):171–178."},
    {"schaefer-", "Schaefer A, Kong R, Gordon EM, et al. Local-global parcellation of the human cerebral cortex from "
                  "intrinsic functional connectivity MRI. Cerebral Cortex 2018;28(9):3095–3114."},
};

}  // namespace

std::string Bibliography::cite(const std::string& topic) {
    std::vector<std::ptrdiff_t> numbers;
    for (const Source& source : kSources) {
        if (topic.starts_with(source.topic)) {
            numbers.push_back(std::ranges::find(references_, source.reference) - references_.begin() + 1);
            if (numbers.back() > std::ssize(references_)) {
                references_.emplace_back(source.reference);
            }
        }
    }
    return numbers.empty() ? "" : fmt::format("\u00a0[{}]", fmt::join(numbers, ", "));
}

}  // namespace cohortex
