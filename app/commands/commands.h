#pragma once

#include "app/command.h"

namespace cohortex {

// Data
Command inspectCommand();

// Studies
Command evaluateCommand();
Command sweepCommand();

// Models

// Sharing
Command projectCommand();
Command reportCommand();

// Cluster

// About the program
Command helpCommand();

}  // namespace cohortex
