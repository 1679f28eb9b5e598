#include "engine/core/shell.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"

#include <QProcess>
#include <QStandardPaths>

namespace cohortex::test {

class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void powerShellGetsQuotesWhereItNeedsThem() {
        QCOMPARE(shellLine({"evaluate", "C:/scans", "--set", "k=2", "--adjust", "age,sex", "--seed=1.5", "@home",
                            "O'Neil", "O’Neil"},
                           Shell::PowerShell),
                 "evaluate C:/scans --set k=2 --adjust 'age,sex' '--seed=1.5' '@home' 'O''Neil' 'O’’Neil'");
    }

    void anEmptyValueStaysWithItsOptionInPowerShell() {
        QCOMPARE(shellLine({"--site", "", "--out", "a"}, Shell::PowerShell), "--site= --out a");
    }

    void aShellPassesTheWordsOn_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("POSIX") << "sh";
        QTest::newRow("PowerShell") << "pwsh";
    }

    void aShellPassesTheWordsOn() {
        QFETCH(QString, program);
        if (QStandardPaths::findExecutable(program).isEmpty() || QStandardPaths::findExecutable("printf").isEmpty()) {
            QSKIP("This shell, or printf, is not installed");
        }
        std::vector<std::string> words{"",   "007", "1e3",       "1kb",    "-0.5",    "-a.b", "-a:b",
                                       "--", "a,b", "two words", "Zürich", "‘’‚‛“”„", "–out", R"(\\server\a b\)"};
        for (char sign = '!'; sign <= '~'; ++sign) {
            words.insert(words.end(), {{sign}, {sign, 'a'}, {'a', sign, 'b'}, {'-', 'a', sign, 'b'}});
        }
        std::string expected;
        for (const std::string& word : words) {
            expected += word;
            expected += '\n';
        }
        words.insert(words.begin(), {"printf", R"(%s\n)"});
        QProcess shell;
        shell.start(program, {"-c", QString::fromStdString(
                                        shellLine(words, program == "sh" ? Shell::Posix : Shell::PowerShell))});
        QVERIFY(shell.waitForFinished(kPatienceMilliseconds));
        QCOMPARE(QString::fromUtf8(shell.readAll()).split('\n'), QString::fromStdString(expected).split('\n'));
    }
};

COHORTEX_TEST(ShellTest)

}  // namespace cohortex::test

#include "shell_test.moc"
