#include "ui/help/help_window.h"

#include "ui/help/manual.h"
#include "ui/help/manual_view.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>

namespace cohortex {

HelpWindow& HelpWindow::showPage(QWidget& owner, const QString& page) {
    auto* window = owner.findChild<HelpWindow*>();
    if (window == nullptr) {
        window = new HelpWindow(owner);
    }
    window->show();
    window->raise();
    window->activateWindow();
    window->view_->setSource(manualUrl(page));
    return *window;
}

HelpWindow::HelpWindow(QWidget& owner)
    : QWidget(&owner, Qt::Window), view_(new ManualView), search_(new QLineEdit), index_(new QListWidget) {
    setObjectName("helpWindow");
    setWindowTitle(tr("Cohortex Help"));
    resize(QSize(1120, 820).boundedTo(screen()->availableSize() * 0.92));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(makeIndex());
    row->addWidget(view_, 1);

    connect(view_, &QTextBrowser::sourceChanged, this, &HelpWindow::markShownPage);
    new QShortcut(QKeySequence::Find, this, search_, qOverload<>(&QWidget::setFocus));
    new QShortcut(QKeySequence::Back, this, view_, &QTextBrowser::backward);
    new QShortcut(QKeySequence::Cancel, this, this, &QWidget::close);
}

QWidget* HelpWindow::makeIndex() {
    search_->setObjectName("helpSearch");
    search_->setAccessibleName(tr("Search the manual"));
    search_->setPlaceholderText(tr("Search the manual"));
    search_->setClearButtonEnabled(true);
    connect(search_, &QLineEdit::textChanged, this, &HelpWindow::narrowIndex);
    connect(search_, &QLineEdit::returnPressed, this, &HelpWindow::findNext);

    index_->setObjectName("helpIndex");
    index_->setAccessibleName(tr("Pages of the manual"));
    index_->setWordWrap(true);
    index_->setSpacing(3);
    for (const ManualPage& page : manualPages()) {
        index_->addItem(page.title);
    }
    connect(index_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            view_->setSource(manualPages()[row].url);
            findNext();
        }
    });

    QPushButton* back = plainButton(tr("Back"), "helpBack");
    back->setEnabled(false);
    connect(back, &QPushButton::clicked, view_, &QTextBrowser::backward);
    connect(view_, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);

    auto* panel = new QWidget;
    panel->setFixedWidth(fontMetrics().height() * 15);
    auto* column = new QVBoxLayout(panel);
    column->addWidget(search_);
    column->addWidget(index_, 1);
    column->addWidget(back);
    return panel;
}

void HelpWindow::narrowIndex() {
    int first = -1;
    for (int row = index_->count() - 1; row >= 0; --row) {
        const bool matches = manualPages()[row].text.contains(search_->text(), Qt::CaseInsensitive);
        index_->setRowHidden(row, !matches);
        first = matches ? row : first;
    }
    if (first >= 0 && index_->isRowHidden(index_->currentRow())) {
        index_->setCurrentRow(first);
    } else if (!search_->text().isEmpty()) {
        view_->moveCursor(QTextCursor::Start);
        findNext();
    }
}

void HelpWindow::findNext() {
    if (!search_->text().isEmpty() && !view_->find(search_->text())) {
        view_->moveCursor(QTextCursor::Start);
        view_->find(search_->text());
    }
}

void HelpWindow::markShownPage(const QUrl& url) {
    const auto& pages = manualPages();
    const auto shown = std::ranges::find(pages, url.adjusted(QUrl::RemoveFragment), &ManualPage::url);
    const QSignalBlocker blocker(index_);
    index_->setCurrentRow(shown == pages.end() ? -1 : static_cast<int>(shown - pages.begin()));
}

}  // namespace cohortex
