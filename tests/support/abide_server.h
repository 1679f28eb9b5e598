#pragma once

#include <QStringList>
#include <QThread>
#include <map>
#include <mutex>
#include <string>
#include <vector>

class QTcpSocket;

namespace cohortex::test {

/// A stand-in for ABIDE's bucket on the loopback interface, with a thread of its own. It has made-up Harvard-Oxford
/// series for NYU_1 to NYU_13, of which the last failed the quality check, and for YALE_14 and YALE_15.
class AbideServer {
public:
    enum class Fault {
        CutOff,
        CutOffWithoutLength,
        Unavailable,
        NotFound,
        AccessDenied,
        Blocked,
        Redirect,
        RedirectToFile,
        SignInPage,
        Oversized,
        Silence
    };

    AbideServer();
    ~AbideServer();

    std::string address() const { return address_; }

    /// The next requests for the file of this name go wrong, in this order.
    void fail(const QString& file, const std::vector<Fault>& faults);

    /// The names of the files asked for since the last call.
    QStringList takeRequests();

    static std::string contentsOf(const QString& file);

private:
    void answer(QTcpSocket& socket);

    QThread thread_;
    std::string address_;
    std::mutex mutex_;
    std::map<QString, std::vector<Fault>> faults_;
    QStringList requests_;
};

}  // namespace cohortex::test
