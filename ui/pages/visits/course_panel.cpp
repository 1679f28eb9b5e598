#include "ui/pages/visits/course_panel.h"

#include "engine/analysis/prediction/assessment.h"
#include "engine/cohort/several_measures.h"
#include "engine/store/models/saved_model.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/person_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>

namespace cohortex {
namespace {

/// More are shown at even steps, from the first to the last.
constexpr int kMostVisitsSideBySide = 4;

struct CourseShown {
    QString sentence;
    bool flagged = false;
    std::vector<Scene> visits;
    Scene change;
    Table scores;
    Table deviations;
};

/// Nothing if the model cannot read these scans.
void addModelScores(Table& table, const Cohort& change, int person, const SavedModel& model, const Job& job) {
    Cohort own = visitsOfPerson(change, person);
    if (!model.predictor.measures) {
        own = shownMeasureAlone(std::move(own));
    }
    const auto lacksCovariates = [&](const Subject& one) {
        return !model.predictor.model->lacks(one.observation).empty();
    };
    if (!model.takesAsTheyAre(own) || std::ranges::any_of(own.subjects, lacksCovariates)) {
        return;
    }
    const Texts visits = convertAll(own.subjects, [](const Subject& one) { return one.identity.visit.name; });
    const auto assessed =
        Assessor(model.predictor, job).assess(std::move(own), [](const Subject&) { return true; }, job);
    std::vector<TableCell> row{fmt::format("Model's score ({})", model.predictor.targetName)};
    for (const TableColumn& column : std::span(table.columns).subspan(1)) {
        const auto visit = std::ranges::find(visits, column.title);
        const std::ptrdiff_t place = visit - visits.begin();
        row.emplace_back(visit == visits.end()
                             ? ""
                             : fmt::format("{:.2f}", assessed[place].standing.scores[model.predictor.positiveGroup]));
    }
    table.rows.push_back(std::move(row));
}

CourseShown showCourse(const VisitResults& results, int person) {
    const Cohort& cohort = results.cohort();
    const Deviations deviations = results.usual.of(person);
    CourseShown shown{qText(results.usual.sentence(person)), !deviations.flagged().empty(), {}, results.blank,
                      scoresByVisit(cohort, person),         results.usual.table({person})};
    const std::vector<VisitScan>& visits = cohort.subjects[person].observation.scan->visits;
    const int count = std::min<int>(std::ssize(visits), kMostVisitsSideBySide);
    for (int place = 0; place < count; ++place) {
        const VisitScan& visit = visits[place * (visits.size() - 1) / (count - 1)];
        Scene& scene = shown.visits.emplace_back(results.blank);
        paintCommunities(scene, results.communities.of(visit), results.communities.names());
        scene.title = QObject::tr("Communities at '%1'").arg(qText(cohort.visitSummary->visits[visit.visit]));
    }
    shown.change.title = QObject::tr("Change in each region's mean connectivity");
    if (const int regions = cohort.regionCount(); deviations.z.size() > 0) {
        paintRegionValues(shown.change, deviations.z.tail(regions), -kDeviationScale, kDeviationScale,
                          QObject::tr("z against the usual change"));
        for (const int place : deviations.flagged()) {
            if (const int region = results.usual.measures().regionOf(results.usual.items()[place]); region >= 0) {
                shown.change.nodes[region].marked = true;
            }
        }
    }
    return shown;
}

}  // namespace

CoursePanel::CoursePanel(Workspace& workspace)
    : workspace_(workspace), task_(*this, workspace.jobs()),
      person_(new SearchBox(QObject::tr("Person"), "coursePerson")), sentence_(new Banner("courseSentence")),
      change_(new SceneView),
      scores_(new TextTable(QObject::tr("Scores at each visit"), "courseScores", QList<int>{0})),
      deviations_(new TextTable(QObject::tr("Changes, the most unusual first"), "courseDeviations", QList<int>{0})) {
    auto* visits = new QHBoxLayout;
    for (int place = 0; place < kMostVisitsSideBySide; ++place) {
        SceneView* view = visits_.emplace_back(new SceneView);
        view->setObjectName(QStringLiteral("courseVisit%1").arg(place + 1));
        view->setAccessibleName(QObject::tr("The communities at a visit"));
        visits->addWidget(view, 1);
    }
    change_->setObjectName("courseChange");
    change_->setAccessibleName(QObject::tr("The change in each region"));
    visits->addWidget(change_, 1);
    std::vector<SceneView*> views = visits_;
    views.push_back(change_);
    auto* brains = new Card;
    brains->body()->addLayout(visits, 1);
    brains->body()->addWidget(new SceneControls(views));
    person_->setMinimumContentsLength(20);
    auto* top = new QHBoxLayout;
    top->addWidget(new QLabel(person_->accessibleName()));
    top->addWidget(person_);
    top->addWidget(sentence_, 1);
    auto* tables = new QHBoxLayout;
    tables->addWidget(scores_, 2);
    tables->addWidget(deviations_, 3);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(brains, 7);
    column->addLayout(tables, 3);

    // What is shown is another person's until the work is done.
    connect(&task_, &WatchedTaskBase::stopped, this, [this, brains](const QString& failure) {
        sentence_->setMessage(failure, Tone::Danger);
        std::ranges::for_each(std::array<QWidget*, 3>{brains, scores_, deviations_}, &QWidget::hide);
    });
    connect(&task_, &WatchedTaskBase::requested, this, [this, brains] {
        brains->show();
        deviations_->show();
    });
    connect(person_, &QComboBox::activated, this, &CoursePanel::showPerson);
    connect(&workspace, &Workspace::modelAdded, this, &CoursePanel::showPerson);
    connect(&workspace, &Workspace::subjectSelected, this, [this] {
        const CohortPtr& analysed = workspace_.cohort();
        const int row = results_ && analysed ? subjectIndex(*analysed, workspace_.selectedSubject()) : -1;
        if (const int person = row < 0 ? -1 : subjectIndex(results_->cohort(), analysed->subjects[row].person().name);
            person >= 0) {
            person_->setCurrentIndex(person);
            showPerson();
        }
    });
}

void CoursePanel::present(const VisitResultsPtr& results) {
    results_ = results;
    const QString chosen = person_->currentText();
    person_->clear();
    person_->addItems(subjectChoices(results->cohort()));
    person_->setCurrentIndex(std::max(0, person_->findText(chosen)));
    showPerson();
}

void CoursePanel::showPerson() {
    const int person = person_->currentIndex();
    if (!results_ || person < 0) {
        return;
    }
    const auto& models = workspace_.work().models;
    const SavedModelPtr model = models.empty() ? nullptr : models.back();
    task_.ask(
        {results_, person, model.get()},
        [results = results_, person, model](const TaskJob& job) {
            CourseShown shown = showCourse(*results, person);
            if (model) {
                addModelScores(shown.scores, results->cohort(), person, *model, job);
            }
            return shown;
        },
        [this](CourseShown shown) {
            sentence_->setMessage(shown.sentence, shown.flagged ? Tone::Warning : Tone::Neutral);
            for (std::size_t place = 0; place < visits_.size(); ++place) {
                visits_[place]->setVisible(place < shown.visits.size());
                if (place < shown.visits.size()) {
                    visits_[place]->setScene(std::move(shown.visits[place]));
                }
            }
            change_->setScene(std::move(shown.change));
            scores_->setVisible(!shown.scores.rows.empty());
            scores_->setTable(shown.scores);
            deviations_->setTable(shown.deviations);
        });
}

}  // namespace cohortex
