#include "engine/cohort/usual_columns.h"

#include "engine/cohort/columns.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>

namespace cohortex {
namespace {

/// Patterns for a whole nameKey(), from the most usual down. '#' stands for an ending such as "id" or "name", or none.
const std::vector<QRegularExpression>& usualNames(ColumnRole role) {
    static const auto compiled = [] {
        const std::map<ColumnRole, QString> patterns = {
            {ColumnRole::Id, "participantid subjectids? subj?id ids? subjects? participant subj? patientid "
                             "scandirid|ursi|eid|ptid|srcsubjectid"},
            {ColumnRole::Label, "diagnosis dxgroup dx groups? labels? target class condition researchgroup status"},
            {ColumnRole::Site,
             "siteid site site(#|s|idl) (scan|scanning|study|imaging|acquisition|acq|mri|mr|recruitment|data|"
             "collection|assessment|ukbiobankassessment)?(site|center|centre)# "
             "(hospital|institution|institute|clinic)# "
             "scanner (mri|mr)?scanner# (scanner|device)serialnumber scanner(model|type)"},
            {ColumnRole::Age, "age ageatscan age(in)?(years|yrs?|y) (scan|mri|interview)age "
                              "age(at)?(scan|scanning|mri|visit|session|baseline)(in)?(years|yrs)? age(in)?months "
                              "age(at)?[fd]?mri(scan)?(in)?(years|yrs|months)? [fd]mriage"},
            {ColumnRole::Family, "familyid (rel)?(family|fam)# (pedigree|twinpair|twin|sibship|sibling|kinship|"
                                 "household|mother|father)(id|no|number|code) pedigree twinpair sibship fid"},
            {ColumnRole::Person, "(person|participant|subject|subj|sub|individual)# "
                                 "(patient|pat|pt|srcsubject)(id|no|number|code) patient rid pid"},
            {ColumnRole::Session, "sessionid (session|sess?)# (visit|vis)# (timepoint|wave)# eventname event time"},
            {ColumnRole::Run, "run#"},
            {ColumnRole::Sex, "sex gender (biological|pt|patient|subject)(sex|gender) (sex|gender)(atbirth|mf|fm)"},
            {ColumnRole::Motion, "funcmeanfd meanfd fdmean meanframewisedisplacement meanfdpower fd motion "
                                 "(mean|avg|average)fd(jenkinson|mm)? framewisedisplacement (mean|head)motion"},
        };
        std::map<ColumnRole, std::vector<QRegularExpression>> all;
        for (auto [key, list] : patterns) {
            for (const QString& pattern : list.replace('#', "(id|name|code|no|nr|num|number|label)?").split(' ')) {
                all[key].emplace_back(QRegularExpression::anchoredPattern(pattern));
            }
        }
        return all;
    }();
    return compiled.at(role);
}

}  // namespace

std::vector<int> usualColumns(const std::vector<std::string>& columns, ColumnRole role) {
    // The fields of a MATLAB structure are named "structure.field". Whole names come first.
    const bool fields = role == ColumnRole::Id || role == ColumnRole::Label;
    QStringList keys;
    for (const std::string& column : columns) {
        keys.append(QString::fromStdString(nameKey(column)));
    }
    for (const std::string& column : columns) {
        if (const std::size_t dot = column.rfind('.'); fields) {
            keys.append(dot == std::string::npos ? QString() : QString::fromStdString(nameKey(column.substr(dot + 1))));
        }
    }
    std::vector<int> found;
    for (const QRegularExpression& name : usualNames(role)) {
        for (qsizetype key = 0; key < keys.size(); ++key) {
            const auto column = static_cast<int>(key % std::ssize(columns));
            if (!keys[key].isEmpty() && keys[key].contains(name) && std::ranges::count(found, column) == 0) {
                found.push_back(column);
            }
        }
    }
    return found;
}

bool describesScan(const std::string& column) {
    static const QRegularExpression gap(R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}))");
    static const QRegularExpression quality(
        QString(
            R"(\b(?:(?:%1|visual)?qc(?:%2)?|qa|t?snr|dvars|(?:mean|max)?fd(?:max|perc)?|rms|(?:un)?usable|(?:in|ex)cluded?|)"
            R"(exclusions?|art[ei]facts?|(?:pct|perc|percent|n|num) censored|censored (?:frames|volumes)|scrubbed|)"
            R"(outliers|(?<!range of )(?:mean|max)?motion(?! sick)|(?:%1) ?(?:quality|ok|good|pass|fail)|)"
            R"((?:good|bad|failed) scan)\b|^(?:overall )?quality ?(?:%2)?$)")
            .arg("scan|image|[fd]?mri|dti|dwi|eeg|meg|data", "control|check|status|flag|ok|pass|fail|rating|score"));
    const QString words = QString::fromStdString(column).replace(gap, " ").trimmed().toLower();
    return words.contains(quality) || usualColumn({column}, ColumnRole::Motion);
}

std::optional<int> usualColumn(const std::vector<std::string>& columns, ColumnRole role) {
    const std::vector<int> found = usualColumns(columns, role);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace cohortex
