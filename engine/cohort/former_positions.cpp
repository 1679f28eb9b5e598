#include "engine/cohort/former_positions.h"

#include <QFile>
#include <QTextStream>

#include <algorithm>

namespace cohortex {

Atlas withFormerPositions(Atlas atlas) {
    QFile file(QString(":/networks/former-%1.tsv").arg(QString::fromStdString(atlas.name)));
    if (!file.open(QIODevice::ReadOnly)) {
        return atlas;
    }
    QTextStream rows(&file);
    rows.readLine();
    const Atlas today = builtInAtlas(atlas.name);
    for (const Region& known : today.regions) {
        Position former{};
        rows >> former[0] >> former[1] >> former[2];
        if (const auto region = std::ranges::find(atlas.regions, known.position, &Region::position);
            region != atlas.regions.end()) {
            region->position = former;
        }
    }
    return atlas;
}

}  // namespace cohortex
