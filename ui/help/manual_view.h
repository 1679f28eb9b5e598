#pragma once

#include <QTextBrowser>

namespace cohortex {

/// Shows one page of the manual at a time, in the window's colours and with pictures that fit.
class ManualView : public QTextBrowser {
public:
    ManualView();

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow(const QUrl& link);
    void dressPage();
    void fitPictures();
};

}  // namespace cohortex
