#pragma once

class QWidget;

namespace cohortex {

class ImportSession;
struct Recipe;

/// A field for every import option: those that most cohorts need in view, the others folded away.
QWidget* makeOptionForm(ImportSession& session);

/// A message with the titles of the form's fields in place of command-line options.
QString withFieldTitles(QString message);

/// The field of the first option that an error names, else of one whose file or value it quotes; null if there is none.
QWidget* fieldAtFault(const QString& message, const Recipe& recipe, const QWidget& form);

/// Unfolds its section, scrolls to it and gives it the focus.
void revealField(QWidget& field);

}  // namespace cohortex
