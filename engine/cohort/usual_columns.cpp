#include "engine/cohort/usual_columns.h"

#include "engine/cohort/columns.h"
#include "engine/core/text.h"

#include <algorithm>
#include <map>

namespace cohortex {

std::optional<int> usualColumn(const std::vector<std::string>& columns, ColumnRole role) {
    static const std::map<ColumnRole, const char*> usualNames = {
        {ColumnRole::Id, "participantid subjectid subjectids subid subjid id ids subject subjects participant subj sub "
                         "patientid scandirid ursi eid"},
        {ColumnRole::Label,
         "diagnosis dxgroup dx group groups label labels target class condition researchgroup status"},
        {ColumnRole::Site, "siteid site center centre scanner scannerserialnumber"},
        {ColumnRole::Age, "age ageatscan ageyears ageinyrs interviewage"},
        {ColumnRole::Sex, "sex gender"},
        {ColumnRole::Motion, "funcmeanfd meanfd fdmean meanframewisedisplacement meanfdpower fd motion"},
    };
    std::vector<std::string> keys(columns.size());
    std::ranges::transform(columns, keys.begin(), nameKey);
    for (const std::string& name : splitText(usualNames.at(role), ' ')) {
        if (const auto found = std::ranges::find(keys, name); found != keys.end()) {
            return found - keys.begin();
        }
    }
    return std::nullopt;
}

}  // namespace cohortex
