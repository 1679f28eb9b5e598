#include "ui/widgets/outside.h"

#include <QDesktopServices>
#include <QMessageBox>
#include <QProcess>
#include <QUrl>

namespace cohortex {
namespace {

void sayNotOpened(QWidget& parent, const QUrl& url) {
    auto* box = new QMessageBox(QMessageBox::Warning, QObject::tr("Not opened"),
                                QObject::tr("No program on this computer would open\n\n%1\n\nInstall a PDF viewer or a "
                                            "web browser, or open it on another computer.")
                                    .arg(url.toDisplayString(QUrl::PreferLocalFile)),
                                QMessageBox::Close, &parent);
    box->setObjectName("notOpened");
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

void openOutside(QWidget& parent, const QUrl& url) {
    // QDesktopServices reports success once xdg-open has started, whatever comes of it, so it is only the fallback.
    // The process has no parent, since deleting it would close the viewer.
    auto* opener = new QProcess;
    opener->setProcessChannelMode(QProcess::ForwardedChannels);
    QObject::connect(opener, &QProcess::finished, &parent, [&parent, url](int status) {
        if (status != 0) {
            sayNotOpened(parent, url);
        }
    });
    QObject::connect(opener, &QProcess::errorOccurred, &parent, [&parent, url](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart && !QDesktopServices::openUrl(url)) {
            sayNotOpened(parent, url);
        }
    });
    QObject::connect(opener, &QProcess::finished, opener, &QObject::deleteLater);
    QObject::connect(opener, &QProcess::errorOccurred, opener, &QObject::deleteLater);
    opener->start("xdg-open", {url.toString(QUrl::FullyEncoded)}, QIODevice::NotOpen);
}

}  // namespace cohortex
