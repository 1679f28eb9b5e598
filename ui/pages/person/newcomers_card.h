#pragma once

#include "engine/core/ambiguity.h"
#include "ui/pages/person/assessor_cache.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace cohortex {

class TextTable;

/// Scores new scans with the newest model, and lists everybody whom the project has kept.
class NewcomersCard : public Card {
    Q_OBJECT

public:
    explicit NewcomersCard(Workspace& workspace);

    /// It forgets what it has prepared when other work is opened.
    const AssessorCache& assessors() const { return assessors_; }

    void scoreFiles(const QStringList& paths, Recipe recipe = {});
    void deselect();

    /// Scores again, as from a training scanner, every listed scan of the chosen one's model whose scanner is not
    /// known.
    void takeAsSameScanner();

    /// Those of the listed people whom that model assessed.
    std::vector<Assessment> assessedBy(const PreparedModel& prepared) const;

signals:
    /// Null once the last person has been removed.
    void personChosen(const cohortex::AssessedPtr& assessed);
    void refused(const QString& message);

private:
    struct Scored {
        Newcomers newcomers;
        std::vector<AssessedPtr> assessed;
        QStringList notes;
        std::optional<Ambiguity> question;
    };

    static Scored scoreScans(const AssessorCache& assessors, const SavedModelPtr& model, const Cohort& scans,
                             bool sameScanner, const Job& job);

    void followModel();
    void reopen();
    void chooseScans(bool folder);
    void chooseTable();
    void scoreSimulated();
    void keep(const Scored& scored);
    void editParticulars();
    void remove();
    void list(int chosenRow);
    void choose(int row);

    Workspace& workspace_;
    AssessorCache assessors_;
    BackgroundTask task_;
    BackgroundTask reopening_;
    std::map<NewcomerPtr, AssessedPtr> assessed_;
    QStringList paths_;            ///< Of the scans that were last chosen.
    std::filesystem::path table_;  ///< Of their covariates.
    QPushButton* simulate_;
    TextTable* scans_;
    QWidget* edits_;
    QLabel* notes_;
};

}  // namespace cohortex
