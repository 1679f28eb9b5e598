#pragma once

#include <QString>
#include <functional>

#include "ui/widgets/choosing.h"

class QWidget;

// None of these waits for its answer, so background work goes on behind them.
namespace cohortex {

void askForProject(QWidget& parent, const PathHandler& chosen);
void askForResultFolder(QWidget& parent, const PathHandler& chosen);
void askProjectName(QWidget& parent, const QString& name, const PathHandler& chosen,
                    const std::function<void()>& declined);

struct UnsavedWork {
    QString name;
    QString failure;         ///< Why it cannot stay where it is; empty if it can.
    bool canReturn = false;  ///< The window still shows it.
};

enum class UnsavedAnswer { Save, Keep, Discard };

/// `answered` is not called if the user returns to the work.
void askAboutUnsavedWork(QWidget& parent, const UnsavedWork& work, const std::function<void(UnsavedAnswer)>& answered);

/// Asks before something is lost for good. `verb`, such as "Remove", is the title and the button.
void confirmRemoval(QWidget& parent, const QString& verb, const QString& question,
                    const std::function<void()>& confirmed);

}  // namespace cohortex
