#pragma once

class QWidget;

namespace cohortex {

class ImportSession;

/// A field for every import option: those that most cohorts need in view, the others folded away.
QWidget* makeOptionForm(ImportSession& session);

/// A message with the titles of the form's fields in place of command-line options.
QString withFieldTitles(QString message);

}  // namespace cohortex
