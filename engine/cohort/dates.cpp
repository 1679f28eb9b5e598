#include "engine/cohort/dates.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>
#include <algorithm>

namespace cohortex {
namespace {

struct DateReading {
    Texts dates;
    qint64 span = 0;  ///< In days.
};

/// A time may follow each date, after a space.
std::optional<DateReading> readDates(const Texts& cells, const QString& form) {
    constexpr int kFirstYearOfTwoDigits = 1950;
    DateReading reading;
    std::vector<QDate> known;
    for (const std::string& cell : cells) {
        const std::size_t end = std::min(cell.find(' '), cell.size());
        QDate date = cell.empty() ? QDate() : QLocale::c().toDate(QString::fromStdString(cell.substr(0, end)), form);
        date = !form.contains("yyyy") && date.year() < kFirstYearOfTwoDigits ? date.addYears(100) : date;
        if (!cell.empty() && (date.year() < 1900 || date.year() > 2099)) {
            return std::nullopt;
        }
        if (!cell.empty()) {
            known.push_back(date);
        }
        reading.dates.push_back(date.toString(Qt::ISODate).toStdString() + cell.substr(end));
    }
    reading.span = std::ranges::min(known).daysTo(std::ranges::max(known));
    return reading;
}

}  // namespace

std::optional<double> dayOfDate(std::string_view cell) {
    static const QRegularExpression compact(R"(^((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0)?$)");
    if (cell.size() < 8 || cell.find_first_not_of("0123456789") < 4) {
        return std::nullopt;
    }
    const QDate date = QDate::fromString(QString::fromUtf8(cell).replace(compact, R"(\1-\2-\3)"), Qt::ISODate);
    return date.isValid() ? std::optional(static_cast<double>(QDate(1970, 1, 1).daysTo(date))) : std::nullopt;
}

Texts isoDates(const Texts& cells, DateForms forms) {
    static const QRegularExpression likely(R"(^\d{1,4}(?:[-./]\d\d?[-./]|-?[A-Za-z]{3}-?)\d)");
    static const QRegularExpression digits(R"(^\d{6}(?:\d\d)?$)");
    const auto filled = std::ranges::find_if_not(cells, &std::string::empty);
    const QString first = filled == cells.end() ? QString() : QString::fromStdString(*filled);
    const bool bare = forms == DateForms::AlsoBareDigits && first.contains(digits);
    if ((!bare && !first.contains(likely)) || dayOfDate(*filled)) {
        return cells;
    }
    const QString usual =
        bare ? "ddMMyyyy MMddyyyy yyMMdd ddMMyy MMddyy"
             : "d/M/yyyy M/d/yyyy d/M/yy M/d/yy d.M.yyyy M.d.yyyy dd.MM.yy d-M-yyyy M-d-yyyy yyyy/M/d yyyy.M.d "
               "d-MMM-yyyy d-MMM-yy dMMMyyyy dMMMyy";
    std::vector<DateReading> readings;
    for (const QString& form : usual.split(' ')) {
        if (auto reading = readDates(cells, form)) {
            readings.push_back(std::move(*reading));
        }
    }
    // Days that are taken for years spread a study over decades.
    constexpr int kLongestStudy = 20 * 365;
    if (bare) {
        std::erase_if(readings, [](const DateReading& reading) { return reading.span > kLongestStudy; });
    }
    return distinctCount(convertAll(readings, &DateReading::dates)) == 1 ? readings.front().dates : cells;
}

}  // namespace cohortex
