#include "engine/store/record_codec.h"

#include "engine/io/files.h"

#include <QCborArray>
#include <QCborMap>
#include <QCborValue>
#include <QtEndian>
#include <span>

namespace cohortex {
namespace {

constexpr std::size_t kChecksumLength = 64;

// The tags of RFC 8746: typed arrays, little endian, and an array with its dimensions in row-major order.
constexpr QCborTag kIntegersTag{78};
constexpr QCborTag kFloatsTag{85};
constexpr QCborTag kDoublesTag{86};
constexpr QCborTag kMatrixTag{40};
// Its tag for an array of one type tells a list of texts from a list of records, even if it is empty.
constexpr QCborTag kTextsTag{41};

void requireIntact(bool intact) {
    if (!intact) {
        throw Error("The stored data is damaged.");
    }
}

template <typename Number>
QCborValue packNumbers(QCborTag tag, std::span<const Number> numbers) {
    QByteArray bytes(numbers.size_bytes(), Qt::Uninitialized);
    if (!numbers.empty()) {
        qToLittleEndian<Number>(numbers.data(), std::ssize(numbers), bytes.data());
    }
    return {tag, bytes};
}

template <typename Number>
std::vector<Number> unpackNumbers(const QCborValue& value) {
    const QByteArray bytes = value.taggedValue().toByteArray();
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    if (!numbers.empty()) {
        qFromLittleEndian<Number>(bytes.data(), std::ssize(numbers), numbers.data());
    }
    return numbers;
}

QCborMap packRecord(const Record& record);

struct FieldPacker {
    QCborValue operator()(double number) const { return number; }
    QCborValue operator()(const std::string& text) const { return QString::fromStdString(text); }
    QCborValue operator()(const std::vector<int>& list) const { return packNumbers<int>(kIntegersTag, list); }
    QCborValue operator()(const std::vector<double>& list) const { return packNumbers<double>(kDoublesTag, list); }

    QCborValue operator()(const std::vector<std::string>& texts) const {
        QCborArray array;
        for (const std::string& text : texts) {
            array.append((*this)(text));
        }
        return {kTextsTag, array};
    }

    QCborValue operator()(const Matrix& matrix) const {
        const QCborArray shape{qint64{matrix.rows()}, qint64{matrix.cols()}};
        return {kMatrixTag, QCborArray{shape, packNumbers(kFloatsTag, std::span(matrix.data(), matrix.size()))}};
    }

    QCborValue operator()(const std::vector<Record>& records) const {
        QCborArray array;
        for (const Record& record : records) {
            array.append(packRecord(record));
        }
        return array;
    }
};

QCborMap packRecord(const Record& record) {
    QCborMap map;
    for (const auto& [name, value] : record.fields) {
        map.insert(QString::fromStdString(name), std::visit(FieldPacker(), value));
    }
    return map;
}

Matrix unpackMatrix(const QCborValue& parts) {
    const qint64 rows = parts[0][0].toInteger(-1);
    const qint64 columns = parts[0][1].toInteger(-1);
    const auto numbers = unpackNumbers<float>(parts[1]);
    requireIntact(rows >= 0 && columns >= 0 &&
                  static_cast<double>(rows) * static_cast<double>(columns) == static_cast<double>(numbers.size()));
    return Eigen::Map<const Matrix>(numbers.data(), rows, columns);
}

Record unpackRecord(const QCborValue& value);

template <typename Unpack>
auto unpackList(const QCborArray& array, const Unpack& unpack) {
    std::vector<decltype(unpack(QCborValue()))> items;
    items.reserve(array.size());
    for (const auto item : array) {
        items.push_back(unpack(item));
    }
    return items;
}

std::string unpackText(const QCborValue& value) {
    return value.toString().toStdString();
}

Record::Value unpackField(const QCborValue& value) {
    if (value.isDouble()) {
        return value.toDouble();
    }
    if (value.isString()) {
        return unpackText(value);
    }
    if (value.isArray()) {
        return unpackList(value.toArray(), unpackRecord);
    }
    if (value.tag() == kIntegersTag) {
        return unpackNumbers<int>(value);
    }
    if (value.tag() == kDoublesTag) {
        return unpackNumbers<double>(value);
    }
    if (value.tag() == kTextsTag) {
        return unpackList(value.taggedValue().toArray(), unpackText);
    }
    requireIntact(value.tag() == kMatrixTag);
    return unpackMatrix(value.taggedValue());
}

Record unpackRecord(const QCborValue& value) {
    requireIntact(value.isMap());
    Record record;
    const QCborMap map = value.toMap();
    for (const auto& [name, field] : map) {
        record.fields.emplace(unpackText(name), unpackField(field));
    }
    return record;
}

}  // namespace

std::string encodeRecord(const Record& record) {
    std::string bytes = QCborValue(packRecord(record)).toCbor().toStdString();
    bytes += sha256(bytes);
    return bytes;
}

Record decodeRecord(std::string_view bytes) {
    requireIntact(bytes.size() > kChecksumLength);
    const std::string_view body = bytes.substr(0, bytes.size() - kChecksumLength);
    requireIntact(bytes.ends_with(sha256(body)));
    const QByteArrayView view(body);
    return unpackRecord(QCborValue::fromCbor(view.data(), view.size()));
}

}  // namespace cohortex
