#include "engine/cohort/region_titles.h"

#include <QFile>
#include <QHash>
#include <QRegularExpression>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

QHash<QString, QString> readRegionTitles() {
    QFile file(":/region_titles.tsv");
    QHash<QString, QString> titles;
    if (file.open(QIODevice::ReadOnly)) {
        file.readLine();
        while (!file.atEnd()) {
            const QStringList cells = QString::fromUtf8(file.readLine()).trimmed().split('\t');
            titles[cells[0]] = cells[1];
        }
    }
    return titles;
}

/// Of a code without its side. Atlases of many parcels number those that share a code.
QString tabledTitle(const QString& code) {
    static const QHash<QString, QString> titles = readRegionTitles();
    static const QRegularExpression numbered(R"(^(.+)( \d+)$)");
    if (const QString whole = titles.value(code.toLower()); !whole.isEmpty()) {
        return whole;
    }
    const QRegularExpressionMatch parts = numbered.match(code);
    const QString stem = titles.value(parts.captured(1).toLower());
    return stem.isEmpty() ? stem : stem + parts.captured(2);
}

}  // namespace

std::string regionTitle(const Region& region) {
    static const QRegularExpression atlasPrefix("^(ctx|7Networks) ");
    const QString name = QString::fromStdString(region.name);
    if (name.contains(' ') || !(name.contains('_') || name.contains('-'))) {
        return region.name;
    }
    const QString code = QString::fromStdString(sidelessName(region.name)).remove(atlasPrefix);
    const QString title = tabledTitle(code);
    const Side side = namedSide(region.name);
    if (side == Side::Unnamed) {
        return title.isEmpty() ? region.name : title.toStdString();
    }
    return (side == Side::Left ? "Left " : "Right ") + (title.isEmpty() ? code : title).toStdString();
}

Label regionLabel(const Region& region) {
    return {region.name, regionTitle(region)};
}

std::string coordinatesText(const Region& region) {
    if (!region.position) {
        return {};
    }
    const auto [x, y, z] = *region.position;
    // A hyphen or a plain space would let a line break inside them.
    const auto number = [](float value) {
        return fmt::format("{}{}", value <= -0.5 ? "−" : "", std::lround(std::abs(value)));
    };
    return fmt::format("({},\u00a0{},\u00a0{})", number(x), number(y), number(z));
}

std::string locatedTitle(const Region& region) {
    return region.position ? regionTitle(region) + ' ' + coordinatesText(region) : regionTitle(region);
}

}  // namespace cohortex
