#include "engine/io/binary/numpy.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/io/binary/guards.h"
#include "engine/io/binary/numbers.h"
#include "engine/io/binary/zip_archive.h"

#include <QRegularExpression>
#include <QString>
#include <QStringDecoder>
#include <QtEndian>
#include <algorithm>
#include <bit>
#include <fmt/ranges.h>
#include <fstream>

namespace cohortex {
namespace {

constexpr std::string_view kNpyEnding = ".npy";

/// Room for the header of any array of numbers, which is 128 bytes as a rule.
constexpr std::size_t kNpyHeaderRoom = 1024;

struct NpyHeader {
    char kind = 'f';
    std::size_t itemBytes = 0;
    bool bigEndian = false;
    bool fortranOrder = false;
    std::vector<std::size_t> shape;

    bool holdsText() const { return kind == 'U' || kind == 'S'; }
};

/// Takes the header, a Python dictionary, off the front of `bytes`.
QString takeNpyDictionary(std::string_view& bytes) {
    constexpr std::string_view magic = "\x93NUMPY";
    constexpr std::size_t lengthOffset = 8;
    if (!bytes.starts_with(magic) || bytes.size() < lengthOffset + 4) {
        throw Error("It does not begin as a NumPy array does.");
    }
    const bool wideLength = bytes[magic.size()] > 1;
    const std::size_t start = lengthOffset + (wideLength ? 4 : 2);
    const std::size_t length = wideLength ? qFromLittleEndian<quint32>(&bytes[lengthOffset])
                                          : qFromLittleEndian<quint16>(&bytes[lengthOffset]);
    if (length > bytes.size() - start) {
        throw Error("It is cut off inside its header.");
    }
    const std::string_view dictionary = bytes.substr(start, length);
    bytes.remove_prefix(start + length);
    return QString::fromUtf8(dictionary);
}

bool describesObjects(const QString& dictionary) {
    static const QRegularExpression objectPattern(R"('descr':\s*'.O)");
    return dictionary.contains(objectPattern);
}

NpyHeader parseNpyHeader(const QString& dictionary) {
    static const QRegularExpression typePattern(R"('descr':\s*'([<>|])([fiubSU])(\d{1,6})')");
    static const QRegularExpression orderPattern(R"('fortran_order':\s*(True|False))");
    static const QRegularExpression shapePattern(R"('shape':\s*\(((?:\d{1,19}L?(?:,\s*|(?=\)))){0,32})\))");
    const auto type = typePattern.match(dictionary);
    const auto order = orderPattern.match(dictionary);
    const auto shape = shapePattern.match(dictionary);
    if (!order.hasMatch() || !shape.hasMatch()) {
        throw Error("Its header is damaged.");
    }
    if (describesObjects(dictionary)) {
        throw Error("It holds pickled Python objects, which are not safe to load. Save it with a float or str dtype.");
    }
    if (!type.hasMatch()) {
        throw Error("It holds records, complex numbers or dates. Save it with a float or str dtype.");
    }
    NpyHeader header{.kind = type.captured(2).at(0).toLatin1(),
                     .itemBytes = type.captured(3).toUInt(),
                     .bigEndian = type.captured(1) == ">",
                     .fortranOrder = order.captured(1) == "True"};
    header.itemBytes *= header.kind == 'U' ? sizeof(char32_t) : 1;
    const QStringList lengths = shape.captured(1).simplified().remove(' ').remove('L').split(',', Qt::SkipEmptyParts);
    for (const QString& length : lengths) {
        header.shape.push_back(length.toULongLong());
    }
    return header;
}

std::vector<std::string> npyTexts(std::string_view data, const NpyHeader& header, std::size_t count) {
    const auto wide = header.bigEndian ? QStringDecoder::Utf32BE : QStringDecoder::Utf32LE;
    std::vector<std::string> texts(count);
    for (std::size_t index = 0; index < count; ++index) {
        QStringDecoder decoder(header.kind == 'U' ? wide : QStringDecoder::Utf8);
        const QString padded = decoder(QByteArrayView(data.substr(index * header.itemBytes, header.itemBytes)));
        texts[index] = padded.left(padded.indexOf(QChar::Null)).toStdString();
    }
    return header.fortranOrder ? toRowMajor(texts, header.shape) : texts;
}

std::vector<double> npyValues(std::string_view data, const NpyHeader& header, std::size_t count) {
    using enum NumberType::Kind;
    const NumberType type{header.kind == 'f' ? Real : (header.kind == 'i' ? Signed : Unsigned), header.itemBytes,
                          header.bigEndian != (std::endian::native == std::endian::big)};
    std::vector<double> values(count);
    decodeNumbers(data.data(), type, values);
    if (header.fortranOrder) {
        return toRowMajor(values, header.shape);
    }
    return values;
}

NamedArray parseGuardedNpy(std::string_view bytes, SizeGuard& guard) {
    const NpyHeader header = parseNpyHeader(takeNpyDictionary(bytes));
    const double count = elementCount(header.shape);
    const double needed = count * static_cast<double>(header.itemBytes);
    if (needed > static_cast<double>(bytes.size())) {
        throw Error("It is cut off: its header claims {} values ({}), and {} bytes follow.",
                    fmt::join(header.shape, " x "), byteText(needed), bytes.size());
    }
    NamedArray array{.shape = header.shape};
    if (header.holdsText()) {
        guard.claim(count * sizeof(std::string));
        array.texts = npyTexts(bytes, header, static_cast<std::size_t>(count));
    } else {
        guard.claim(count * sizeof(double));
        array.values = npyValues(bytes, header, static_cast<std::size_t>(count));
    }
    return array;
}

void addNpyOutline(const std::string& name, std::string_view start, std::vector<Outline>& outlines) {
    try {
        if (const NpyHeader header = parseNpyHeader(takeNpyDictionary(start)); !header.holdsText()) {
            outlines.push_back({name, header.shape});
        }
    } catch (const Error&) {
        return;
    }
}

}  // namespace

std::vector<Outline> outlineNpy(const std::filesystem::path& path) {
    std::string start(std::min(kNpyHeaderRoom, static_cast<std::size_t>(fileBytes(path))), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    std::vector<Outline> outlines;
    addNpyOutline({}, start, outlines);
    return outlines;
}

std::vector<Outline> outlineNpz(const std::filesystem::path& path) {
    SizeGuard guard(fileBytes(path));
    const ZipArchive archive = ZipArchive::onDisk(path, guard);
    std::vector<Outline> outlines;
    for (const std::string& entry : archive.names()) {
        if (entry.ends_with(kNpyEnding)) {
            addNpyOutline(entry.substr(0, entry.size() - kNpyEnding.size()), archive.peek(entry, kNpyHeaderRoom),
                          outlines);
        }
    }
    return outlines;
}

NamedArray parseNpy(std::string_view bytes) {
    SizeGuard guard(static_cast<double>(bytes.size()));
    return parseGuardedNpy(bytes, guard);
}

std::vector<NamedArray> parseNpz(std::string_view bytes) {
    SizeGuard guard(static_cast<double>(bytes.size()));
    ZipArchive archive(bytes, guard);
    std::vector<NamedArray> arrays;
    for (const std::string& entry : archive.names()) {
        if (!entry.ends_with(kNpyEnding)) {
            continue;
        }
        const std::string name = entry.substr(0, entry.size() - kNpyEnding.size());
        try {
            const std::string member = archive.read(entry);
            if (std::string_view start = member; describesObjects(takeNpyDictionary(start))) {
                continue;
            }
            arrays.push_back(parseGuardedNpy(member, guard));
        } catch (const Error& error) {
            throw Error("Array '{}': {}", name, error.what());
        }
        arrays.back().name = name;
    }
    if (arrays.empty()) {
        throw Error("It holds no NumPy arrays of numbers or text, and pickled Python objects are not safe to load.");
    }
    return arrays;
}

}  // namespace cohortex
