#pragma once

class QString;
class QWidget;

namespace cohortex {

class BackgroundTask;

/// A task's stage, a bar and a button that stops it, shown only while it runs. The button is named `name` + "Stop".
QWidget* makeTaskProgress(BackgroundTask& task, const QString& name);

}  // namespace cohortex
