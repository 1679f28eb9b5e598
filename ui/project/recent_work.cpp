#include "ui/project/recent_work.h"

#include "engine/core/platform.h"
#include "engine/store/project/drafts.h"
#include "ui/project/project_dialogs.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

namespace cohortex {
namespace {

constexpr const char* kRecentKey = "recent/paths";
constexpr const char* kContentsKey = "recent/contents";
constexpr int kRecentCount = 5;

QHBoxLayout* addWorkRow(Card& card, const QString& name, const QString& detail) {
    auto* row = new QHBoxLayout;
    QLabel* title = plainLabel(name, TextStyle::Body, "workName");
    QLabel* rest = plainLabel(detail, TextStyle::Muted, "workDetail");
    for (QLabel* label : {title, rest}) {
        label->setWordWrap(false);
        label->setMinimumWidth(1);
        row->addWidget(label, label == rest ? 1 : 0);
    }
    row->setSpacing(10);
    card.body()->addLayout(row);
    return row;
}

QString describeDraft(const Draft& draft) {
    return QObject::tr("Runs: %1, finished fits: %2. Last changed %3")
        .arg(draft.summary.runs)
        .arg(draft.summary.fits)
        .arg(draft.changed.toString("d MMM yyyy, HH:mm"));
}

}  // namespace

void rememberWork(const QString& path, const Work& work) {
    QSettings settings;
    QStringList paths = settings.value(kRecentKey).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    paths = paths.mid(0, kRecentCount);
    QVariantMap contents = settings.value(kContentsKey).toMap();
    contents[path] = qText(work.contents());
    contents.removeIf([&](QVariantMap::iterator entry) { return !paths.contains(entry.key()); });
    settings.setValue(kRecentKey, paths);
    settings.setValue(kContentsKey, contents);
}

RecentWork::RecentWork(Workspace& workspace)
    : workspace_(workspace), column_(new QVBoxLayout(this)),
      task_(workspace.jobs(), {}, BackgroundTask::Scope::Window) {
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(14);
    connect(&workspace, &Workspace::storedWorkChanged, this, [this] { refresh(); });
}

void RecentWork::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RecentWork::refresh(const QString& discarded) {
    const auto look = [discarded, paths = QSettings().value(kRecentKey).toStringList()](const TaskJob&) {
        if (!discarded.isEmpty()) {
            discardDraft(utf8Path(discarded.toStdString()));
        }
        QStringList present = paths;
        present.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
        return std::pair(abandonedDrafts(), present);
    };
    task_.start(look, [this](const std::pair<std::vector<Draft>, QStringList>& found) {
        qDeleteAll(findChildren<QFrame*>(Qt::FindDirectChildrenOnly));
        if (!found.first.empty()) {
            column_->addWidget(makeDraftCard(found.first));
        }
        column_->addWidget(makeRecentCard(found.second));
    });
}

Card* RecentWork::makeDraftCard(const std::vector<Draft>& drafts) {
    auto* card = new Card(tr("Unsaved work from earlier"));
    card->setObjectName("unsavedWork");
    card->setProperty("kind", "warning");
    card->body()->setContentsMargins(18, 12, 18, 12);
    for (const Draft& draft : drafts) {
        const QString name = qText(draft.summary.name);
        const QString path = qText(utf8(draft.path));
        QPushButton* recover = primaryButton(tr("Recover"), "recoverWork");
        QPushButton* discard = plainButton(tr("Discard…"), "discardDraft");
        connect(recover, &QPushButton::clicked, this, [this, path] { emit workspace_.openRequested(path); });
        connect(discard, &QPushButton::clicked, this, [this, name, path] {
            confirmRemoval(*this, tr("Discard"), tr("Discard the unsaved work on %1? This cannot be undone.").arg(name),
                           [this, path] { refresh(path); });
        });
        QHBoxLayout* row = addWorkRow(*card, name, describeDraft(draft));
        row->addWidget(recover);
        row->addWidget(discard);
    }
    return card;
}

Card* RecentWork::makeRecentCard(const QStringList& paths) {
    auto* card = new Card(tr("Recent work"));
    card->body()->setContentsMargins(18, 12, 18, 12);
    const auto open = [this](const QString& path) { emit workspace_.openRequested(path); };
    const QVariantMap contents = QSettings().value(kContentsKey).toMap();
    for (const QString& path : paths) {
        QPushButton* button = plainButton(tr("Open"), "openRecent");
        connect(button, &QPushButton::clicked, this, [open, path] { open(path); });
        button->setToolTip(plainToolTip(path));
        const QString held = contents.value(path).toString();
        addWorkRow(*card, QFileInfo(path).fileName(), held.isEmpty() ? QFileInfo(path).path() : held)
            ->addWidget(button);
    }
    if (paths.isEmpty()) {
        card->body()->addWidget(plainLabel(tr("Projects that you save will be listed here."), TextStyle::Muted));
    }
    QPushButton* other = plainButton(tr("Open a project…"), "openProject");
    connect(other, &QPushButton::clicked, this, [this, open] { askForProject(*this, open); });
    card->body()->addWidget(other, 0, Qt::AlignLeft);
    return card;
}

}  // namespace cohortex
