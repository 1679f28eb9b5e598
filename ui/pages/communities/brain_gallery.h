#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QIcon>
#include <QWidget>

#include <map>

class QCheckBox;
class QComboBox;
class QListWidget;

namespace cohortex {

/// Everybody's communities as thumbnails, sorted by how typical they are or by a column. A click selects a person.
class BrainGallery : public QWidget {
    Q_OBJECT

public:
    explicit BrainGallery(CommunityFinder& finder);

signals:
    void personChosen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void listColumns();
    void followFound();
    void listPeople();

    /// Only those in sight are drawn.
    void drawThumbnails();

    CommunityFinder& finder_;
    CommunitiesPtr communities_;
    std::map<int, QIcon> thumbnails_;  ///< By subject.
    QComboBox* order_;
    QCheckBox* reversed_;
    QListWidget* list_;
    WatchedTask<std::vector<int>> drawing_;
};

}  // namespace cohortex
