#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace cohortex {

class TextTable;

/// The results of one level, strongest first, narrowed by a search and by the session's scope.
class FindingsList : public QWidget {
    Q_OBJECT

public:
    explicit FindingsList(FindingsSession& session);

private:
    /// Empty while the NBS components are listed.
    std::optional<FindingLevel> level() const;
    void chooseLevel();
    void followFocus();
    void refresh();
    void pickRow(int row);
    void showPicked();

    FindingsSession& session_;
    BackgroundTask task_;
    QComboBox* level_;
    QLineEdit* search_;
    QPushButton* scope_;
    TextTable* table_;
    QLabel* count_;
    std::vector<int> rows_;  ///< For each row, the index of its result or component.
    FindingsFocus listed_;
};

}  // namespace cohortex
