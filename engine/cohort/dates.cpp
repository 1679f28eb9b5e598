#include "engine/cohort/dates.h"

#include <QDate>

namespace cohortex {

std::optional<double> dayOfDate(std::string_view cell) {
    const QDate date = QDate::fromString(QString::fromUtf8(cell), Qt::ISODate);
    return date.isValid() ? std::optional(static_cast<double>(QDate(1970, 1, 1).daysTo(date))) : std::nullopt;
}

}  // namespace cohortex
