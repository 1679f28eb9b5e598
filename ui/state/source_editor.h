#pragma once

#include "ui/state/cohort_editor.h"

#include <QObject>

#include <functional>

namespace cohortex {

/// Reads the cohort's files again in another way, and keeps the user's choices and runs.
class SourceEditor : public QObject {
public:
    explicit SourceEditor(CohortEditor& editor);

    /// False for the demo, which has no files.
    bool hasFiles() const;

    /// A change that fails raises an error and is forgotten.
    void change(const std::function<void(Source&)>& edit);

    /// Makes the choices with this answer, for which the files may have to be read again.
    void answer(const std::string& option, const std::string& value, const Choices& choices);

private:
    void readAgain(const Choices& choices);

    CohortEditor& editor_;
    BackgroundTask task_;
    Source pending_;
};

}  // namespace cohortex
