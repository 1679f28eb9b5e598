#include "engine/store/record_codec.h"

#include "engine/io/files.h"

#include <QCborArray>
#include <QCborMap>
#include <QCborStreamWriter>
#include <QCborValue>
#include <QIODevice>
#include <QtEndian>
#include <numeric>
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

/// Lets Qt write straight into the string that is returned, since a cohort is too large to copy.
class StringDevice : public QIODevice {
public:
    explicit StringDevice(std::string& bytes) : bytes_(bytes) { open(WriteOnly); }

private:
    qint64 readData(char* /*data*/, qint64 /*most*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override {
        bytes_.append(data, size);
        return size;
    }

    std::string& bytes_;
};

template <typename Number>
std::vector<Number> unpackNumbers(const QCborValue& value) {
    const QByteArray bytes = value.taggedValue().toByteArray();
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    if (!numbers.empty()) {
        qFromLittleEndian<Number>(bytes.data(), std::ssize(numbers), numbers.data());
    }
    return numbers;
}

struct FieldPacker {
    QCborStreamWriter& out;

    void operator()(double number) const { out.append(number); }
    void operator()(const std::string& text) const { out.append(QString::fromStdString(text)); }
    void operator()(const std::vector<int>& list) const { packNumbers<int>(kIntegersTag, list); }
    void operator()(const std::vector<double>& list) const { packNumbers<double>(kDoublesTag, list); }
    void operator()(const Records& records) const { packList(records); }

    void operator()(const Texts& texts) const {
        out.append(kTextsTag);
        packList(texts);
    }

    void operator()(const SharedMatrix& shared) const {
        out.append(kMatrixTag);
        out.startArray(2);
        QCborValue(QCborArray{qint64{shared.matrix->rows()}, qint64{shared.matrix->cols()}}).toCbor(out);
        packNumbers(kFloatsTag, std::span(shared.matrix->data(), shared.matrix->size()));
        out.endArray();
    }

    void operator()(const Record& record) const {
        out.startMap(record.fields.size());
        for (const auto& [name, value] : record.fields) {
            (*this)(name);
            std::visit(*this, value);
        }
        out.endMap();
    }

    template <typename Item>
    void packList(const std::vector<Item>& items) const {
        out.startArray(items.size());
        std::ranges::for_each(items, *this);
        out.endArray();
    }

    template <typename Number>
    void packNumbers(QCborTag tag, std::span<const Number> numbers) const {
        QByteArray bytes(numbers.size_bytes(), Qt::Uninitialized);
        if (!numbers.empty()) {
            qToLittleEndian<Number>(numbers.data(), std::ssize(numbers), bytes.data());
        }
        out.append(tag);
        out.append(bytes);
    }
};

/// A little more than its matrices take, which is nearly all of a large record.
std::size_t roomFor(const Record& record) {
    constexpr std::size_t kPerField = 128;
    std::size_t bytes = kPerField * record.fields.size();
    for (const auto& [name, value] : record.fields) {
        if (const auto* shared = std::get_if<SharedMatrix>(&value)) {
            bytes += shared->matrix->size() * sizeof(float);
        } else if (const auto* children = std::get_if<Records>(&value)) {
            bytes = std::transform_reduce(children->begin(), children->end(), bytes, std::plus(), roomFor);
        }
    }
    return bytes;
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

std::string encodeRecord(const Record& record, std::string_view prefix) {
    std::string bytes(prefix);
    bytes.reserve(roomFor(record));
    StringDevice device(bytes);
    QCborStreamWriter out(&device);
    FieldPacker{out}(record);
    bytes += sha256(std::string_view(bytes).substr(prefix.size()));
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
