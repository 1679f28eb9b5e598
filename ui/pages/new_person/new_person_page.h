#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "engine/import/ambiguity.h"
#include "engine/store/models/saved_model.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedLayout;

namespace cohortex {

class AssessmentView;
class Banner;
class EmptyState;
class ModelPanel;
class TextTable;

/// Scores scans that the model has not seen. Scans and model files may also be dropped on it.
class NewPersonPage : public QWidget {
    Q_OBJECT

public:
    explicit NewPersonPage(Workspace& workspace);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Scored {
        std::vector<Assessment> assessments;
        QStringList notes;
        std::optional<Ambiguity> question;
    };

    static Scored scoreScans(const Predictor& predictor, const Cohort& scans, const Job& job);

    QWidget* makeScansCard();
    void chooseScans(bool folder);
    void chooseTable();
    void scoreFiles(const QStringList& paths, Recipe recipe = {});
    void scoreSimulated();
    void ask(const Ambiguity& ambiguity, const QStringList& paths, const Recipe& recipe);
    void setScored(Scored scored);
    void showAssessment(int row);
    void addExports();

    BackgroundTask task_;
    std::vector<Assessment> assessments_;
    QStringList paths_;            ///< Of the scans that were last chosen.
    std::filesystem::path table_;  ///< Of their covariates.
    ModelPanel* models_;
    AssessmentView* view_;
    EmptyState* empty_;
    Banner* refusal_;
    QStackedLayout* stack_;
    QWidget* scansCard_ = nullptr;
    QPushButton* simulate_ = nullptr;
    TextTable* scans_ = nullptr;
    QLabel* notes_ = nullptr;
};

}  // namespace cohortex
