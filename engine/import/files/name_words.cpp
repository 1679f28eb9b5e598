#include "engine/import/files/name_words.h"

#include "engine/cohort/groups.h"

#include <QRegularExpression>
#include <algorithm>

namespace cohortex {
namespace {

/// In the pattern, COUNTED stands for a numbered visit and NAMED for one that has a name. Letter case is ignored.
QRegularExpression wordPattern(QString pattern) {
    pattern.replace("COUNTED", R"((?:ses-[a-z0-9]+|(?:ses|sess|session|run|scan|visit|rest|tp|time|timepoint|wave|)"
                               R"(day|week|month|follow-?up|fu)[_ -]?\d+))");
    pattern.replace("NAMED", R"((?:[vt]\d\d?|pre|post|before|after|baseline|bl|follow[_-]?up|fu|test|retest|rescan|)"
                             R"(lr|rl|ap|pa|(?:ses|session|run|scan|visit)[_ -]?[a-d]))");
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

bool hasWords(const std::string& text, const QRegularExpression& pattern) {
    return QString::fromStdString(text).contains(pattern);
}

}  // namespace

bool namesMeasure(const std::string& text) {
    static const auto word = wordPattern(
        "(?<![a-z])(?:lh|rh|l|r|z|left|right|fa|md|rd|gm|rs|sc|fc|dti|dwi|fmri|func|functional|struct|structural|"
        "counts?|length|aal|ho|cc|dk|schaefer|power|glasser|gordon|shen|yeo|craddock|dosenbach|desikan|destrieux|"
        "brainnetome|rest|task|nback|wm|motor|movie|concat|concatenated|partial|corr|cov)(?![a-z])");
    return hasWords(text, word);
}

bool countsVisit(const std::string& name) {
    static const auto visit = wordPattern("^COUNTED");
    return hasWords(name, visit);
}

bool namesVisit(const std::string& name) {
    static const auto visit = wordPattern("^(?:COUNTED|NAMED$)");
    return hasWords(name, visit);
}

std::string withoutVisit(const std::string& id) {
    // "scan_7" and "T1_02" may number people, so at the start only the plainest words count.
    static const auto visit =
        wordPattern(R"((?<=\w)(?:_(?:ses|run|dir|acq|task)-[a-z0-9]+|[_ .-](?:ses|session|run|visit)[_ -]?\d+))"
                    R"(|(?<=\d)(?:[_ .-]?COUNTED|[_ .-]NAMED(?![a-z0-9]))+)"
                    R"(|^(?:(?:ses|session|run|visit|tp|wave)[_-]?\d+|pre|post|baseline|follow-?up)[_.-](?=.*\d))");
    return QString::fromStdString(id).remove(visit).toStdString();
}

std::string withCountsReplaced(const std::string& tail, const char* mark) {
    // A bare number is a count or a date. One such as 100 is the size of an atlas, or a threshold.
    static const auto count = wordPattern(R"((?:[_.-](?:COUNTED|\d{4}-\d\d-\d\d|\d{6,}|0*\d))+(?=[_.]))");
    return QString::fromStdString(tail).replace(count, mark).toStdString();
}

bool areGroupNames(const std::vector<std::string>& names) {
    // The same people may have had both a treatment and its placebo.
    static const auto treatment = wordPattern("placebo|sham|^non|normali[sz]");
    static const auto numbered = wordPattern("^(?:group|grp|class)");
    const auto isControl = [](const std::string& name) { return namesControls(name) && !hasWords(name, treatment); };
    const auto isGroup = [](const std::string& name) { return namesPatients(name) || hasWords(name, numbered); };
    return std::ranges::any_of(names, isControl) || std::ranges::all_of(names, isGroup);
}

bool areSiteNames(const std::vector<std::string>& names) {
    static const auto site = wordPattern("^(?:site|center|centre|scanner|hospital)");
    return std::ranges::all_of(names, [](const std::string& name) { return hasWords(name, site); });
}

}  // namespace cohortex
