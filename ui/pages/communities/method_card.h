#pragma once

#include "ui/pages/communities/community_finder.h"
#include "ui/widgets/controls.h"

namespace cohortex {

class NumberSlider;

/// The settings that shape the communities, and how well those replicate.
class CommunityMethodCard : public Card {
public:
    explicit CommunityMethodCard(CommunityFinder& finder);

private:
    void addReplication();
    void choose(const std::string& parameter, const std::string& value);
    void chooseEmbedding(int index);
    void showSettings();
    void showReplication();

    CommunityFinder& finder_;
    QComboBox* embedding_;
    std::map<std::string, NumberSlider*> sliders_;  ///< By parameter.
    std::array<QLabel*, kReplicationMeasureCount> measures_{};
    QWidget* replication_;
    QLabel* noHalves_;
};

}  // namespace cohortex
