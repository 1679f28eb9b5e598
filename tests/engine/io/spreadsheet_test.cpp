#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/io/spreadsheet.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <rapidcheck.h>

namespace cohortex::test {

class SpreadsheetTest : public QObject {
    Q_OBJECT

    using Rows = std::vector<std::vector<std::string>>;

    QTemporaryDir folder_;
    std::filesystem::path path_ = utf8Path(folder_.filePath("subjects.xlsx").toStdString());

    Rows rowsOf(const std::string& sheet, const std::string& sharedStrings = {}) const {
        writeRawXlsx(path_, sheet, sharedStrings);
        return readSpreadsheet(path_).at(0).rows;
    }

private slots:
    void textRoundTrips() {
        const auto cell = rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::inRange(' ', '~')));
        const auto row = rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(cell));
        QVERIFY(rc::check([&] {
            const Rows rows = *rc::gen::resize(6, rc::gen::nonEmpty(rc::gen::container<Rows>(row)));
            writeXlsx(path_, rows);
            RC_ASSERT(readSpreadsheet(path_).at(0).rows == rows);
        }));
    }

    void cellsReadAsTheyShow() {
        const Rows rows = rowsOf(R"(<row r="2"><c r="B2"><v>16.769999999999999</v></c><c><v>50772</v></c>
            <c t="s"><v>0</v></c><c t="inlineStr"><is><t>007</t></is></c><c t="b"><v>1</v></c>
            <c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="str"><f>A1</f><v>ASD</v></c><c r="XFD2" s="3"/></row>)",
                                 "<si><r><t>con</t></r><r><rPr><b/></rPr><t>trol</t></r><rPh><t>x</t></rPh></si>");
        QCOMPARE(rows, (Rows{{}, {"", "16.77", "50772", "control", "007", "TRUE", "", "ASD"}}));
    }

    void aFormatCompletesAnIdAndLeavesAMeasurement() {
        writeRawXlsx(
            path_, R"(<row><c s="0"><v>7</v></c><c s="1"><v>7</v></c><c s="2"><v>7</v></c></row>)", {},
            R"(<numFmt numFmtId="164" formatCode="&quot;P&quot;000"/><numFmt numFmtId="165" formatCode="\C\-00"/>
                     <numFmt numFmtId="166" formatCode="00&quot; years&quot;"/>
                     <cellXfs><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs>)");
        QCOMPARE(readSpreadsheet(path_).at(0).rows, (Rows{{"P007", "C-07", "7"}}));
    }

    void aMergedLabelBelongsToAllItsRows() {
        const Rows rows = rowsOf(R"(<row><c t="str"><v>ASD</v></c><c><v>1</v></c></row><row><c/><c><v>2</v></c></row>
            <mergeCells><mergeCell ref="A1:A2"/></mergeCells>)");
        QCOMPARE(rows, (Rows{{"ASD", "1"}, {"ASD", "2"}}));
    }

    void badWorkbooksAreRefusedWithTheCause() {
        VERIFY_REFUSED(rowsOf(""), "sheets are empty");
        VERIFY_REFUSED(rowsOf("<row><c>"), "sheet1.xml is damaged");
        VERIFY_REFUSED(rowsOf(R"(<c r="A1" t="s"><v>5</v></c>)"), "a text that it does not hold");
        VERIFY_REFUSED(rowsOf(R"(<c r="A4000000000"><v>5</v></c>)"), "outside the sheet");
        writeFile(path_, "id,group\n");
        VERIFY_REFUSED(readSpreadsheet(path_), "subjects.xlsx. It is not a whole zip archive");
        writeFile(path_, "\xD0\xCF\x11\xE0");
        VERIFY_REFUSED(readSpreadsheet(path_), "password");
    }
};

COHORTEX_TEST(SpreadsheetTest)

}  // namespace cohortex::test

#include "spreadsheet_test.moc"
