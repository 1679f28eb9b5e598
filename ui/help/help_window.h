#pragma once

#include <QUrl>
#include <QWidget>

class QLineEdit;
class QListWidget;

namespace cohortex {

class ManualView;

/// The manual, offline: a list of pages that a search narrows, and the page.
class HelpWindow : public QWidget {
    Q_OBJECT

public:
    /// Shows `page`, such as "docs/importing.md#atlases", in the one help window of `owner`.
    static HelpWindow& showPage(QWidget& owner, const QString& page = "docs/guide.md");

private:
    explicit HelpWindow(QWidget& owner);

    QWidget* makeIndex();
    void narrowIndex();
    void findNext();
    void markShownPage(const QUrl& url);

    ManualView* view_;
    QLineEdit* search_;
    QListWidget* index_;
};

}  // namespace cohortex
