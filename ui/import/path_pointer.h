#pragma once

#include "engine/import/files/path_fields.h"

#include <QWidget>

class QLabel;
class QScrollArea;

namespace cohortex {

class ImportSession;

/// Shows a few of the scans' paths cut into their fields, each under a box that says what it stands for.
class PathPointer : public QWidget {
public:
    explicit PathPointer(ImportSession& session);

private:
    void showProposal();
    QWidget* makeRoleBox(int field);

    ImportSession& session_;
    PathFields fields_;
    QScrollArea* paths_;
    QLabel* counts_;
};

}  // namespace cohortex
