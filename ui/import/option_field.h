#pragma once

#include <QString>

class QWidget;

namespace cohortex {

class ImportSession;
struct ImportOption;

/// A control that shows and changes one option of the session, named "import-" and the option's name.
/// `whenEmpty` says what it means to give no value.
QWidget* makeOptionField(ImportSession& session, const ImportOption& option, const QString& title,
                         const QString& whenEmpty);

}  // namespace cohortex
