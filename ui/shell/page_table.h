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
};

/// In the order of the side bar.
std::vector<PageEntry> pageTable();

}  // namespace cohortex
