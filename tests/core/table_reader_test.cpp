#include "core/formats/tables/table_reader.h"
#include "tests/support/fixtures.h"

#include <QByteArray>
#include <QJsonArray>
#include <QJsonObject>
#include <QString>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>
#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

class TableReaderTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    QByteArray clean_ = "a,b,class\n1.5,-2,x\n1234.25,0.5,x\n3,0.004,y\n4,7,y\n";

    Table read(const QByteArray& content, const TableOptions& options = {}) const
    {
        writeAll(folder_.filePath("table.csv"), content);
        return readTable(folder_.filePath("table.csv").toStdString(), options);
    }

private Q_SLOTS:
    void readsWhatSpreadsheetsSave_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto with = [&](const char* before, const char* after) {
            return QByteArray(clean_).replace(before, after);
        };
        const auto row = [](const char* name, const QByteArray& content) { QTest::newRow(name) << content; };
        row("clean", clean_);
        row("BOM and CRLF", "\xEF\xBB\xBF" + with("\n", "\r\n"));
        row("CR", with("\n", "\r"));
        row("UTF-16 with tabs", QStringEncoder(QStringEncoder::Utf16LE,
                                               QStringEncoder::Flag::WriteBom)(QString(with(",", "\t"))));
        row("decimal commas", with(",", ";").replace(".", ","));
        row("grouped decimal commas", with(",", ";").replace(".", ",").replace("1234", "1.234"));
        row("grouped by spaces", with(",", ";").replace(".", ",").replace("1234", "1\u00A0234"));
        row("grouped in quotes", with("1234.25", "\"1,234.25\""));
        row("quoted decimal commas",
            ('"' + with(",", "\",\"").replace("\n", "\"\n\"").replace(".", ",")).chopped(1));
        row("spaces, signs and exponents", with(",", " , ").replace("-2", "−2").replace("0.004", "+4E-03"));
        row("blank rows and columns", with("\n", ",,\n\n,,,,\n"));
        row("title", "sep=,\nSurvey of 2024\n\n" + clean_);
        row("padded title", "Survey,,\n,,\n" + clean_);
        row("no header", clean_.mid(10));
        row("row names of R",
            "\"a\",\"b\",\"class\"\n\"p\",1.5,-2,x\n\"q\",1234.25,0.5,x\n\"r\",3,0.004,y\n\"s\",4,7,y\n");
        row("R's own default", "\"a\" \"b\" \"class\"\n\"p\" 1.5 -2 \"x\"\n\"q\" 1234.25 0.5 \"x\"\n\"r\" 3 "
                               "0.004 \"y\"\n\"s\" 4 7 \"y\"\n");
        row("a row without a class", with("3,0.004", "9,9,NA\n3,0.004"));
        row("last column unnamed", with("a,b,class", "a,b,"));
        row("a note of two lines",
            with("class\n", "class,note\n").replace("-2,x", "-2,x,\"torn, 1\nwet, 2\""));
        for (const char* mark : {"", "NaN", "NA", "#N/A", "?", "null"}) {
            QTest::addRow("missing as %s", mark)
                << with("3,0.004", QByteArray("9,").append(mark).append(",z\n3,0.004").constData());
        }
        row("title and no header", "Survey\n" + clean_.mid(10));
        row("numbers as names", with("a,b", "400,410"));
        row("id column", "id,a,b,class\n17,1.5,-2,x\n4,1234.25,0.5,x\n9,3,0.004,y\n2,4,7,y\n");
        row("unnamed index", ",a,b,kind\n0,1.5,-2,x\n1,1234.25,0.5,x\n2,3,0.004,y\n3,4,7,y\n");
        row("numbered classes, no header", clean_.mid(10).replace("x", "1").replace("y", "2"));
    }

    void readsWhatSpreadsheetsSave()
    {
        QFETCH(const QByteArray, content);
        const Table table = read(content);
        QCOMPARE(table.values, (std::vector{1.5, -2.0, 1234.25, 0.5, 3.0, 0.004, 4.0, 7.0}));
        QCOMPARE(table.classes, (std::vector{0, 0, 1, 1}));
        QVERIFY(!table.notes.empty());
    }

    void namesTheFault_data()
    {
        QTest::addColumn<QByteArray>("content");
        const auto row = [](const char* message, const QByteArray& content) {
            QTest::newRow(message) << content;
        };
        row("row 7, column 1 (a) holds \"3..1\"",
            QByteArray(clean_).replace("\n3,", "\n3..1,").replace("\n", "\r\n\r\n"));
        row("3 of its 4 rows lack a value, most of all in \"b\"", "a,b\n1,\n2,NA\n3,\n4,5\n");
        row("row 3 opens a quote", QByteArray(clean_).replace("0.5,x", "0.5,\"x"));
        row("row 2 opens a quote", QByteArray(clean_).replace("-2,x", "-2,\"x").replace("4,y", "4,y\""));
        row("line 4 is not UTF-8", QByteArray(clean_).replace("y", "B\xE4r"));
        row("row of totals", clean_ + "1242.75,5.504,Total\n");
        row("decimals or thousands", "a\tb\n1,234\t2\n5,678\t3\n");
        row("no column of numbers", "a,b\nx,y\n");
        row("the file is empty", "");
        row("no rows", "\n\n");
        row("not a text file", readAll(formatFile("ref_rgb.png")));
        row("the limit is 1000", QByteArray("1,").repeated(1001) + "\n");
        row("the limit is 1000000", QByteArray("1\n").repeated(1'000'001));
    }

    void namesTheFault()
    {
        QFETCH(const QByteArray, content);
        const QString message = failureOf([&] { read(content); });
        QVERIFY2(message.contains("table.csv") && message.contains(QTest::currentDataTag()),
                 qPrintable(message));
    }

    void theUserHasTheLastWordOnTheClassColumn()
    {
        const QByteArray content = "a,b,site\n0.5,3,1\n0.25,4,1\n2,5.5,2\n3,6,2\n";
        QVERIFY(read(content).notes.at(0).contains("looks like classes"));
        QCOMPARE(read(content, {"Site"}).dimensions(), 2);
        QCOMPARE(read(content, {"3"}).classColumn, "site");
        QCOMPARE(read(content.mid(9), {"none"}).dimensions(), 3);
        QVERIFY(failureOf([&] { read(content, {"kind"}); }).contains("only a, b, site"));
    }

    void joinsTheSpellingsOfAClass()
    {
        QCOMPARE(read("a,class\n1,\u00E9\n2,e\u0301\n").classNames.size(), 1U);
        QCOMPARE(read("a,class\n1,1\n2,1.0\n").classNames.size(), 1U);
        QCOMPARE(read("a,class\n1,cat\n2,Cat.\n").notes.back(), R"("Cat." in row 3 counts as "cat".)");
        QCOMPARE(read("a,class\n1,Aa\n2,aa\n").notes.back(),
                 R"("aa" in row 3 counts as another class than "Aa".)");
    }

    void findsThreeGroupsInTablesAsPeopleSaveThem()
    {
        const auto run = [](const QString& name) {
            return runCli({"table", sourceFile("tests/data/tables/" + name), "-k", "3", "--json"});
        };
        for (const char* name : {"r_write_table.tsv", "class_spellings.csv", "one_nan.csv"}) {
            QCOMPARE(run(name).json()["accuracy"].toDouble(), 1.0);
        }
        const CliResult gap = run("one_nan.csv");
        QVERIFY(gap.err.contains("missing in row 9") && gap.json()["rows"] == 59);
        QVERIFY(gap.json()["labels"].toArray().size() == 60 && gap.json()["labels"][7] == 0);
        const QJsonObject ids = run("label_ids.csv").json();
        QVERIFY(!ids.contains("accuracy") && ids["features"].toArray().size() == 2);
        QVERIFY(run("stray_quote.csv").err.contains("row 8 opens a quote"));
        QVERIFY(run("windows_1252.csv").err.contains("CSV UTF-8"));
    }

    void readsOrRefusesAnyMangledFile()
    {
        std::mt19937 random(1);
        const QByteArray alphabet = ",;\t\"\n\r .-e01x";
        for (int trial = 0; trial < 500; ++trial) {
            QByteArray content = clean_;
            for (int edit = 0; edit <= trial % 12; ++edit) {
                const auto below = [&](qsizetype limit) { return static_cast<qsizetype>(random() % limit); };
                content.replace(below(content.size() + 1), below(9), alphabet.mid(below(alphabet.size()), 1));
            }
            int rows = 0;
            const QString message = failureOf([&] { rows = read(content).rows(); });
            QVERIFY2(rows > 0 || message.startsWith("Cannot open"), content.constData());
        }
    }
};

QTEST_GUILESS_MAIN(TableReaderTest)
#include "table_reader_test.moc"
