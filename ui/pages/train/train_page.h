#pragma once

#include "ui/state/trainer.h"

#include <QWidget>

namespace cohortex {

class TrainPage : public QWidget {
public:
    explicit TrainPage(Workspace& workspace);

private:
    Trainer trainer_;
};

}  // namespace cohortex
