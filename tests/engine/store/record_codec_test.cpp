#include "engine/store/record_codec.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex {

class RecordCodecTest : public QObject {
    Q_OBJECT

    const Record sample_{{{"whole", 3.0},
                          {"unknown", std::nan("")},
                          {"text", std::string("Zürich")},
                          {"integers", std::vector{-1, 70000}},
                          {"numbers", std::vector{0.1, -2e300}},
                          {"no texts", std::vector<std::string>()},
                          {"no rows", Matrix(0, 4)},
                          {"matrix", Matrix{{1, 2, 3}, {4, 5, 0.1F}}},
                          {"children", std::vector{Record{{{"texts", std::vector<std::string>{"", "b"}}}}}}}};

private slots:
    void everyKindOfValueSurvives() {
        const Record record = decodeRecord(encodeRecord(sample_));
        QCOMPARE(record.integer("whole"), 3);
        QVERIFY(std::isnan(record.get<double>("unknown")));
        QCOMPARE(record.get<std::string>("text"), "Zürich");
        QCOMPARE(record.get<std::vector<int>>("integers"), (std::vector{-1, 70000}));
        QCOMPARE(record.get<std::vector<double>>("numbers"), (std::vector{0.1, -2e300}));
        QVERIFY(record.get<std::vector<std::string>>("no texts").empty());
        QCOMPARE(record.get<Matrix>("no rows").cols(), 4);
        QVERIFY(record.get<Matrix>("matrix") == sample_.get<Matrix>("matrix"));
        QCOMPARE(record.child("children").get<std::vector<std::string>>("texts").at(1), "b");
        QCOMPARE(encodeRecord(record), encodeRecord(sample_));
    }

    void anyChangedOrMissingByteIsNoticed() {
        const std::string bytes = encodeRecord(sample_);
        for (std::size_t position = 0; position < bytes.size(); ++position) {
            std::string changed = bytes;
            changed[position] ^= 1;
            VERIFY_REFUSED(decodeRecord(changed), "damaged");
            VERIFY_REFUSED(decodeRecord(bytes.substr(0, position)), "damaged");
        }
    }
};

COHORTEX_TEST(RecordCodecTest)

}  // namespace cohortex

#include "record_codec_test.moc"
