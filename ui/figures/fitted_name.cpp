#include "ui/figures/fitted_name.h"

#include <QRegularExpression>

namespace cohortex {

QString fittedName(const QFontMetrics& metrics, const QString& name, int width) {
    static const QRegularExpression side(R"(\b(?|(L)eft|(R)ight)\b)");
    static const QRegularExpression filler(R"( (division|part)\b| \(formerly [^)]*\))");
    static const QRegularExpression direction(R"(\b(?|(sup|inf|ant|post)erior|(lat)eral|(med)ial)\b)",
                                              QRegularExpression::CaseInsensitiveOption);
    const auto fits = [&](const QString& text) { return metrics.horizontalAdvance(text) <= width; };
    if (fits(name)) {
        return name;
    }
    QString shortened = QString(name).replace(side, "\\1").remove(filler);
    if (!fits(shortened)) {
        shortened.replace(direction, "\\1.");
    }
    const QString plain = shortened;
    for (const int letters : {8, 4, 3}) {
        if (!fits(shortened)) {
            const QRegularExpression longWord(QStringLiteral(R"((\p{L}\p{Ll}{%1})\p{Ll}{2,})").arg(letters - 1));
            shortened = QString(plain).replace(longWord, "\\1.");
        }
    }
    return fits(shortened) ? shortened : metrics.elidedText(shortened, Qt::ElideMiddle, width);
}

}  // namespace cohortex
