#pragma once

#include <QString>
#include <vector>

class QWidget;

namespace cohortex {

class Workspace;

struct PageEntry {
    QString id;    ///< For Workspace::pageRequested. The page's object name is this and "Page".
    QString step;  ///< Of a study: the heading that it stands under in the side bar.
    QString title;
    QString purpose;  ///< One line, beside the title.
    QWidget* (*create)(Workspace& workspace) = nullptr;
    QString help;                   ///< Its part of the guide.
    int shortcut = 0;               ///< With Ctrl; 0 for none.
    bool needsVisitChoice = false;  ///< The Visits page stands in for it until a question is chosen.
};

/// Whether the open cohort has visits, and no question has been chosen.
bool awaitsVisitChoice(const Workspace& workspace);

/// In the order of the side bar.
std::vector<PageEntry> pageTable();

}  // namespace cohortex
