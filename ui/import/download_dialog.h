#pragma once

#include "engine/import/download/abide.h"
#include "ui/state/background_task.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace cohortex {

class Banner;

/// Fetches ABIDE once its terms are accepted. Nothing touches the network before Download is pressed.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    DownloadDialog(JobRunner& jobs, QWidget* parent);

    void done(int result) override;

signals:
    void downloaded(const cohortex::Recipe& options);

private:
    QWidget* makeChoices();
    QLayout* makeSiteRow();
    QLayout* makeFolderRow();
    AbideRequest request() const;
    void start();
    void finish(const AbideDownload& download);
    void enableControls();

    BackgroundTask task_;
    QListWidget* sites_;
    QComboBox* atlas_;
    QComboBox* strategy_;
    QCheckBox* everyScan_;
    QLineEdit* folder_;
    QLineEdit* source_;
    QWidget* choices_;
    QCheckBox* terms_;
    Banner* status_;
    QPushButton* start_;
};

}  // namespace cohortex
