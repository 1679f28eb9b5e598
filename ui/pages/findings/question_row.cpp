#include "ui/pages/findings/question_row.h"

#include "engine/analysis/findings/findings_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/tick_button.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <utility>

namespace cohortex {
namespace {

void addLabelled(QHBoxLayout& row, const QString& text, QWidget* control) {
    auto* label = new QLabel(text);
    label->setBuddy(control);
    row.addWidget(label);
    row.addWidget(control, 1);
}

}  // namespace

QuestionRow::QuestionRow(FindingsSession& session)
    : session_(session),
      from_(new TickButton(tr("Regions or networks to focus on"), "findingsFocus", tr("everything"))),
      to_(new TickButton(tr("The other ends of their connections"), "findingsFocusTo", tr("everything"))),
      moderator_(new SearchBox(tr("Interaction with"), "findingsModerator")), contrast_(new QWidget),
      positive_(new TickButton(tr("The classes on one side of a contrast"), "findingsContrast", tr("all groups"))),
      reference_(
          new TickButton(tr("The classes that they are compared with"), "findingsContrastWith", tr("each other"))) {
    auto* sides = new QHBoxLayout(contrast_);
    sides->setContentsMargins({});
    addLabelled(*sides, tr("Compare"), positive_);
    addLabelled(*sides, tr("with"), reference_);
    QPushButton* tests = plainButton(tr("Tests tried"), "findingsTried");
    auto* menu = new QMenu(tests);
    tests->setMenu(menu);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    addLabelled(*row, tr("Focus on"), from_);
    addLabelled(*row, tr("to"), to_);
    addLabelled(*row, tr("Interaction with"), moderator_);
    row->addWidget(contrast_, 2);
    row->addWidget(tests);

    for (TickButton* end : {from_, to_}) {
        connect(end, &TickButton::edited, this, [this] {
            session_.editRequest(
                [this](FindingsRequest& request) { request.focus = {from_->ticked(), to_->ticked()}; });
        });
    }
    for (TickButton* side : {positive_, reference_}) {
        connect(side, &TickButton::edited, this, &QuestionRow::editContrast);
    }
    connect(moderator_, &QComboBox::activated, this, [this](int index) {
        session_.editRequest([&](FindingsRequest& request) {
            request.effect = effectName();
            request.moderator = index == 0 ? "" : moderator_->itemText(index).toStdString();
            if (request.adjust) {
                std::erase(*request.adjust, request.effect);
            }
        });
    });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listTests(*menu); });
    connect(&session, &FindingsSession::findingsChanged, this, &QuestionRow::showRequest);
    showRequest();
}

std::string QuestionRow::effectName() const {
    const std::string& named = session_.workspace().work().findings.effect;
    const Texts variables = session_.variables();
    return named.empty() && !variables.empty() ? variables.front() : named;
}

void QuestionRow::editContrast() {
    const Contrast contrast{positive_->ticked(), reference_->ticked()};
    if (contrast.positive.empty() != contrast.reference.empty()) {
        return;  // The other side is still to be chosen.
    }
    session_.editRequest([&](FindingsRequest& request) {
        request.contrast = contrast.positive.empty() ? std::nullopt : std::optional(contrast);
    });
}

void QuestionRow::listTests(QMenu& menu) {
    Workspace& workspace = session_.workspace();
    const Work& work = workspace.work();
    const Texts variables = session_.variables();
    const auto isKept = [&](const FindingsRequest& request) {
        return std::ranges::any_of(work.keptFindings,
                                   [&](const FindingsRequest& kept) { return kept.asksSameAs(request); });
    };
    menu.clear();
    QAction* keep = menu.addAction(tr("Keep this test in the report"), this, [&workspace](bool wanted) {
        const FindingsRequest& present = workspace.work().findings;
        std::vector<FindingsRequest> kept = workspace.work().keptFindings;
        std::erase_if(kept, [&](const FindingsRequest& one) { return one.asksSameAs(present); });
        if (wanted) {
            kept.push_back(present);
        }
        workspace.setKeptFindings(kept);
    });
    keep->setObjectName("findingsKeep");
    keep->setCheckable(true);
    keep->setChecked(isKept(work.findings));
    menu.addSeparator();
    const std::vector<FindingsRequest> here = work.triedHere();
    for (const FindingsRequest& tried : here) {
        const QString title = qText(requestTitle(tried, variables.empty() ? "" : variables.front())).replace('&', "&&");
        menu.addAction(isKept(tried) ? tr("%1 (in the report)").arg(title) : title, this,
                       [&workspace, tried] { workspace.setFindingsRequest(tried); });
    }
    if (const std::size_t others = work.triedFindings.size() - here.size(); others > 0) {
        menu.addAction(tr("%1 more with other people, groups, visits or measures").arg(others))->setEnabled(false);
    }
}

void QuestionRow::showRequest() {
    const FindingsRequest& request = session_.workspace().work().findings;
    // A project made on the command line may name a region by its code.
    for (const auto& [end, ticked] : {std::pair(from_, request.focus.from), std::pair(to_, request.focus.to)}) {
        Texts places = session_.focusNames();
        std::ranges::copy_if(ticked, std::back_inserter(places),
                             [&](const auto& name) { return !contains(places, name); });
        end->setItems(places, ticked);
    }

    const Texts classes = session_.classesOf(effectName());
    const Contrast contrast = request.contrast.value_or(Contrast());
    contrast_->setVisible(classes.size() > 2 || request.contrast);
    positive_->setItems(classes, contrast.positive);
    reference_->setItems(classes, contrast.reference);

    Texts moderators = session_.variables();
    std::erase_if(moderators, [&](const std::string& name) {
        return name == effectName() || name == kMeanChange || session_.classesOf(name).size() > 2;
    });
    // A project made on the command line may name a column that would not be offered.
    if (!request.moderator.empty() && !contains(moderators, request.moderator)) {
        moderators.push_back(request.moderator);
    }
    // Findings may arrive while the user searches in the box, so it is changed only if it has to be.
    if (std::exchange(moderators_, moderators) != moderators || moderator_->count() == 0) {
        moderator_->clear();
        moderator_->addItem(tr("nothing"));
        for (const std::string& name : moderators) {
            moderator_->addItem(qText(name));
        }
    }
    if (const int index = std::max(0, moderator_->findText(qText(request.moderator)));
        index != moderator_->currentIndex()) {
        moderator_->setCurrentIndex(index);
    }
}

}  // namespace cohortex
