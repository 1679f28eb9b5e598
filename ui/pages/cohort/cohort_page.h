#pragma once

#include "ui/state/cohort_editor.h"

#include <QWidget>

namespace cohortex {

class CohortPage : public QWidget {
public:
    explicit CohortPage(Workspace& workspace);

private:
    CohortEditor editor_;
};

}  // namespace cohortex
