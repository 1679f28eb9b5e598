#pragma once

class QWidget;

namespace cohortex {

class ImportSession;

/// A field for every import option: those that most cohorts need in view, the others folded away.
QWidget* makeOptionForm(ImportSession& session);

}  // namespace cohortex
