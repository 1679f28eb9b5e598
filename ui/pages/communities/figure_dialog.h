#pragma once

#include "ui/pages/communities/community_finder.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QVBoxLayout;

namespace cohortex {

/// Lays out the figure of brains A and B beside a preview, and saves it for print. It deletes itself when closed.
class FigureDialog : public QDialog {
public:
    FigureDialog(CommunityFinder& finder, QWidget* parent);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeChoices();
    QCheckBox* makeTick(const QString& text, const QString& name, bool ticked,
                        const std::function<void(FigurePlan&, bool)>& apply);
    template <typename Choice>
    QList<QCheckBox*> makeTicks(const QStringList& texts, const Texts& names, std::set<Choice> FigurePlan::* member);
    const FigurePlan& plan() const { return finder_.workspace().work().communities.figure; }
    std::function<QImage(double)> printer() const;
    void drawPreview();
    void fitPreview();
    void save(const QString& suffix, std::string (*encode)(const QImage&));

    CommunityFinder& finder_;
    FoundCommunities found_;
    BackgroundTask drawing_;
    QImage image_;
    QLabel* preview_;
    QLabel* size_;
};

}  // namespace cohortex
