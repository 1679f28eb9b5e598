#include "engine/core/text.h"
#include "engine/io/text/column_table.h"
#include "engine/io/text/number_grid.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QStringEncoder>
#include <cmath>
#include <fmt/ranges.h>
#include <rapidcheck.h>

namespace cohortex::test {

/// Text as people, spreadsheets and other programs save it.
class SavedTextTest : public QObject, LabFolder {
    Q_OBJECT

    using Change = std::function<std::string(const std::string&)>;

    static NumberGrid gridOf(const std::string& text) { return readNumberGrid(DelimitedText("a.csv", text)); }
    static ColumnTable tableOf(const std::string& text) {
        return readColumnTable(DelimitedText("a.csv", text), "group");
    }

    static std::map<std::string, Change> waysOfSaving() {
        const auto replacing = [](const char* from, const char* to) {
            return [=](const std::string& text) { return replacedText(text, from, to); };
        };
        const auto prefixed = [](const char* lines) { return [=](const std::string& text) { return lines + text; }; };
        const auto german = [](const char* separator) {
            return [=](const std::string& text) { return replacedText(replacedText(text, ",", separator), ".", ","); };
        };
        return {
            {"byte-order mark", prefixed("\xEF\xBB\xBF")},
            {"UTF-16",
             [](const std::string& text) {
                 QStringEncoder encoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
                 return QByteArray(encoder(QString::fromStdString(text))).toStdString();
             }},
            {"Windows-1252 title", prefixed("M\xFCnchen \x96 2020\n")},
            {"CRLF", replacing("\n", "\r\n")},
            {"CR", replacing("\n", "\r")},
            {"decimal commas and semicolons", german(";")},
            {"decimal commas and tabs", german("\t")},
            {"padded title", prefixed("Resting state,,,\n,,,\n")},
            {"comments", prefixed("# Exported: 2020-01-01\n# by the lab\n")},
            {"separator line", prefixed("sep=,\n")},
            {"empty rows", replacing("\n", "\n\n")},
            {"trailing separators", replacing("\n", ",\n")},
            {"bare separators below", [](const std::string& text) { return text + ",,,\n,,,\n"; }},
            {"spaces after commas", replacing(",", ", ")},
            {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
            {"typographic minus", replacing(",-", ",\u2212")},
            {"all quoted",
             [](const std::string& text) {
                 const std::string quoted = '"' + replacedText(replacedText(text, ",", "\",\""), "\n", "\"\n\"");
                 return quoted.substr(0, quoted.size() - 1);
             }},
        };
    }

private slots:
    void everyWayOfSavingGivesTheSameCohort() {
        write("scans/.DS_Store", "\x01\x02");
        write("scans/._s01.csv", "\x01\x02");
        for (const auto& [name, way] : waysOfSaving()) {
            const Change& change = way;
            write("participants.csv", change(tableText()));
            for (const Words& header : {Words(), regionNames()}) {
                for (const bool matrices : {true, false}) {
                    writeEach("scans/{}.csv", [&](int subject) {
                        return change(gridText(matrices ? correlations(subject) : series(subject), {",", header}));
                    });
                    Cohort cohort;
                    const QString failure = failureOf([&] { cohort = open(); });
                    QVERIFY2(errorOf(cohort) < 1e-5, qPrintable(name.c_str() + (": " + failure)));
                    QCOMPARE(cohort.subjects[1].observation.number(kAge), 21.5);
                }
            }
        }
    }

    void numericHeadersAndIndicesAreNotData() {
        const Eigen::MatrixXd values = series(0, 5, 4);
        const Words index = {"0", "1", "2", "3", "4"};
        for (const TextStyle& style :
             {TextStyle{",", {"0", "1", "2", "3"}}, TextStyle{",", {"", "0", "1", "2", "3"}, index},
              TextStyle{",", {}, index}, TextStyle{" ", {"17", "4", "2001", "9"}},
              TextStyle{"\t", {"#1", "#2", "#3", "#4"}}, TextStyle{" ", {"# a", "b", "c", "d"}},
              TextStyle{",", {"time", "a", "b", "c", "d"}, {"0", "0.72", "1.44", "2.16", "2.88"}},
              TextStyle{
                  " ", {"\"V1\"", "\"V2\"", "\"V3\"", "\"V4\""}, {"\"1\"", "\"2\"", "\"3\"", "\"4\"", "\"5\""}}}) {
            const std::string text = gridText(values, style);
            const NumberGrid grid = gridOf(text);
            QVERIFY2(grid.values.rows() == 5 && grid.values.cols() == 4 && grid.values == values, text.c_str());
        }
    }

    void wholeNumbersAreData() {
        QCOMPARE(gridOf("0 5 2 9\n5 0 7 1\n2 7 0 3\n9 1 3 0\n").values.size(), 16);
        QCOMPARE(gridOf("1,0,0\n0,1,0.5\n0,0.5,1\n").values.size(), 9);
    }

    void rowNamesMayStandLast() {
        QCOMPARE(gridOf("c,b,a,Node\n0.2,0.1,1,a\n0.3,1,0.1,b\n1,0.3,0.2,c\n").rowNames, Words({"a", "b", "c"}));
    }

    void blankCellsKeepTheirPlaces() {
        const NumberGrid lower = gridOf(",,\n0.1,,\n0.2,0.3,\n");
        QCOMPARE(lower.values.rows(), 3);
        QCOMPARE(lower.values(2, 1), 0.3);
        QCOMPARE(gridOf("1\n0.1 1\n0.2 0.3 1\n").values(2, 1), 0.3);
        QVERIFY(gridOf("1,,0.2\n,,\n0.2,,1\n").values.row(1).array().isNaN().all());
    }

    void faultsAreNamedWithTheirPlace() {
        VERIFY_REFUSED(gridOf("1,0.2,0.3\n0.2,1\n0.3,0.4,1\n"), "a.csv, line 2, column 3");
        VERIFY_REFUSED(gridOf("1,0.2\n0.2,1,0.4\n0.3,0.4,1\n"), "a.csv, line 1, column 3");
        VERIFY_REFUSED(gridOf("a,b,c\n1,0.2,0.3\n\n0.2,1,oops\n0.3,0.4,1\n"), "a.csv, line 4, column 3: 'oops'");
        VERIFY_REFUSED(gridOf("1,oops,0.3\n0.2,1,0.4\n0.3,0.4,1\n"), "line 1, column 2: 'oops'");
        VERIFY_REFUSED(gridOf("1.5;2.5;1,234\n1.5;3.5;2.5\n"), "line 1, column 3");
        VERIFY_REFUSED(gridOf("0.5,0.1,0.2\n#DIV/0!,0.2,0.3\n0.7,0.3,0.1\n"), "line 2, column 1");
        VERIFY_REFUSED(gridOf("0.5,0.1 mV,0.2\n0.1,0.2 mV,0.3\n"), "line 1, column 2");
        VERIFY_REFUSED(gridOf("0,5;1\u00a0516,5;0,2\n0,1;1\u00a0498,5;0,3\n"), "line 1, column 2");
        VERIFY_REFUSED(gridOf("a,b,c\n"), "no rows of numbers");
        VERIFY_REFUSED(gridOf(""), "is empty");
        VERIFY_REFUSED(gridOf(std::string("1\0,\0002\0", 6)), "not plain text");
        VERIFY_REFUSED(tableOf("id,group,age\na,TD,3\nb,AS"), "a.csv, line 3, column 3");
        VERIFY_REFUSED(tableOf("id,group\na,\"TD\nb,ASD\n"), "line 2: a quotation mark");
    }

    void tablesKeepTheirText() {
        const ColumnTable table = tableOf("id;group;note\n007;=1+1;\"a;\nb\"\n008;<b>M\xFCller</b>;5'10\"\n");
        QCOMPARE(table.rows, std::vector<Words>({{"007", "=1+1", "a;\nb"}, {"008", "<b>M\u00FCller</b>", "5'10\""}}));
    }

    void gridsSurviveARoundTrip() {
        QVERIFY(rc::check([] {
            Eigen::MatrixXd values(*rc::gen::inRange(2, 12), *rc::gen::inRange(3, 12));
            for (double& value : values.reshaped()) {
                value = (*rc::gen::inRange(-99999, 99999) + 0.37) * std::pow(10.0, *rc::gen::inRange(-12, 1));
            }
            TextStyle style{*rc::gen::element<std::string>(",", ";", "\t", " "),
                            {},
                            {},
                            *rc::gen::element<std::string>("\n", "\r\n", "\r")};
            for (int column = 0, count = *rc::gen::element<int>(0, values.cols()); column < count; ++column) {
                style.header.push_back(fmt::format("region{}", column));
            }
            const NumberGrid grid = gridOf(gridText(values, style));
            RC_ASSERT(grid.columnNames == style.header);
            RC_ASSERT(
                (grid.values.rows() == values.rows() && grid.values.cols() == values.cols() && grid.values == values));
        }));
    }

    void shortDecimalsAreReadExactly() {
        QVERIFY(rc::check([](int digits) {
            const std::string cell = fmt::format("{:.{}f}", digits / 977.0, *rc::gen::inRange(1, 12));
            RC_ASSERT(gridOf(fmt::format("0.5,{0}\n0.25,{0}\n", cell)).values(1, 1) == cellNumber(cell).value());
        }));
    }

    void tablesSurviveARoundTrip() {
        QVERIFY(rc::check([] {
            const auto cell =
                rc::gen::map(rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab0 ,;\t\"'=<"))),
                             [](const std::string& text) { return fmt::format("x{}y", text); });
            const auto rows =
                *rc::gen::nonEmpty(rc::gen::container<std::vector<Words>>(rc::gen::container<Words>(3, cell)));
            const char separator = *rc::gen::element(',', ';', '\t');
            std::string text = fmt::format("id{0}group{0}note\n", separator);
            for (const Words& row : rows) {
                for (const std::string& value : row) {
                    text += fmt::format("\"{}\"{}", replacedText(value, "\"", "\"\""),
                                        &value == &row.back() ? '\n' : separator);
                }
            }
            RC_ASSERT(tableOf(text).rows == rows);
        }));
    }

    void decimalsOfAnyLengthAreRoundedAsTheLibraryDoes() {
        const auto digits = [](int fewest) {
            return *rc::gen::container<std::string>(*rc::gen::inRange(fewest, 19), rc::gen::inRange('0', ':'));
        };
        QVERIFY(rc::check([&] {
            Words cells(20);
            for (std::string& cell : cells) {
                cell = *rc::gen::element<std::string>("", "-") + digits(1);
                cell += *rc::gen::arbitrary<bool>() ? "." + digits(0) : "";
                cell += *rc::gen::element<std::string>("", "", "e-3");
            }
            const DelimitedText text("a.csv", fmt::to_string(fmt::join(cells, ",")));
            std::vector<double> values;
            RC_ASSERT(text.readPlainNumbers(text.rows().front(), values));
            RC_ASSERT(values == convertAll(cells, [](const std::string& cell) { return *parseNumber(cell); }));
        }));
    }
};

COHORTEX_TEST(SavedTextTest)

}  // namespace cohortex::test

#include "saved_text_test.moc"
