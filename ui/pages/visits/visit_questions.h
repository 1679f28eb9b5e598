#pragma once

#include "engine/analysis/visits/visit_options.h"
#include "ui/state/cohort_editor.h"
#include "ui/state/watched_task.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QPushButton;

namespace cohortex {

class Banner;
class TextTable;

/// Asks which question is meant, and makes it the choice of every page.
class VisitQuestions : public QWidget {
    Q_OBJECT

public:
    explicit VisitQuestions(Workspace& workspace);

private:
    struct Question {
        VisitChoice visits;
        std::string effect;   ///< Of the findings; empty for the groups.
        std::string outcome;  ///< In place of the groups, if it is to be predicted.
        std::string rule;     ///< Of the outcome, if it is a new column.
    };

    QPushButton* addQuestion(const QString& name, const QString& text, const QString& explanation, QWidget* control,
                             const std::function<Question()>& question);
    VisitChoice chosenChange() const;
    /// Null unless an outcome is being predicted in place of the groups.
    const Recipe* armsSetAside() const;
    Question forecast() const;
    void ask(const Question& question);
    void refresh();
    void showOptions(const VisitOptions& options);

    Workspace& workspace_;
    CohortEditor editor_;
    WatchedTask<CohortPtr> listing_;
    Banner* heading_;
    QGridLayout* grid_;
    QComboBox* from_;
    QComboBox* to_;
    QComboBox* visit_;
    QComboBox* score_;
    QComboBox* laterOutcome_;
    QComboBox* changeOutcome_;
    QCheckBox* randomised_;
    TextTable* flow_;
    QList<QPushButton*> onGroups_;
    QPushButton* onScore_ = nullptr;
    Texts visits_;
    QString nextPage_;  ///< Opens once the choice has been applied.
};

}  // namespace cohortex
