#pragma once

namespace cohortex {

class MainWindow;

void addMenus(MainWindow& window);

}  // namespace cohortex
