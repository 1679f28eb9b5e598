#include "engine/cohort/identity.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>

namespace cohortex {

std::weak_ordering PersonId::operator<=>(const PersonId& other) const {
    const auto small = [](unsigned char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    };
    return std::lexicographical_compare_three_way(name.begin(), name.end(), other.name.begin(), other.name.end(),
                                                  [&](char own, char others) { return small(own) <=> small(others); });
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
