#pragma once

#include <QString>

class QWidget;

namespace cohortex {

class ImportSession;
struct RecipeOption;

/// A control that shows and changes one option of the session, named "import-" and the option's name.
/// `whenEmpty` says what it means to give no value.
QWidget* makeOptionField(ImportSession& session, const RecipeOption& option, const QString& title,
                         const QString& whenEmpty);

}  // namespace cohortex
