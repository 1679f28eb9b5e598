#pragma once

#include "engine/analysis/explanation/pair_comparison.h"
#include "ui/state/watched_task.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace cohortex {

class TextTable;

/// Chooses two people, and lists where they are alike and where they differ. It computes only while it is shown.
class PairPanel : public QWidget {
    Q_OBJECT

public:
    explicit PairPanel(Workspace& workspace);

    /// Runs on another thread.
    using Comparer = std::function<PairComparison(std::array<int, 2> subjects, const Job& job)>;

    /// Null empties it.
    void setExplanation(ExplanationPtr explanation, Comparer comparer);

    /// Empty until the chosen two have been compared.
    const std::optional<PairComparison>& comparison() const { return comparison_; }

signals:
    void comparisonChanged();

private:
    void followSubject();
    void compare();
    void setComparison(std::optional<PairComparison> comparison, const QString& summary);

    Workspace& workspace_;
    WatchedTask<std::array<int, 2>> task_;
    ExplanationPtr explanation_;
    Comparer comparer_;
    std::optional<PairComparison> comparison_;
    std::array<QComboBox*, 2> people_;
    QLabel* summary_;
    TextTable* table_;
};

}  // namespace cohortex
