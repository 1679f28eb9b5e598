#pragma once

#include "ui/figures/brain/region_layout.h"
#include "ui/state/workspace.h"

namespace cohortex {

struct FoundCommunities {
    RegionLayoutPtr layout;  ///< Null until there is something to show.
    BrainPair pair;
    CommunitiesPtr communities;  ///< Null while the pair is only a preview.
};

/// Keeps the communities of the workspace's view up to date: first the two brains, then everybody.
class CommunityFinder : public QObject {
    Q_OBJECT

public:
    explicit CommunityFinder(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }
    const FoundCommunities& found() const { return found_; }

    /// The shown run if it is of the present cohort, or null. A trained embedding is that of its model.
    RunPtr run() const;
    AnalysisRequest request() const;

    /// It computes only while somebody looks.
    void setWatched(bool watched);
    void retry();
    void changeView(const std::function<void(CommunityView&)>& change);

signals:
    void foundChanged();
    void stopped(const QString& reason);

private:
    struct Wish {
        StudyPlan plan;
        std::string numerics;
        BrainChoices brains;

        bool operator==(const Wish&) const = default;
    };

    void forget();
    void follow();
    void findEverybody(const AnalysisRequest& asked);
    void take(FoundCommunities found);

    Workspace& workspace_;
    BackgroundTask previewing_;
    BackgroundTask finding_;
    std::shared_ptr<Memo> tools_ = std::make_shared<Memo>();
    std::optional<Wish> pursued_;
    FoundCommunities found_;
    bool watched_ = false;
};

}  // namespace cohortex
