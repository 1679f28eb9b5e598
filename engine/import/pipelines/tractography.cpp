#include "engine/core/platform.h"
#include "engine/import/pipelines/pipeline.h"

#include <QRegularExpression>

namespace cohortex {
namespace {

/// Unsigned weights can look like correlations, so a name that says what they are settles it.
void describeTractScan(RawScan& scan) {
    static const QRegularExpression structural(
        "(?<![a-z])(?:fa|qa|sc|dti|dwi|dmri|diffusion|structural|sift2?|streamlines?|tractography|n?count)(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression functional("(?<![a-z])(?:fc|fmri|func|functional|rest|bold)(?![a-z])",
                                               QRegularExpression::CaseInsensitiveOption);
    const QString name = QString::fromStdString(fileName(scan.file.parent_path()) + '/' + fileName(scan.file));
    if (scan.values.rows() == scan.values.cols() && name.contains(structural) && !name.contains(functional) &&
        !(scan.values.array() < 0).any()) {
        scan.scale = Scale::Raw;
    }
}

}  // namespace

/// DSI Studio, and MRtrix3 by itself or within QSIPrep.
Pipeline tractographyPipeline() {
    return {R"(\.(?:connectogram|network_measures|stat)\.txt$|\.(?:fib|src|tt)\.(?!.*connectivity\.mat$)|)"
            R"(assignments.*\.(?:txt|csv)$|(?:^|_)(?:mu|streamlineweights|sift2?_?(?:weights|coeffs))\.(?:txt|csv)$)",
            nullptr, describeTractScan};
}

}  // namespace cohortex
