#include "engine/cohort/atlas.h"

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <ranges>

namespace cohortex {
namespace {

const QRegularExpression& sideWord() {
    static const QRegularExpression word("(?<![a-z0-9])(?:(left|lh|l)|right|rh|r)(?![a-z0-9])",
                                         QRegularExpression::CaseInsensitiveOption);
    return word;
}

}  // namespace

bool Atlas::hasPositions() const {
    return !regions.empty() &&
           std::ranges::all_of(regions, [](const Region& region) { return region.position.has_value(); });
}

std::vector<std::string> builtInAtlasNames() {
    std::vector<std::string> names;
    for (const QFileInfo& file : QDir(":/atlases").entryInfoList(QDir::Files, QDir::Name)) {
        names.push_back(file.completeBaseName().toStdString());
    }
    return names;
}

bool isBuiltInAtlas(const std::string& name) {
    return std::ranges::count(builtInAtlasNames(), name) > 0;
}

Atlas builtInAtlas(const std::string& name) {
    QFile file(QString(":/atlases/%1.tsv").arg(QString::fromStdString(name)));
    if (!file.open(QIODevice::ReadOnly)) {
        throw UsageError("There is no built-in atlas '{}'. Did you mean '{}'?", name,
                         nearestWord(name, builtInAtlasNames()));
    }
    Atlas atlas{name, {}};
    const Texts lines = splitText(trimmed(file.readAll().toStdString()), '\n');
    for (const std::string& line : lines | std::views::drop(1)) {
        const Texts cells = splitText(line, '\t');
        const auto number = [&](int column) {
            return static_cast<float>(parseNumber(trimmed(cells[column])).value_or(0));
        };
        atlas.regions.push_back({cells[1], static_cast<int>(number(0)), Position{number(2), number(3), number(4)}});
    }
    return atlas;
}

Side namedSide(const std::string& regionName) {
    const auto match = sideWord().match(QString::fromStdString(regionName));
    if (!match.hasMatch()) {
        return Side::Unnamed;
    }
    return match.captured(1).isEmpty() ? Side::Right : Side::Left;
}

std::vector<std::array<int, 2>> mirrorPairs(const Atlas& atlas) {
    std::map<QString, std::array<std::vector<int>, 2>> sidesByStem;
    for (int region = 0; region < atlas.size(); ++region) {
        const std::string& name = atlas.regions[region].name;
        if (const Side side = namedSide(name); side != Side::Unnamed) {
            sidesByStem[QString::fromStdString(name).remove(sideWord())][side == Side::Left ? 0 : 1].push_back(region);
        }
    }
    std::vector<std::array<int, 2>> pairs;
    for (const auto& [stem, sides] : sidesByStem) {
        if (sides[0].size() == 1 && sides[1].size() == 1) {
            pairs.push_back({sides[0][0], sides[1][0]});
        }
    }
    return pairs;
}

std::string sidelessName(const std::string& regionName) {
    static const QRegularExpression separators("[-_]");
    return QString::fromStdString(regionName).remove(sideWord()).replace(separators, " ").simplified().toStdString();
}

}  // namespace cohortex
