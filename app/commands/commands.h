#pragma once

#include "app/command.h"

namespace cohortex {

// Data

// Studies

// Models

// Sharing

// Cluster

// About the program
Command helpCommand();

}  // namespace cohortex
