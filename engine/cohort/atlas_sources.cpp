#include "engine/cohort/atlas.h"

namespace cohortex {
namespace {

struct AtlasSource {
    const char* family;  ///< How the names of its sizes begin.
    const char* reference;
};

constexpr const char* kDesikan =
    "Desikan RS, Ségonne F, Fischl B, et al. An automated labeling system for subdividing the "
    "human cerebral cortex on MRI scans into gyral based regions of interest. NeuroImage "
    "2006;31(3):968–980.";

constexpr AtlasSource kAtlasSources[]{
    {"harvard-oxford-", kDesikan},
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
    {"aal3-", "Rolls ET, Huang CC, Lin CP, Feng J, Joliot M. Automated anatomical labelling atlas 3. NeuroImage "
              "2020;206:116189."},
    {"brainnetome-", "Fan L, Li H, Zhuo J, et al. The human Brainnetome atlas: a new brain atlas based on connectional "
                     "architecture. Cerebral Cortex 2016;26(8):3508–3526."},
    {"desikan-killiany-", kDesikan},
    {"freesurfer-", kDesikan},
    {"freesurfer-", "Fischl B, Salat DH, Busa E, et al. Whole brain segmentation: automated labeling of "
                    "neuroanatomical structures in the human brain. Neuron 2002;33(3):341–355."},
    {"destrieux-", "Destrieux C, Fischl B, Dale A, Halgren E. Automatic parcellation of human cortical gyri and sulci "
                   "using standard anatomical nomenclature. NeuroImage 2010;53(1):1–15."},
    {"gordon-", "Gordon EM, Laumann TO, Adeyemo B, et al. Generation and evaluation of a cortical area parcellation "
                "from resting-state correlations. Cerebral Cortex 2016;26(1):288–303."},
    {"shen-", "Shen X, Tokoglu F, Papademetris X, Constable RT. Groupwise whole-brain parcellation from resting-state "
              "fMRI data for network node identification. NeuroImage 2013;82:403–415."},
};

}  // namespace

std::vector<std::string_view> atlasSources(const std::string& name) {
    std::vector<std::string_view> sources;
    for (const auto& [family, reference] : kAtlasSources) {
        if (name.starts_with(family)) {
            sources.emplace_back(reference);
        }
    }
    return sources;
}

}  // namespace cohortex
