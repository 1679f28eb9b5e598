#include "engine/import/download/fetch.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>
#include <algorithm>
#include <chrono>
#include <deque>
#include <memory>
#include <utility>

namespace cohortex {
namespace {

using namespace std::chrono_literals;

constexpr int kTransfersAtOnce = 4;
constexpr int kAttempts = 3;
constexpr int kMaxRedirects = 5;
constexpr auto kPauseBeforeRetry = 400ms;
constexpr int kSilenceMilliseconds = 30'000;
constexpr qint64 kMaxFileBytes = 20'000'000;

void runUntilQuit(QEventLoop& loop, const Job& job) {
    QTimer watch;
    watch.callOnTimeout(&loop, [&] {
        if (job.stop.stop_requested()) {
            loop.quit();
        }
    });
    watch.start(20ms);
    loop.exec();
    job.throwIfCancelled();
}

/// Starts at once, and goes on whenever any transfer of the thread is waited for.
class Transfer {
public:
    Transfer(QNetworkAccessManager& network, std::string address) : network_(network), address_(std::move(address)) {
        start();
    }

    std::optional<std::string> finish(const Job& job) {
        for (int attempt = 1;; ++attempt) {
            QEventLoop loop;
            if (!reply_->isFinished()) {
                QObject::connect(reply_.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
                runUntilQuit(loop, job);
            }
            if (isAbsent()) {
                return std::nullopt;
            }
            const std::string cause = failure();
            if (cause.empty()) {
                return reply_->readAll().toStdString();
            }
            if (attempt == kAttempts || tooLarge_) {
                throw Error("Cannot download {}: {}.", address_, cause);
            }
            QTimer::singleShot(attempt * kPauseBeforeRetry, &loop, &QEventLoop::quit);
            runUntilQuit(loop, job);
            start();
        }
    }

private:
    void start() {
        QNetworkRequest request(QUrl(QString::fromStdString(address_)));
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::NoLessSafeRedirectPolicy);
        request.setMaximumRedirectsAllowed(kMaxRedirects);
        request.setRawHeader("Accept-Encoding", "identity");
        request.setTransferTimeout(kSilenceMilliseconds);
        reply_.reset(network_.get(request));
        QObject::connect(reply_.get(), &QNetworkReply::downloadProgress, [this](qint64 received, qint64 total) {
            if (std::max(received, total) > kMaxFileBytes && !std::exchange(tooLarge_, true)) {
                QMetaObject::invokeMethod(reply_.get(), &QNetworkReply::abort, Qt::QueuedConnection);
            }
        });
    }

    int status() const { return reply_->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); }

    /// Where a bucket may not be listed, S3 answers AccessDenied for a key that it lacks. A proxy's 403 has no such
    /// code.
    bool isAbsent() const {
        return reply_->error() == QNetworkReply::ContentNotFoundError ||
               (status() == 403 && reply_->peek(reply_->bytesAvailable()).contains("<Code>AccessDenied</Code>"));
    }

    /// Empty if the whole file has come.
    std::string failure() const {
        const QNetworkReply::NetworkError error = reply_->error();
        if (tooLarge_) {
            return fmt::format("it is larger than {}", byteText(kMaxFileBytes));
        }
        if (error == QNetworkReply::TooManyRedirectsError) {
            return fmt::format("the server redirected it more than {} times", kMaxRedirects);
        }
        if (error == QNetworkReply::InsecureRedirectError) {
            return "the server redirected it from https to http, which is not safe";
        }
        if (status() == 403) {
            return "access was refused with status 403, perhaps by a proxy or firewall";
        }
        if (status() != 0 && status() != 200) {
            return fmt::format("the server answered with status {}", status());
        }
        if (error == QNetworkReply::OperationCanceledError) {
            return "the server did not answer in time";
        }
        // Qt's code and words for a broken connection depend on the moment at which it broke.
        if (error == QNetworkReply::RemoteHostClosedError || (error != QNetworkReply::NoError && status() == 200)) {
            return "the connection broke before the whole file had come";
        }
        if (error != QNetworkReply::NoError) {
            return reply_->errorString().toStdString();
        }
        if (!reply_->hasRawHeader("Content-Length") && !reply_->hasRawHeader("Transfer-Encoding")) {
            return "the server did not state its length, so it may be cut off";
        }
        return {};
    }

    QNetworkAccessManager& network_;
    std::string address_;
    bool tooLarge_ = false;
    std::unique_ptr<QNetworkReply> reply_;
};

}  // namespace

void fetchFiles(const std::vector<std::string>& addresses, const Job& job,
                const std::function<void(int, std::optional<std::string>)>& arrived) {
    QNetworkAccessManager network;
    std::deque<Transfer> transfers;
    auto next = addresses.begin();
    for (int index = 0; index < std::ssize(addresses); ++index) {
        job.throwIfCancelled();
        while (next != addresses.end() && transfers.size() < kTransfersAtOnce) {
            transfers.emplace_back(network, *next++);
        }
        arrived(index, transfers.front().finish(job));
        transfers.pop_front();
    }
}

}  // namespace cohortex
