#pragma once

#include "tests/app/lab_study.h"

#include <QRegularExpression>
#include <QTest>

namespace cohortex::test {

/// Compares scores/scores.csv with what an earlier release gave. IDs and groups must be equal, and numbers as far as
/// vector units allow.
inline void compareScores(const LabStudy& lab, const std::string& expectedFile) {
    const QStringList headings = lab.read(expectedFile).section('\n', 0, 0).split(',');
    const QStringList lines = lab.read("scores/scores.csv").split('\n');
    QStringList found;
    for (const QString& line : lines.mid(0, lines.size() - 1)) {
        for (const QString& heading : headings) {
            found.append(line.split(',').value(lines.front().split(',').indexOf(heading)));
        }
    }
    const QStringList expected = lab.read(expectedFile).chopped(1).split(QRegularExpression("[,\n]"));
    QCOMPARE(found.size(), expected.size());
    for (qsizetype cell = 0; cell < found.size(); ++cell) {
        bool isNumber = false;
        const double number = expected[cell].toDouble(&isNumber);
        QVERIFY2(isNumber ? std::abs(found[cell].toDouble() - number) < 1e-4 : found[cell] == expected[cell],
                 qPrintable(found[cell]));
    }
}

}  // namespace cohortex::test
