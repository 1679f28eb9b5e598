#pragma once

#include <QWidget>

namespace cohortex {

class ImportSession;

/// The subject table's columns, each with a box that shows and changes what it is used for.
QWidget* makeColumnRoles(ImportSession& session);

}  // namespace cohortex
