#pragma once

#include "ui/state/background_task.h"

#include <QWidget>

class QVBoxLayout;

namespace cohortex {

class Card;
class Workspace;
struct Draft;
struct Work;

/// Puts a project or a result folder at the top of the recent work.
void rememberWork(const QString& path, const Work& work);

/// For the Start page: the drafts that a crash or an undecided user left, and the recent projects and result folders.
class RecentWork : public QWidget {
    Q_OBJECT

public:
    explicit RecentWork(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Discards the draft first, if one is named.
    void refresh(const QString& discarded = {});
    Card* makeDraftCard(const std::vector<Draft>& drafts);
    Card* makeRecentCard(const QStringList& paths);

    Workspace& workspace_;
    QVBoxLayout* column_;
    BackgroundTask task_;
};

}  // namespace cohortex
