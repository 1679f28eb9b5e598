#pragma once

#include "ui/shell/opener.h"
#include "ui/shell/reporter.h"
#include "ui/state/exporter.h"
#include "ui/state/source_editor.h"
#include "ui/state/workspace.h"

#include <QMainWindow>

class QStackedWidget;

namespace cohortex {

class Banner;
class SideBar;

/// The frame: side bar, pages (see page_table.cpp), menus (see menus.cpp) and status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    Opener& opener() { return opener_; }
    Reporter& reporter() { return reporter_; }
    QString currentPage() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    QLayout* makeHeader();
    QWidget* makeVisitButton();

    Workspace workspace_;
    CohortEditor editor_{workspace_};
    SourceEditor answers_{editor_};
    Exporter exporter_{workspace_, *this};
    Opener opener_;
    Reporter reporter_;
    SideBar* sideBar_;
    QStackedWidget* pages_;
    Banner* message_;
};

}  // namespace cohortex
