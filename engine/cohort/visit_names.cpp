#include "engine/cohort/visit_names.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace cohortex {
namespace {

constexpr int kAfterTreatment = 1;

/// It captures the unit's first letter and the count.
const QString kTime = R"((?|(?<![a-z])(?=([hdwmy]))UNIT[_ -]?(\d+)|(?=\d+[_ -]?([hdwmy]))(\d+)[_ -]?UNIT(?![a-z])))";

QRegularExpression timePattern(const QString& form) {
    return QRegularExpression(
        form.arg(kTime).replace("UNIT", "(?:hour|day|week|month|year|hr|wk|mon|mth|mo|yr|[hdwmy])s?"));
}

bool namesStart(const std::string& key) {
    return key == "baseline" || (key.size() == 2 && key.back() == '0' && timeOfVisit(key));
}

/// Whether their names say which of two visits is the earlier.
bool areOrdered(const std::string& one, const std::string& other) {
    static const QRegularExpression count(R"(^(\D*)\d{1,4}(\D*)$)");
    const auto first = count.match(QString::fromStdString(visitKey(one)));
    const auto second = count.match(QString::fromStdString(visitKey(other)));
    if ((dayOfDate(one) && dayOfDate(other)) || (one.size() == 1 && other.size() == 1) ||
        (first.hasMatch() && second.hasMatch() && first.capturedTexts().mid(1) == second.capturedTexts().mid(1))) {
        return true;
    }
    if (stageOfVisit(one) == stageOfVisit(other)) {
        return timeOfVisit(one) && timeOfVisit(other);
    }
    // A scan at six months may come before the one after the treatment, or long after it.
    const auto isPlaced = [](const std::string& name, const std::string& beside) {
        return stageOfVisit(name) != 0 || visitKey(name).starts_with("mid") ||
               (name.find_first_of("0123456789") != std::string::npos && stageOfVisit(beside) != kAfterTreatment);
    };
    return isPlaced(one, other) && isPlaced(other, one);
}

}  // namespace

std::string visitKey(const std::string& text) {
    // REDCap ends an event's name with its arm.
    static const QRegularExpression word(
        R"(^(?:session|sess?|visit|timepoint|time|tp|wave|run|[vt](?=\d))+|(?<=.)arm\d+$)");
    static const QRegularExpression time = timePattern("^%1$");
    static const QRegularExpression followUp(R"(^fu(?=\d*$))");
    QString key = QString::fromStdString(nameKey(text)).remove(word);
    if (const auto timed = time.match(key); timed.hasMatch()) {
        return fmt::format("{}{}", timed.captured(1).toStdString(), timed.captured(2).toDouble());
    }
    return key == "bl" ? "baseline" : valueKey(key.replace(followUp, "followup").toStdString());
}

bool namesCell(const std::string& part, const std::string& cell, const std::string& column) {
    const auto& [shorter, longer] = std::minmax(part, cell);
    const bool shortened =
        shorter.size() > 2 && longer.starts_with(shorter) && longer.find_first_of("0123456789") == std::string::npos;
    const std::string headed = parseNumber(cell) ? visitKey(column + cell) : column + cell;
    return part == cell || shortened || (!cell.empty() && part == headed) ||
           (namesStart(part) && (namesStart(cell) || namesStart(headed)));
}

int stageOfVisit(const std::string& name) {
    static const QRegularExpression stage(
        R"((?<![a-z])(?:(screen)|(base|bl\b|initial)|(pre|before|test\b)|(post|after)|(follow|fu\b|fu\d|re-?test)|(final|end)))",
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array kStages{0, -3, -2, -1, kAfterTreatment, 2, 3};
    return kStages.at(std::max(0, stage.match(QString::fromStdString(name)).lastCapturedIndex()));
}

std::optional<NamedTime> timeOfVisit(const std::string& name) {
    static const QRegularExpression time = timePattern("%1");
    constexpr std::array<NamedTime, 5> kUnits{
        {{0, "hour", 1.0 / 24}, {0, "day", 1}, {0, "week", 7}, {0, "month", 365.25 / 12}, {0, "year", 365.25}}};
    const auto match = time.match(QString::fromStdString(lowered(name)));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    NamedTime named = kUnits.at(QString("hdwmy").indexOf(match.captured(1)));
    named.count = match.captured(2).toDouble();
    return named;
}

bool visitPrecedes(const VisitId& one, const VisitId& other) {
    const auto rank = [](const VisitId& visit) {
        return std::pair(stageOfVisit(visit.name), timeOfVisit(visit.name).value_or(NamedTime()).days());
    };
    if (one == other || rank(one) != rank(other)) {
        return rank(one) < rank(other);
    }
    const std::string first = visitKey(one.name);
    const std::string second = visitKey(other.name);
    return first == second ? naturalLess(one.name, other.name) : naturalLess(first, second);
}

bool namesGiveOrder(const Texts& visits) {
    return std::ranges::adjacent_find(visits, std::not_fn(areOrdered)) == visits.end();
}

}  // namespace cohortex
