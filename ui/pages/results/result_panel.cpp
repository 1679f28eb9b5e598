#include "ui/pages/results/result_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>

namespace cohortex {

FigurePanel::FigurePanel(std::vector<Entry> entries) : entries_(std::move(entries)) {
    auto* row = new QHBoxLayout(this);
    for (const Entry& entry : entries_) {
        Plot* plot = plots_.emplace_back(new Plot(entry.name));
        plot->setPlaceholder(entry.placeholder);
        row->addWidget(new Card({}, plot), 1);
    }
}

void FigurePanel::present(const StudyResult& result, const MethodResult& chosen) {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        plots_[index]->setFigure(entries_[index].build(result, chosen));
    }
}

}  // namespace cohortex
