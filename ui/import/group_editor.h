#pragma once

#include "ui/widgets/controls.h"

#include <string>
#include <vector>

class QLineEdit;

namespace cohortex {

class ImportSession;

/// Names the groups, as in 1 = autism, and chooses the one that a high score stands for.
class GroupEditor : public Card {
public:
    explicit GroupEditor(ImportSession& session);

private:
    void refresh();
    void rebuildRows();
    void sendNames();

    ImportSession& session_;
    QFormLayout* rows_;
    QComboBox* positive_;
    std::vector<std::string> labels_;  ///< As the table spells them.
    std::vector<QLineEdit*> names_;
};

}  // namespace cohortex
