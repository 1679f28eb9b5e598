#pragma once

#include "ui/widgets/page_stack.h"

namespace cohortex {

class Workspace;

/// Shows `content` while a cohort is open, and otherwise offers to open one. `purpose` says what it is needed for.
class CohortGate : public PageStack {
public:
    CohortGate(Workspace& workspace, const QString& purpose, QWidget* content);
};

}  // namespace cohortex
