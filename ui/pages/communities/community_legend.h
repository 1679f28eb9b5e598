#pragma once

#include "engine/analysis/communities/brain_pair.h"

#include <QTreeWidget>

namespace cohortex {

/// Lists each community's regions in views A and B. A click on a community isolates it, and a second one undoes that.
class CommunityLegend : public QTreeWidget {
    Q_OBJECT

public:
    CommunityLegend();

    /// Keeps the isolated and the unfolded communities while their count stays.
    void setBrains(const BrainPair& pair);

    /// -1 for none.
    int isolated() const { return isolated_; }

signals:
    void isolationChanged();
    void regionClicked(int region);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(QTreeWidgetItem* item);
    void markIsolated();

    int isolated_ = -1;
};

}  // namespace cohortex
