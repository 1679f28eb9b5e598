#pragma once

#include "ui/pages/person/judge.h"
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

    void present(const JudgedPtr& judged);

    /// The score of the subject table that stands beside the neighbours, or empty.
    std::string column() const;

private:
    void offerChoices();
    void listNeighbours();

    JudgedPtr judged_;
    Plot* plot_;
    QComboBox* likeness_;
    QComboBox* column_;
    TextTable* neighbours_;
    QLabel* meaning_;
};

}  // namespace cohortex
