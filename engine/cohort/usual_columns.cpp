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
        {ColumnRole::Site,
         "siteid site sitename sitecode sitenumber siteno siteidl sites scansite scanningsite studysite imagingsite "
         "acquisitionsite mrisite center centre centerid centreid centername centrename imagingcentre imagingcenter "
         "hospital institution scanner scannerid "
         "scannername scannerserialnumber deviceserialnumber scannermodel"},
        {ColumnRole::Age, "age ageatscan ageyears ageinyears ageyrs ageinyrs scanage ageatmri interviewage"},
        {ColumnRole::Family,
         "familyid family famid relfamilyid familynumber pedigree pedigreeid twinpair twinpairid sibship"},
        {ColumnRole::Person,
         "personid person participantid participant subjectid subject subjid subid patientid individualid individual"},
        {ColumnRole::Session, "sessionid session ses sesid visitid visit timepoint wave"},
        {ColumnRole::Run, "runid run"},
        {ColumnRole::Sex, "sex gender"},
        {ColumnRole::Motion, "funcmeanfd meanfd fdmean meanframewisedisplacement meanfdpower fd motion"},
    };
    std::vector<std::string> keys(columns.size());
    std::ranges::transform(columns, keys.begin(), nameKey);
    // The fields of a MATLAB structure are named "structure.field". Whole names come first.
    for (const std::string& column : columns) {
        keys.push_back(
            role == ColumnRole::Id || role == ColumnRole::Label ? nameKey(column.substr(column.rfind('.') + 1)) : "");
    }
    for (const std::string& name : splitText(usualNames.at(role), ' ')) {
        if (const auto found = std::ranges::find(keys, name); found != keys.end()) {
            return (found - keys.begin()) % std::ssize(columns);
        }
    }
    return std::nullopt;
}

}  // namespace cohortex
