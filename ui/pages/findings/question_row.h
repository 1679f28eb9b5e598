#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace cohortex {

class TickButton;

/// The row for a planned question: a focus, an interaction or a contrast. It also lists the tests that were tried.
class QuestionRow : public QWidget {
    Q_OBJECT

public:
    explicit QuestionRow(FindingsSession& session);

private:
    std::string effectName() const;
    void editContrast();
    void listTests(QMenu& menu);
    void showRequest();

    FindingsSession& session_;
    TickButton* from_;
    TickButton* to_;
    QComboBox* moderator_;
    Texts moderators_;  ///< Its items, after the first.
    QWidget* contrast_;
    TickButton* positive_;
    TickButton* reference_;
};

}  // namespace cohortex
