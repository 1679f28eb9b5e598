#pragma once

#include "ui/pages/person/assessor_cache.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace cohortex {

class Plot;
class TextTable;

/// Where a person's score stands, and who is like them.
class StandingTab : public QWidget {
public:
    explicit StandingTab(Workspace& workspace);

    void present(const AssessedPtr& assessed);

private:
    /// The column of the subject table that stands beside the neighbours, or empty.
    std::string column() const;
    void offerChoices();
    void listNeighbours();

    AssessedPtr assessed_;
    Plot* plot_;
    QComboBox* likeness_;
    QComboBox* column_;
    TextTable* neighbours_;
    QLabel* meaning_;
};

}  // namespace cohortex
