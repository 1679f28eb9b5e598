#include "ui/pages/explore/map_panel.h"

#include "engine/analysis/exploration/exploration_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/core/text.h"
#include "engine/store/tables/exploration_tables.h"
#include "ui/pages/explore/map_view.h"
#include "ui/pages/explore/trait_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/search_box.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <algorithm>
#include <iterator>

namespace cohortex {
namespace {

constexpr int kTraitCharts = 4;

/// The usual covariates, and then whatever else there is. The groups come last, since they are the colours already.
QStringList usualCharts(const Traits& traits) {
    QStringList names;
    for (const VariableKey& key : {kAge, kMotion, kSite, kSex}) {
        if (const Trait* trait = traits.find(key)) {
            names.append(qText(trait->name()));
        }
    }
    for (const Trait& trait : traits.all) {
        const bool score = trait.kind == Trait::Kind::Target && trait.variable.isQuantity();
        if (score || (trait.kind != Trait::Kind::Target && trait.variable.key != kVolumes)) {
            names.insert(score ? 0 : names.size(), qText(trait.name()));
        }
    }
    if (!traits.all.empty()) {
        names.append(qText(traits.all.front().name()));
    }
    names.removeDuplicates();
    return names;
}

}  // namespace

MapPanel::MapPanel(Explorer& explorer)
    : explorer_(explorer), headline_(plainLabel({}, TextStyle::Heading, "mapHeadline")),
      subheading_(plainLabel({}, TextStyle::Muted, "mapSubheading")),
      colour_(new SearchBox(tr("Colour by"), "mapColour")), placing_(choiceBox(tr("What the map shows"), "mapAxes")),
      adjusted_(new QCheckBox(tr("Remove covariates"))) {
    auto* view = new MapView(explorer);
    exports_ = figureMenuButton(*view, [this] { return mapFigure(explorer_.cohort(), explorer_.shown().picture); });
    exports_->menu()->addAction(tr("Export all five axes as CSV…"), this, [this] {
        saveAs(*this, "map", "csv", [map = explorer_.shown().map] { return mapCsv(*map, nullptr); });
    });
    adjusted_->setObjectName("removeCovariates");
    colour_->setMinimumContentsLength(12);
    placing_->setMinimumContentsLength(12);

    auto* controls = new QHBoxLayout;
    controls->addWidget(new QLabel(colour_->accessibleName()));
    controls->addWidget(colour_);
    controls->addWidget(placing_);
    controls->addWidget(adjusted_);
    controls->addStretch(1);
    controls->addWidget(exports_);
    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    words->addWidget(headline_);
    words->addWidget(subheading_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 0);
    column->addLayout(words);
    column->addLayout(controls);
    column->addWidget(view, 1);
    column->addLayout(makeCharts());

    connect(colour_, &QComboBox::activated, this, [this](int index) {
        explorer_.changeRequest(
            [&](auto& request) { request.colour = colour_->itemData(index).toString().toStdString(); });
    });
    connect(placing_, &QComboBox::activated, this, [this](int index) { explorer_.chooseMap(offered_[index]); });
    connect(adjusted_, &QCheckBox::clicked, this,
            [this](bool ticked) { explorer_.changeRequest([&](auto& request) { request.adjusted = ticked; }); });
    connect(&explorer, &Explorer::traitsChanged, this, &MapPanel::listTraits);
    connect(&explorer, &Explorer::changed, this, &MapPanel::showMap);
    connect(&explorer.workspace(), &Workspace::shownRunChanged, this, &MapPanel::listMapChoices);
    showMap();
}

QLayout* MapPanel::makeCharts() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(2);
    for (int place = 0; place < kTraitCharts; ++place) {
        const Chart chart{
            new SearchBox(tr("Column of chart %1").arg(place + 1), QStringLiteral("chartColumn%1").arg(place + 1)),
            new TraitChart(explorer_, QStringLiteral("chart%1").arg(place + 1))};
        chart.box->setMinimumContentsLength(4);
        grid->addWidget(chart.box, 0, place);
        grid->addWidget(chart.view, 1, place);
        grid->setColumnStretch(place, 1);
        connect(chart.box, &QComboBox::activated, this,
                [this, chart](int index) { chart.view->setTrait(&explorer_.shown().traits->all[index]); });
        charts_.push_back(chart);
    }
    return grid;
}

void MapPanel::listTraits() {
    const TraitsPtr& traits = explorer_.shown().traits;
    QStringList names;
    QStringList spare;
    if (traits) {
        std::ranges::transform(convertAll(traits->all, &Trait::name), std::back_inserter(names), qText);
        spare = usualCharts(*traits);
    }
    const auto fill = [&](QComboBox& box) {
        box.clear();
        for (const QString& name : std::as_const(names)) {
            box.addItem(qText(columnTitle(name.toStdString())), name);
        }
    };
    fill(*colour_);
    for (const Chart& chart : charts_) {
        spare.removeAll(chart.box->currentData().toString());
    }
    for (const Chart& chart : charts_) {
        auto index = static_cast<int>(names.indexOf(chart.box->currentData().toString()));
        if (index < 0 && !spare.isEmpty()) {
            index = static_cast<int>(names.indexOf(spare.takeFirst()));
        }
        fill(*chart.box);
        chart.box->setCurrentIndex(index);
        chart.box->setVisible(index >= 0);
        chart.view->setTrait(index < 0 ? nullptr : &traits->all[index]);
    }
}

void MapPanel::listMapChoices() {
    const PeopleMapPtr& map = explorer_.shown().map;
    offered_ = {{{0, 1}}, {{0, 2}}, {{1, 2}}, {{3, 4}}};
    std::erase_if(offered_, [&](const MapChoice& one) { return one.axes[1] >= (map ? std::ssize(map->axes) : 2); });
    if (explorer_.workspace().shownRun()) {
        offered_.push_back({.trained = true});
    }
    placing_->clear();
    for (const MapChoice& choice : offered_) {
        placing_->addItem(choice.trained ? tr("Trained score")
                                         : tr("Axes %1 and %2").arg(choice.axes[0] + 1).arg(choice.axes[1] + 1));
        if (choice == explorer_.mapChoice()) {
            placing_->setCurrentIndex(placing_->count() - 1);
        }
    }
}

void MapPanel::showMap() {
    const Explored& shown = explorer_.shown();
    headline_->setText(shown.map ? qText(mapHeadline(*shown.map)) : tr("Map of people"));
    subheading_->setText(shown.map ? qText(mapSubheading(*shown.map)) : QString());
    colour_->setCurrentIndex(shown.colour == nullptr ? -1 : static_cast<int>(shown.colour - shown.traits->all.data()));
    exports_->setEnabled(shown.map != nullptr);
    listMapChoices();

    Texts covariates;
    if (shown.traits) {
        for (const Trait& trait : shown.traits->all) {
            if (trait.kind == Trait::Kind::Covariate) {
                covariates.push_back(trait.variable.key.title());
            }
        }
    }
    adjusted_->setEnabled(!covariates.empty());
    adjusted_->setChecked(explorer_.request().adjusted && !covariates.empty());
    adjusted_->setToolTip(plainToolTip(covariates.empty()
                                           ? tr("This cohort has no covariates.")
                                           : tr("Map what is left after %1.").arg(qText(spokenList(covariates)))));
}

}  // namespace cohortex
