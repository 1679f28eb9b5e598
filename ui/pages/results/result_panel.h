#pragma once

#include "engine/analysis/study/study_result.h"
#include "ui/figures/figure.h"

#include <QWidget>
#include <functional>

namespace cohortex {

class Plot;

/// One tab of the Results page.
class ResultPanel : public QWidget {
public:
    /// Called while the tab is in front, whenever the run or the method chosen for a closer look changes.
    virtual void present(const StudyResult& result, const MethodResult& chosen) = 0;
};

/// A tab that is nothing but figures, side by side.
class FigurePanel : public ResultPanel {
public:
    struct Entry {
        QString name;
        std::function<Figure(const StudyResult&, const MethodResult&)> build;
        QString placeholder;
    };

    explicit FigurePanel(std::vector<Entry> entries);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    std::vector<Entry> entries_;
    std::vector<Plot*> plots_;
};

}  // namespace cohortex
