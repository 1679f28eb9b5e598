#include "tests/support/abide_server.h"

#include "engine/cohort/atlas.h"
#include "engine/core/error.h"
#include "engine/core/random.h"

#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>
#include <utility>

namespace cohortex::test {
namespace {

std::string httpReply(const std::string& status, const std::string& body) {
    return fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
}

std::string faultyReply(AbideServer::Fault fault, const QString& path, const std::string& body) {
    using enum AbideServer::Fault;
    const std::string firstLines = body.substr(0, body.find('\n', body.size() / 2) + 1);
    switch (fault) {
    case CutOff:
        return httpReply("200 OK", body).substr(0, body.size() / 2);
    case CutOffWithoutLength:
        return "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + firstLines;
    case Unavailable:
        return httpReply("503 Slow Down", "<Error/>");
    case NotFound:
        return httpReply("404 Not Found", "<Error/>");
    case AccessDenied:
        return httpReply("403 Forbidden", "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>");
    case Blocked:
        return httpReply("403 Forbidden", "<html>This site is blocked</html>");
    case Redirect:
        return httpReply("307 Temporary Redirect\r\nLocation: /moved" + path.toStdString(), "<Error/>");
    case RedirectToFile:
        return httpReply("302 Found\r\nLocation: file:///absent", "");
    case SignInPage:
        return httpReply("200 OK", "<html>Please sign in</html>");
    case Oversized:
        return "HTTP/1.1 200 OK\r\nContent-Length: 5000000000\r\n\r\n" + body;
    case Silence:
        break;
    }
    return {};
}

std::string madeUpAbideTable() {
    std::string table =
        ",SITE_ID,FILE_ID,DX_GROUP,qc_rater_1,qc_anat_rater_2,qc_func_rater_2,qc_anat_rater_3,qc_func_rater_3\n"
        "0,NYU,no_filename,1,OK,OK,maybe,OK,OK\n";
    for (int number = 1; number <= 15; ++number) {
        table += fmt::format("{0},{1},{1}_{0},{2},{3},maybe,OK,OK,OK\n", number, number <= 13 ? "NYU" : "YALE",
                             1 + number % 2, number == 13 ? "fail" : "OK");
    }
    return table;
}

}  // namespace

AbideServer::AbideServer() {
    auto* server = new QTcpServer;
    if (!server->listen(QHostAddress::LocalHost)) {
        throw Error("Cannot listen on the loopback interface");
    }
    address_ = fmt::format("http://127.0.0.1:{}/abide", server->serverPort());
    QObject::connect(server, &QTcpServer::newConnection, server, [this, server] {
        while (QTcpSocket* socket = server->nextPendingConnection()) {
            QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { answer(*socket); });
        }
    });
    QObject::connect(&thread_, &QThread::finished, server, &QObject::deleteLater);
    server->moveToThread(&thread_);
    thread_.start();
}

AbideServer::~AbideServer() {
    thread_.quit();
    thread_.wait();
}

void AbideServer::fail(const QString& file, const std::vector<Fault>& faults) {
    const std::scoped_lock lock(mutex_);
    faults_[file] = faults;
}

QStringList AbideServer::takeRequests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, {});
}

std::string AbideServer::contentsOf(const QString& file) {
    if (file.endsWith(".csv")) {
        return madeUpAbideTable();
    }
    const Atlas atlas = builtInAtlas("harvard-oxford-110-abide");
    Random random = Random(1).derive(file.toStdString());
    std::string text;
    for (int line = 0; line <= 20; ++line) {
        for (const Region& region : atlas.regions) {
            text += line == 0 ? fmt::format("#{}\t", *region.label) : fmt::format("{:.3f}\t", random.normal());
        }
        text.back() = '\n';
    }
    return text;
}

void AbideServer::answer(QTcpSocket& socket) {
    if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n")) {
        return;
    }
    const QString path = QString::fromUtf8(socket.readAll()).section(' ', 1, 1);
    const QString file = path.section('/', -1);
    static const QRegularExpression known(
        R"(^(/moved)*/abide/(Phenotypic_V1_0b_preprocessed1\.csv|Outputs/cpac/filt_noglobal/rois_ho/\w+_rois_ho\.1D)$)");
    const std::scoped_lock lock(mutex_);
    requests_.append(file);
    std::string reply =
        path.contains(known) ? httpReply("200 OK", contentsOf(file)) : faultyReply(Fault::NotFound, path, {});
    if (std::vector<Fault>& faults = faults_[file]; !faults.empty()) {
        reply = faultyReply(faults.front(), path, contentsOf(file));
        faults.erase(faults.begin());
    }
    if (!reply.empty()) {
        socket.write(reply.data(), std::ssize(reply));
        socket.disconnectFromHost();
    }
}

}  // namespace cohortex::test
