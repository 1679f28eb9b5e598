#pragma once

#include <QWidget>

namespace cohortex {

class Workspace;

class StartPage : public QWidget {
public:
    explicit StartPage(Workspace& workspace);
};

}  // namespace cohortex
