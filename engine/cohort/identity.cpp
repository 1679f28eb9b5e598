#include "engine/cohort/identity.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"

#include <QRegularExpression>

namespace cohortex {

std::weak_ordering PersonId::operator<=>(const PersonId& other) const {
    return lowered(name) <=> lowered(other.name);
}

std::string PersonId::namesakeKey() const {
    static const QRegularExpression word(R"(\d+|\p{L}+)");
    static const QRegularExpression padding(R"(^sub(ject|j)? |(?<!\d)0+(?=\d))");
    QStringList words;
    for (const auto& match : word.globalMatch(QString::fromStdString(plainValue(name)))) {
        words.append(QString::fromStdString(nameKey(match.captured().toStdString())));
    }
    return words.isEmpty() ? name : words.join(' ').remove(padding).toStdString();
}

}  // namespace cohortex
