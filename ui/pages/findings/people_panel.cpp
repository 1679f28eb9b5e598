#include "ui/pages/findings/people_panel.h"

#include "engine/analysis/findings/findings_text.h"
#include "ui/figures/visit_figures.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>
#include <QLabel>

namespace cohortex {
namespace {

struct PeopleShown {
    QString title;
    Figure people;
    Figure sites;
    Figure visits;
};

PeopleShown showPeople(const Findings& findings, const FindingsFocus& focus) {
    const BrainMeasures& measures = findings.measures;
    const std::vector<int> ranked = findings.ranked(FindingLevel::Connections);
    const FindingId id = focus.picked.value_or(FindingId{.index = ranked.empty() ? 0 : ranked.front()});
    const bool component = focus.component >= 0;
    const PeopleBehind people = peopleBehind(findings, id.level, [&](const BrainMeasures& some) {
        return component ? some.meanOver(findings.components[focus.component].connections) : some.values(id);
    });
    const QString title =
        component
            ? QObject::tr("Mean of subnetwork %1. Its connections were chosen for their effect, so this overstates it.")
                  .arg(focus.component + 1)
            : qText(fmt::format("{}: {}", measures.title(id), testPhrase(findings.design, findings.test(id))));
    PeopleShown shown{title, peopleFigure(findings, people, measures.unit(id), true),
                      siteEffectsFigure(findings, people), visitsFigure(findings, people, id, true)};
    for (Figure* figure : {&shown.people, &shown.sites, &shown.visits}) {
        figure->exportTitle = title;
    }
    return shown;
}

}  // namespace

PeoplePanel::PeoplePanel(FindingsSession& session)
    : session_(session), task_(session.workspace().jobs()), title_(plainLabel({}, TextStyle::Body, "findingsPicked")),
      people_(new Plot("findingsPeople")), sites_(new Plot("findingsSites")), visits_(new Plot("findingsVisits")) {
    auto* row = new QHBoxLayout;
    row->addWidget(visits_, 1);
    row->addWidget(people_, 1);
    visits_->hide();
    row->addWidget(sites_, 1);
    body()->setContentsMargins(8, 6, 8, 4);
    body()->setSpacing(2);
    body()->addWidget(title_);
    body()->addLayout(row, 1);
    connect(people_, &Plot::pointClicked, this, [this](int series, int point) {
        if (const QStringList& ids = people_->figure().series[series].labels; point < ids.size()) {
            session_.workspace().selectSubject(ids[point].toStdString());
        }
    });
    connect(&session, &FindingsSession::findingsChanged, this, &PeoplePanel::refresh);
    connect(&session, &FindingsSession::focusChanged, this, &PeoplePanel::refresh);
}

void PeoplePanel::refresh() {
    if (!session_.findings()) {
        task_.cancel();
        return;
    }
    task_.start(
        [findings = session_.findings(), focus = session_.focus()](const Job&) { return showPeople(*findings, focus); },
        [this](PeopleShown shown) {
            title_->setText(shown.title);
            sites_->setVisible(!shown.sites.empty());
            sites_->setMinimumWidth(std::min<int>(24, 10 + 0.6 * shown.sites.x.landmarks.size()) *
                                    fontMetrics().height());
            visits_->setVisible(!shown.visits.empty());
            visits_->setFigure(std::move(shown.visits));
            people_->setFigure(std::move(shown.people));
            sites_->setFigure(std::move(shown.sites));
        });
}

}  // namespace cohortex
