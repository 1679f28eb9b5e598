#include "engine/io/binary/xlsx.h"

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/io/binary/guards.h"
#include "engine/io/binary/zip_archive.h"

#include <QDate>
#include <QDir>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <algorithm>
#include <cmath>
#include <map>

namespace cohortex {
namespace {

constexpr std::size_t kMaxSheetRows = 1 << 20;
constexpr std::size_t kMaxSheetColumns = 1 << 14;
constexpr double kLastDay = 2958465;  ///< The end of the year 9999.

/// Counted from 1, as in the spreadsheet.
struct CellPlace {
    std::size_t row = 0;
    std::size_t column = 0;
};

/// From a reference such as "AB12".
CellPlace placeOf(QStringView reference) {
    CellPlace place;
    qsizetype letters = 0;
    for (; letters < reference.size() && reference[letters] >= u'A' && reference[letters] <= u'Z'; ++letters) {
        place.column = place.column * 26 + (reference[letters].unicode() - u'A' + 1);
    }
    place.row = reference.mid(letters).toUInt();
    return place;
}

/// Whatever its namespace, which differs between the strict and the transitional format.
QString attributeOf(const QXmlStreamReader& xml, QStringView name) {
    const QXmlStreamAttributes attributes = xml.attributes();
    const auto found = std::ranges::find(attributes, name, &QXmlStreamAttribute::name);
    return found == attributes.end() ? QString() : found->value().toString();
}

/// The text of a cell or a shared string, without formulas and phonetic hints.
QString storedText(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::EndElement) {
            --depth;
        } else if (xml.isStartElement() && (xml.name() == u"t" || xml.name() == u"v")) {
            text += xml.readElementText();
        } else if (xml.isStartElement() && xml.name() == u"rPh") {
            xml.skipCurrentElement();
        } else if (xml.isStartElement()) {
            ++depth;
        }
    }
    return text.remove("_x000D_");
}

/// A date is stored as a count of days, and an ID such as P007 may be stored as 7. Only the cell's format tells.
struct NumberFormat {
    bool date = false;
    std::string prefix;
    int digits = 0;
};

NumberFormat numberFormat(QString code) {
    static const QRegularExpression id(R"(^((?:"\p{L}[\p{L}_-]{0,20}"|\\[\p{L}_-]){1,20})(0{2,9})$)");
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    static const QRegularExpression dayOrYear("[dy]", QRegularExpression::CaseInsensitiveOption);
    const auto match = id.match(code);
    return {code.remove(literal).contains(dayOrYear), match.captured(1).remove('"').remove('\\').toStdString(),
            static_cast<int>(match.capturedLength(2))};
}

class Workbook {
public:
    explicit Workbook(std::string_view bytes) : guard_(static_cast<double>(bytes.size())), archive_(bytes, guard_) {}

    std::vector<Sheet> readSheets() {
        std::map<QString, std::string> parts;
        forEachElement("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString target = QDir::cleanPath(attributeOf(xml, u"Target"));
            const std::string part = (target.startsWith('/') ? target.mid(1) : "xl/" + target).toStdString();
            parts[attributeOf(xml, u"Id")] = part;
            if (attributeOf(xml, u"Type").endsWith("/sharedStrings")) {
                readSharedStrings(part);
            } else if (attributeOf(xml, u"Type").endsWith("/styles")) {
                readStyles(part);
            }
        });
        std::vector<Sheet> sheets;
        forEachElement("xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"workbookPr" && QStringList{"1", "true"}.contains(attributeOf(xml, u"date1904"))) {
                dayZero_ = QDate(1904, 1, 1);
            } else if (xml.name() == u"sheet" && !attributeOf(xml, u"state").endsWith("hidden", Qt::CaseInsensitive)) {
                sheets.push_back({attributeOf(xml, u"name").toStdString()});
                readCells(parts[attributeOf(xml, u"id")], sheets.back());
            }
        });
        std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
        return sheets;
    }

private:
    template <typename Visit>
    void forEachElement(const std::string& part, const Visit& visit) {
        QXmlStreamReader xml(QByteArray::fromStdString(archive_.read(part)));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                visit(xml);
            } else if (xml.isDTD()) {
                xml.raiseError("A workbook may not declare entities.");
            }
        }
        if (xml.hasError()) {
            throw Error("Its part {} is damaged. {}", part, xml.errorString().toStdString());
        }
    }

    void readSharedStrings(const std::string& part) {
        forEachElement(part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si") {
                sharedStrings_.push_back(storedText(xml).toStdString());
            }
        });
    }

    void readStyles(const std::string& part) {
        std::map<int, NumberFormat> formats;
        for (const int builtIn : {14, 15, 16, 17, 22}) {
            formats[builtIn].date = true;
        }
        bool ofCells = false;
        forEachElement(part, [&](QXmlStreamReader& xml) {
            const int format = attributeOf(xml, u"numFmtId").toInt();
            if (xml.name() == u"numFmt") {
                formats[format] = numberFormat(attributeOf(xml, u"formatCode"));
            } else if (xml.name().endsWith(u"Xfs")) {
                ofCells = xml.name() == u"cellXfs";
            } else if (xml.name() == u"xf" && ofCells) {
                styles_.push_back(formats[format]);
            }
        });
        // A number alone is found in more names, so its prefix counts only where it tells C007 from P007.
        Texts prefixes = convertAll(styles_, &NumberFormat::prefix);
        std::erase(prefixes, "");
        if (distinctCount(prefixes) < 2) {
            std::ranges::for_each(styles_, [](NumberFormat& style) { style = {style.date}; });
        }
    }

    void readCells(const std::string& part, Sheet& sheet) {
        CellPlace place;
        forEachElement(part, [&](QXmlStreamReader& xml) {
            const QString reference = attributeOf(xml, u"r");
            if (xml.name() == u"row") {
                place = {reference.isEmpty() ? place.row + 1 : reference.toUInt(), 0};
            } else if (xml.name() == u"c") {
                place = reference.isEmpty() ? CellPlace{place.row, place.column + 1} : placeOf(reference);
                put(cellText(xml), place, sheet);
            } else if (xml.name() == u"mergeCell") {
                fillMergedRows(attributeOf(xml, u"ref"), sheet);
            }
        });
    }

    std::string cellText(QXmlStreamReader& xml) const {
        const QString type = attributeOf(xml, u"t");
        const std::size_t style = attributeOf(xml, u"s").toUInt();
        const QString stored = storedText(xml);
        if (stored.isEmpty() || type == "e") {
            return {};
        }
        if (type == "s") {
            if (stored.toULongLong() >= sharedStrings_.size()) {
                throw Error("It is damaged: a cell refers to a text that it does not hold.");
            }
            return sharedStrings_[stored.toULongLong()];
        }
        if (type == "b") {
            return stored == "0" ? "FALSE" : "TRUE";
        }
        // Spreadsheets store 17 digits and show 15, so what was typed as 16.77 is stored as 16.769999999999999.
        const double number = parseNumber(type.isEmpty() || type == "n" ? stored.toStdString() : "").value_or(NAN);
        if (std::isnan(number)) {
            return stored.toStdString();
        }
        const NumberFormat format = style < styles_.size() ? styles_[style] : NumberFormat();
        if (number >= 1 && number <= kLastDay && format.date) {
            return dayZero_.addDays(static_cast<qint64>(number)).toString(Qt::ISODate).toStdString();
        }
        return fmt::format("{}{:0{}.15g}", format.prefix, number, format.digits);
    }

    /// A cell merged down several rows, such as a group's name beside its members, belongs to each of them.
    void fillMergedRows(const QString& range, Sheet& sheet) {
        const CellPlace first = placeOf(range.section(':', 0, 0));
        const std::size_t lastRow = std::min(placeOf(range.section(':', 1)).row, sheet.rows.size());
        if (first.row - 1 < lastRow && first.column - 1 < sheet.rows[first.row - 1].size()) {
            const std::string text = sheet.rows[first.row - 1][first.column - 1];
            for (std::size_t row = first.row + 1; !text.empty() && row <= lastRow; ++row) {
                put(text, {row, first.column}, sheet);
            }
        }
    }

    void put(const std::string& text, CellPlace place, Sheet& sheet) {
        if (text.empty()) {
            return;
        }
        if (place.row - 1 >= kMaxSheetRows || place.column - 1 >= kMaxSheetColumns) {
            throw Error("It is damaged: it has a cell outside the sheet.");
        }
        guard_.claim(static_cast<double>(text.size()));
        growTo(sheet.rows, place.row);
        growTo(sheet.rows[place.row - 1], place.column);
        sheet.rows[place.row - 1][place.column - 1] = text;
    }

    template <typename Item>
    void growTo(std::vector<Item>& items, std::size_t size) {
        if (size > items.size()) {
            guard_.claim(static_cast<double>((size - items.size()) * sizeof(Item)));
            items.resize(size);
        }
    }

    SizeGuard guard_;
    ZipArchive archive_;
    std::vector<std::string> sharedStrings_;
    std::vector<NumberFormat> styles_;
    QDate dayZero_{1899, 12, 30};
};

}  // namespace

std::vector<Sheet> parseXlsx(std::string_view bytes) {
    constexpr std::string_view compoundFileMagic = "\xD0\xCF\x11\xE0";
    if (bytes.starts_with(compoundFileMagic)) {
        throw Error("It is protected by a password, or in the old .xls format. Save a plain copy as .xlsx or CSV.");
    }
    std::vector<Sheet> sheets = Workbook(bytes).readSheets();
    if (sheets.empty()) {
        throw Error("Its sheets are empty.");
    }
    return sheets;
}

}  // namespace cohortex
