#pragma once

#include "engine/model/method.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QStackedLayout;
class QTabWidget;

namespace cohortex {

class Banner;
class ConfoundList;
class ResultPanel;

class ResultsPage : public QWidget {
public:
    explicit ResultsPage(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeRunRow();
    void addTabs();
    void addTab(const QString& title, ResultPanel* panel, bool perMethod = false, Predicts predicts = Predicts::Both);
    void exportRun();
    void refresh();
    void presentTab();

    Workspace& workspace_;
    BackgroundTask exporting_;
    QStackedLayout* stack_;
    QComboBox* runs_;
    QComboBox* method_;
    QPushButton* restore_;
    Banner* stale_;
    Banner* verdict_;
    ConfoundList* confounds_;
    Banner* notes_;
    QTabWidget* tabs_;
    std::vector<bool> perMethod_;     ///< For each tab, whether it looks at the chosen method.
    std::vector<Predicts> predicts_;  ///< For each tab, the targets for which it shows.
};

}  // namespace cohortex
