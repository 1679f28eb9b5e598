#pragma once

#include "engine/core/error.h"

#include <QString>
#include <QTest>

namespace cohortex::test {

/// The message of the Error that `action` throws.
template <typename Action>
QString failureOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return "(nothing was thrown)";
}

}  // namespace cohortex::test

#define VERIFY_REFUSED(expression, words)                                                                              \
    do {                                                                                                               \
        const QString refusal = cohortex::test::failureOf([&] { (void)(expression); });                                \
        QVERIFY2(refusal.contains(words), qPrintable(refusal));                                                        \
    } while (false)
