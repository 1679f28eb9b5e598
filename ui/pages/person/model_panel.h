#pragma once

#include "engine/store/models/saved_model.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace cohortex {

/// Trains, opens and saves the model that scores new people: the newest of the workspace.
class ModelPanel : public Card {
    Q_OBJECT

public:
    explicit ModelPanel(Workspace& workspace);

    /// Null until one is trained or opened.
    const SavedModelPtr& model() const { return model_; }

    void open(const QString& path);

signals:
    void modelChanged();

private:
    void train();
    void chooseFile();
    void askAndSave();
    void askAndRemove();
    void adopt(SavedModel model);
    void refresh();

    Workspace& workspace_;
    BackgroundTask task_;
    SavedModelPtr model_;
    QLabel* summary_;
    QPushButton* train_;
    QPushButton* save_;
    QPushButton* validate_;
    QPushButton* remove_;
};

}  // namespace cohortex
