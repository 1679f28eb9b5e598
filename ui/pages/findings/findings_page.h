#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedLayout;

namespace cohortex {

class Banner;
class EmptyState;

/// What differs between the groups or goes with a score, where, and how sure that is. It needs no training.
class FindingsPage : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPage(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeResults();
    void showFindings();
    void showNotice(const QString& title, const QString& explanation, QPushButton* button = nullptr);

    FindingsSession session_;
    QStackedLayout* stack_;
    EmptyState* notice_;
    QPushButton* retry_;
    QPushButton* reset_;
    Banner* sentence_;
    Banner* cautions_;
    QLabel* model_;
};

}  // namespace cohortex
