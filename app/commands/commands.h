#pragma once

#include "app/command.h"

namespace cohortex {

// Data
Command inspectCommand();

// Studies

// Models

// Sharing
Command projectCommand();
Command reportCommand();

// Cluster

// About the program
Command helpCommand();

}  // namespace cohortex
