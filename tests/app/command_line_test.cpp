#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/patience.h"
#include "tests/support/program.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>
#include <csignal>

namespace cohortex::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void printsItsVersion() {
        const Finished run = runCohortex({"--version"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out, "cohortex " COHORTEX_VERSION "\n");
    }

    void describesEachCommand() {
        const QString overview = runCohortex({"--help"}).out;
        for (const QString command : {"inspect", "evaluate", "sweep", "cluster-write"}) {
            QVERIFY(overview.contains(command));
            const Finished run = runCohortex({command, "--help"});
            QCOMPARE(run.status, 0);
            QVERIFY(run.out.contains("cohortex " + command) && run.out.contains("--label COLUMN"));
            QCOMPARE(runCohortex({"help", command}).out, run.out);
        }
    }

    void refusesInOneLine_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("command") << "evalute --demo" << 2 << "Did you mean 'evaluate'?";
        QTest::newRow("option") << "evaluate --demo --repeets 2 --out x" << 2 << "Did you mean --repeats?";
        QTest::newRow("window option") << "--dmeo" << 2 << "Did you mean --demo?";
        QTest::newRow("no value") << "evaluate --demo --out" << 2 << "--out";
        QTest::newRow("option for value") << "evaluate --demo --out --seed 2" << 2 << "--out needs a value";
        QTest::newRow("twice") << "evaluate --demo --seed 1 --seed 2 --out x" << 2 << "more than once";
        QTest::newRow("fraction") << "evaluate --demo --repeats 2.5 --out x" << 2 << "whole number from 1";
        QTest::newRow("extra word") << "inspect my cohort" << 2 << "'cohort' is one argument too many";
        QTest::newRow("required") << "evaluate --demo" << 2 << "--out is required";
        QTest::newRow("no project") << "gone.cohortex" << 1 << "no file or folder gone.cohortex";
#ifndef _WIN32
        QTest::newRow("no display") << "--demo" << 1 << "no display";
#endif
    }

    void refusesInOneLine() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        const QTemporaryDir folder;
        const Finished run = runCohortex(line.split(' '), folder.path());
        QTEST(run.status, "status");
        QVERIFY2(run.err.contains(message) && run.err.count('\n') == 1, qPrintable(run.err));
        QCOMPARE(run.out, "");
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void stopsOnASignal() {
#ifdef _WIN32
        QSKIP("Windows has no signals that one program can send to another");
#else
        for (const int signal : {SIGINT, SIGTERM}) {
            const QTemporaryDir folder;
            const auto process = startCohortex({"evaluate", "--demo", "--repeats", "500", "--out", "x"}, folder.path());
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("x")), kPatienceMilliseconds);
            kill(static_cast<pid_t>(process->processId()), signal);
            const Finished run = waitFor(*process);
            QCOMPARE(run.status, 130);
            QVERIFY(!run.err.contains('\r'));
            QVERIFY(!QFile::exists(folder.filePath("x/metrics.csv")));
        }
#endif
    }

    /// Neither display is there, so the message holds the complaint of the platform that was tried first.
    void theWindowTriesXBeforeWaylandUnlessTold() {
#ifdef _WIN32
        QSKIP("Windows has neither");
#endif
        const QTemporaryDir folder;
        const auto triesXFirst = [&](const QString& chosen) {
            const QStringList desktop{"XDG_SESSION_TYPE=wayland", "WAYLAND_DISPLAY=" + folder.filePath("absent"),
                                      "QT_QPA_PLATFORM=" + chosen};
            return runCohortex({}, folder.path(), desktop).err.contains("could not connect to display");
        };
        QVERIFY(triesXFirst(""));
        QVERIFY(!triesXFirst("wayland"));
    }

    void ignoresAGermanLocale() {
#ifdef _WIN32
        QSKIP("It makes the locale with glibc's localedef");
#endif
        const QTemporaryDir folder;
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder.filePath("de_DE")}), 0);
        const auto evaluateIn = [&](const QString& locale) {
            const QString line = "evaluate --demo --methods linear --repeats 2 --test-fraction 0.3 --overwrite --out ü";
            const Finished run = runCohortex(line.split(' '), folder.path(), {"LOCPATH=" + folder.path(), locale});
            return run.out.toStdString() + readFile(utf8Path(folder.filePath("ü/metrics.csv").toStdString()));
        };
        const std::string german = evaluateIn("LC_ALL=de_DE");
        QCOMPARE(german, evaluateIn("LC_ALL=C.UTF-8"));
    }

    void theCommittedReferenceIsCurrent() {
        QVERIFY2(runCohortex({"help", "--format", "markdown"}).out.toStdString() ==
                     readFile(fixture("../../docs/reference.md")),
                 "Run: packaging/run.sh help --format markdown > docs/reference.md");
    }
};

COHORTEX_TEST(CommandLineTest)

}  // namespace cohortex::test

#include "command_line_test.moc"
