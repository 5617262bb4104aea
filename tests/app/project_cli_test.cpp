#include "tests/support/bench.h"
#include "tests/support/fixtures.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QList>
#include <QObject>
#include <QString>
#include <QStringList>
#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class ProjectCliTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    QString coffee_ = sourceFile("sample_images/coffee.png");

    static QList<int> pixelsIn(const QJsonObject& json)
    {
        QList<int> pixels;
        for (const QJsonValue each : json["classes"].toArray()) {
            pixels << each["pixels"].toInt();
        }
        return pixels;
    }

    static QList<int> pixelsIn(const QString& results, const QByteArray& photo)
    {
        QList<int> pixels;
        for (const QByteArray& row : readAll(results + "/areas.csv").split('\n')) {
            if (row.split(',').front().endsWith(photo)) {
                pixels << row.split(',')[3].toInt();
            }
        }
        return pixels;
    }

private Q_SLOTS:
    void initTestCase()
    {
        QDir::setCurrent(folder_.path());
        drawLeaf("leaves/sick.png", 20);
        drawLeaf("leaves/well.png", 0);
        QImage(coffee_).mirrored().save("mirrored.png");
    }

    void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

    void aProjectGoesWhereverAPhotoDoes()
    {
        QCOMPARE(runCli({"segment", coffee_, "-a", "bat", "-k", "5", "--smooth", "2", "--scale", "3/mm",
                         "--labels", "a.png", "--save-project", "p.swarmseg"})
                     .err,
                 "");
        const QJsonObject again = runCli({"segment", "p.swarmseg", "--labels", "b.png", "--json"}).json();
        QCOMPARE(readAll("b.png"), readAll("a.png"));
        QVERIFY(again["classes"][0]["area"].isDouble());
        QCOMPARE(runCli({"segment", "p.swarmseg", "-k", "3", "--json"}).json()["title"], "C-Bat");
        for (const QStringList& arguments :
             {QStringList{"compare", "p.swarmseg", "-a", "swap", "-o", "compared"},
              {"fit", "p.swarmseg", "-o", "fitted.json"},
              {"study", "p.swarmseg", "-a", "kmeans", "--runs", "2", "-o", "studied"},
              {"apply", "p.swarmseg", "-o", "own"}}) {
            QCOMPARE(runCli(arguments).err, "");
        }
        QCOMPARE(pixelsIn("own", "coffee.png"), pixelsIn(again));
        for (const QString& victim : {coffee_, QString("p.swarmseg")}) {
            QVERIFY(runCli({"segment", "p.swarmseg", "--save-table", victim}).err.contains("it is an input"));
        }
    }

    void aMaskOnAProjectIsSearchedAnew()
    {
        QImage mask(600, 400, QImage::Format_Mono);
        mask.fill(0);
        for (int x = 0; x < 300; ++x) {
            mask.setPixel(x, 200, 1);
        }
        mask.save("mask.png");
        QCOMPARE(runCli({"segment", coffee_, "--save-project", "whole.swarmseg"}).status, 0);
        const auto masked = [](const QString& input) {
            return pixelsIn(runCli({"segment", input, "--mask", "mask.png", "--json"}).json());
        };
        QCOMPARE(masked("whole.swarmseg").size(), 8);
        QCOMPARE(masked("whole.swarmseg"), masked(coffee_));
    }

    void aMovedPhotoIsNamedAndCanBeGivenAgain()
    {
        drawLeaf("gone.png", 5);
        const QJsonObject first =
            runCli({"segment", "gone.png", "--save-project", "gone.swarmseg", "--json"}).json();
        QFile::rename("gone.png", "leaves.png");
        const CliResult missing = runCli({"segment", "gone.swarmseg"});
        QVERIFY2(missing.status == 1 && missing.err.contains("gone.png") && missing.err.contains("--photo"),
                 qPrintable(missing.err));
        QCOMPARE(
            runCli({"segment", "gone.swarmseg", "--photo", "leaves.png", "--save-project", "gone.swarmseg"})
                .status,
            0);
        QCOMPARE(pixelsIn(runCli({"segment", "gone.swarmseg", "--json"}).json()), pixelsIn(first));
    }

    void whatIsShownIsWhatTheRecipeDoes_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("defaults") << QStringList();
        QTest::newRow("with position") << QStringList{"--position-weight", "1"};
        QTest::newRow("regions") << QStringList{"--regions"};
    }

    void whatIsShownIsWhatTheRecipeDoes()
    {
        QFETCH(const QStringList, options);
        const QList<int> shown = pixelsIn(
            runCli(QStringList{"segment", coffee_, "--save-recipe", "r.json", "--json"} + options).json());
        QCOMPARE_GT(shown.size(), 2);
        QCOMPARE(runCli({"apply", "r.json", coffee_, "mirrored.png", "-o", "batch", "--replace"}).err, "");
        QCOMPARE(pixelsIn("batch", "coffee.png"), shown);
        if (!options.contains("--regions")) { // Pieces grow from a grid, which a mirror shifts.
            QCOMPARE(pixelsIn("batch", "mirrored.png"), shown);
        }
    }

    void namedRegionsRunOverAFolder()
    {
        Bench bench({LinkedFile::to("leaves/sick.png")}, {regionsOn()});
        bench.leaveOut({5, 5});
        bench.edit({{90, 70}, {120, 70}}, &ClassEditor::merge);
        bench.name({70, 35}, "Lesion");
        bench.project.setAreas({{rectangleOf({0, 0}, {100, 100}), "Lit"}});
        bench.project.batch.photos = "leaves";
        writeProject("regions.swarmseg", bench.saved());
        for (int time = 0; time < 2; ++time) { // The second is read from the batch's progress.
            QCOMPARE(runCli({"apply", "regions.swarmseg", "-o", "regions"}).err, "");
            QCOMPARE(pixelsIn("regions", "sick.png"), (QList{400, 2600, 400, 2600}));
            QCOMPARE(pixelsIn("regions", "well.png"), (QList{0, 6000}));
            QVERIFY(readMeasures("regions/areas.csv").contains(",Lit\n"));
        }
    }

    void aProjectIsNoRecipeIfItsClassesWouldChange()
    {
        Bench bench({LinkedFile::to(coffee_.toStdString())}, {Clusters{.features = {.positionWeight = 1}}});
        bench.name({290, 140}, "Coffee");
        writeProject("placed.swarmseg", bench.saved());
        const CliResult refused = runCli({"apply", "placed.swarmseg", "mirrored.png", "-o", "placed"});
        QVERIFY2(refused.status == 1 && refused.err.contains("its classes would change"),
                 qPrintable(refused.err));
        QCOMPARE(runCli({"segment", "placed.swarmseg", "--save-recipe", "placed.json", "--save-project",
                         "placed.swarmseg"})
                     .status,
                 0);
        QCOMPARE(runCli({"apply", "placed.swarmseg", "mirrored.png", "-o", "placed"}).err, "");
    }
};

QTEST_GUILESS_MAIN(ProjectCliTest)
#include "project_cli_test.moc"
