#include "engine/import/subjects/visits.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// Equal for "ses-01", "Visit 1" and "1".
std::string visitKey(const std::string& text) {
    static const QRegularExpression word("^(?:session|sess?|visit|timepoint|time|tp|wave|run|[vt](?=\\d))");
    return valueKey(QString::fromStdString(nameKey(text)).remove(word).toStdString());
}

}  // namespace

VisitRows::VisitRows(const ColumnTable& table)
    : table_(table),
      columns_{usualColumn(table.columns, ColumnRole::Session), usualColumn(table.columns, ColumnRole::Run)} {}

std::optional<std::vector<int>> VisitRows::ownRows(const ScanEntry& scan, std::vector<int> rows) const {
    static const std::array words = {
        QRegularExpression(R"((?<![a-z])(?:ses-[a-z0-9]+|(?:session|sess?|visit|timepoint|time|tp|wave|v)[_ -]?\d+))",
                           QRegularExpression::CaseInsensitiveOption),
        QRegularExpression(R"((?<![a-z])run[_ -]?\d+)", QRegularExpression::CaseInsensitiveOption)};
    const QString names = QString::fromStdString(fmt::format("/{}/", fmt::join(scan.names, "/")));
    bool told = false;
    for (std::size_t kind = 0; kind < words.size(); ++kind) {
        if (const auto match = words.at(kind).match(names); columns_.at(kind) && match.hasMatch()) {
            told = true;
            const std::string own = visitKey(match.captured().toStdString());
            std::erase_if(rows, [&](int row) { return visitKey(table_.rows[row][*columns_.at(kind)]) != own; });
        }
    }
    if (told || !columns_[0]) {
        return told ? std::optional(rows) : std::nullopt;
    }
    // A visit may have a name of the study's own, such as "baseline" or "m12". A bare number ends the scan's name.
    std::erase_if(rows, [&](int row) {
        const std::string& visit = table_.rows[row][*columns_[0]];
        const QString pattern = parseNumber(visit) ? R"(^/.*\d[_.-]0*%1/)" : R"([\W_]%1[\W_])";
        return visit.empty() || !names.contains(QRegularExpression(
                                    pattern.arg(QRegularExpression::escape(QString::fromStdString(visit))),
                                    QRegularExpression::CaseInsensitiveOption));
    });
    return rows.empty() ? std::nullopt : std::optional(rows);
}

}  // namespace cohortex
