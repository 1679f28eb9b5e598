#include "engine/cohort/dates.h"

#include <QDate>
#include <QRegularExpression>

namespace cohortex {

std::optional<double> dayOfDate(std::string_view cell) {
    static const QRegularExpression compact(R"(^((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0)?$)");
    if (cell.size() < 8) {
        return std::nullopt;
    }
    const QDate date = QDate::fromString(QString::fromUtf8(cell).replace(compact, R"(\1-\2-\3)"), Qt::ISODate);
    return date.isValid() ? std::optional(static_cast<double>(QDate(1970, 1, 1).daysTo(date))) : std::nullopt;
}

}  // namespace cohortex
