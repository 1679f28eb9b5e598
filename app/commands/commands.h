#pragma once

#include "app/command.h"

namespace cohortex {

// Data

// Studies

// Models

// Sharing
Command projectCommand();
Command reportCommand();

// Cluster

// About the program
Command helpCommand();

}  // namespace cohortex
