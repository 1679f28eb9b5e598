#pragma once

#include "ui/pages/communities/community_finder.h"
#include "ui/widgets/controls.h"

namespace cohortex {

class CommunityLegend;
class NumberSlider;

/// How the two brains are drawn, and their legend.
class CommunityPictureCard : public Card {
public:
    explicit CommunityPictureCard(CommunityFinder& finder);

    const CommunityLegend& legend() const { return *legend_; }

private:
    void showChoices();

    CommunityFinder& finder_;
    QComboBox* picture_;
    QComboBox* paint_;
    NumberSlider* connections_;
    CommunityLegend* legend_;
};

}  // namespace cohortex
