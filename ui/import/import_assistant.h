#pragma once

#include "ui/import/import_session.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QPushButton;
class QStackedWidget;

namespace cohortex {

class Banner;

/// Proposes how to read a folder, asks where the files leave a doubt, and shows the outcome before it is accepted.
class ImportAssistant : public QDialog {
    Q_OBJECT

public:
    /// `recipe` may be empty, or hold only a path.
    ImportAssistant(JobRunner& jobs, const Recipe& recipe, QWidget* parent);

    void done(int result) override;

signals:
    void imported(const cohortex::CohortPtr& cohort);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeInvitation();
    QLayout* makeSourceRow();
    QWidget* makeQuestionCard();
    QLayout* makeButtonRow();
    void chooseFolder();
    void chooseFile();
    void chooseList();
    void openPath(const QString& path);
    QWidget* faultyField() const;
    void showStatus();
    void showQuestion();

    ImportSession session_;
    bool opensWhenRead_ = false;
    QLabel* path_;
    Banner* status_;
    QPushButton* mend_;
    QPushButton* readAgain_;
    QPushButton* useAtlas_;
    QStackedWidget* pages_;  ///< The invitation, then the form.
    QLabel* question_;
    QListWidget* answers_;
    QWidget* questionCard_;
    QPushButton* open_;
};

}  // namespace cohortex
