#include "engine/import/files/name_words.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/core/text.h"
#include "engine/import/files/path_fields.h"

#include <QRegularExpression>

#include <algorithm>

namespace cohortex {
namespace {

QRegularExpression wordPattern(const std::string& pattern) {
    return QRegularExpression(QString::fromStdString(pattern), QRegularExpression::CaseInsensitiveOption);
}

bool hasWords(const std::string& text, const QRegularExpression& pattern) {
    return QString::fromStdString(text).contains(pattern);
}

}  // namespace

// It captures BIDS's session, any other visit, and the run. CONN writes its conditions with three digits.
std::string labelledWordPattern() {
    return R"((?<![a-z])(?:ses-([a-z0-9]+)|((?:session|sess?|visit|timepoint|tp|wave|day|week|month))"
           R"([_ -]?\d+|condition\d{3})|((?:run|dir|acq)-[a-z0-9]+|run[_ ]?\d+)))";
}

std::vector<std::string> wordsOf(const std::string& name) {
    static const QRegularExpression gap(R"([^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d))");
    Texts words;
    for (const QString& word : QString::fromStdString(name).split(gap, Qt::SkipEmptyParts)) {
        words.push_back(word.toLower().toStdString());
    }
    return words;
}

std::string datePattern() {
    return R"((?:(?:19|20)\d\d[_.-]?[01]\d[_.-]?[0-3]\d|[0-3]\d[.-][0-3]\d[.-](?:19|20)\d\d|)"
           R"(\d\d?-?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-?\d{2,4})(?!\d))";
}

bool isDate(const std::string& text) {
    static const auto date = wordPattern("^" + datePattern() + "$");
    return hasWords(text, date);
}

bool isDay(const std::string& text) {
    static const auto days = wordPattern(R"(^d\d{4}$)");
    return isDate(text) || hasWords(text, days);
}

std::string withoutLabelledWords(const std::string& name) {
    static const auto word =
        wordPattern("^(?:" + labelledWordPattern() + "[_ ./-]?)+|[_ ./-]?" + labelledWordPattern());
    return QString::fromStdString(name).remove(word).toStdString();
}

Identity levelsInPath(const std::string& path) {
    static const auto word = wordPattern(labelledWordPattern());
    QStringList visits;
    QStringList runs;
    for (const auto& match : word.globalMatch(QString::fromStdString(path))) {
        visits.append(match.captured(1) + match.captured(2));
        runs.append(match.captured(3));
    }
    for (QStringList* words : {&visits, &runs}) {
        words->removeAll("");
        words->removeDuplicates();
    }
    return {.visit = {visits.join('_').toStdString()}, .run = {runs.join('_').toStdString()}};
}

Identity identityInId(const std::string& id) {
    static const auto named =
        wordPattern(R"((?<=\d)[_ .-](pre|post|baseline|bl|follow[_-]?up|fu\d?|[vt]\d\d?|\d+(?:mo|wk))(?![a-z0-9]))");
    Identity identity = levelsInPath(id);
    QString person = QString::fromStdString(withoutLabelledWords(id));
    if (person.isEmpty()) {
        return {.person = {id}};
    }
    if (const auto match = named.match(person); match.hasMatch() && identity.visit.empty()) {
        identity.visit = {match.captured(1).toStdString()};
        person.remove(match.capturedStart(), match.capturedLength());
    }
    identity.person = {person.toStdString()};
    return identity;
}

std::string withoutVisit(const std::string& id) {
    return identityInId(id).person.name;
}

bool countsOccasions(const std::vector<std::string>& values) {
    static const QRegularExpression count(R"((?<!\d)(?:\d\d?|\d{6})$)");
    const Texts words = convertAll(distinctValues(values), [](const std::string& value) {
        return isDay(value) || stageOfVisit(value) != 0
                   ? "#"
                   : QString::fromStdString(value).replace(count, "#").toStdString();
    });
    return words.back().ends_with('#') &&
           std::ranges::all_of(words, [&](const std::string& word) { return word.empty() || word == words.back(); });
}

bool areGroupNames(const std::vector<std::string>& names) {
    // The same people may have had both a treatment and its placebo.
    static const auto treatment = wordPattern("placebo|sham|^non|normali[sz]");
    static const auto numbered = wordPattern("^(?:group|grp|class)");
    const auto isControl = [](const std::string& name) { return namesControls(name) && !hasWords(name, treatment); };
    const auto isGroup = [](const std::string& name) { return namesPatients(name) || hasWords(name, numbered); };
    return std::ranges::any_of(names, isControl) || std::ranges::all_of(names, isGroup);
}

bool namesScansSetAside(const std::string& name) {
    static const auto aside = wordPattern("excl|reject|discard|remov|unus|not.?used|drop|fail|outlier|backup|archiv|"
                                          "trash|duplicate|(?<![a-z])(?:bad|old|copy|qc|tmp|pilots?)(?![a-z])");
    return hasWords(name, aside);
}

bool areSiteNames(const std::vector<std::string>& names) {
    static const auto site = wordPattern("^(?:site|center|centre|scanner|hospital)");
    return std::ranges::all_of(names, [](const std::string& name) { return hasWords(name, site); });
}

}  // namespace cohortex
