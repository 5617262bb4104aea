#include "core/engine/matting/matte.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QFile>
#include <QGuiApplication>
#include <QJsonArray>
#include <QKeySequence>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// Selecting in the window and on the command line, which must agree.
class SelectingWindowTest : public QObject {
    Q_OBJECT

    static QString coffee() { return sourceFile("sample_images/coffee.png"); }
    static Mask pixelsOf(WindowDriver& ui, ClassId id = 1)
    {
        return ui.contender(0).run->objects()->shown.at(id);
    }

    /// The leaf of `drawLeaf`, in the task Select.
    static void openLeaf(WindowDriver& ui)
    {
        drawLeaf(ui.scratch("leaf.png"), 10);
        ui.open(ui.scratch("leaf.png"));
        ui.choose("select");
        ui.settle();
    }

    static QImage exported(WindowDriver& ui, const QString& what)
    {
        ui.choose("export-" + what);
        ui.answerFileDialog(ui.scratch(what + ".png"));
        ui.settle();
        return QImage(ui.scratch(what + ".png"));
    }

private Q_SLOTS:
    void aClickTakesWhatHoveringShowed()
    {
        WindowDriver ui;
        QVERIFY(ui.open(coffee()));
        ui.choose("select");
        QVERIFY(ui.settle());
        ui.hover(ui.at(300, 150));
        const Scene::Hint adding = ui.canvas(0).scene().hint;
        QVERIFY(adding.keeps && adding.pixels.size() > 1000);
        QVERIFY(pixelsOf(ui).empty());
        ui.clickPhoto(300, 150);
        QVERIFY(ui.settle());
        QVERIFY(pixelsOf(ui) == adding.pixels);
        QVERIFY(ui.canvas(0).scene().hint.pixels.empty());

        ui.hover(ui.at(290, 140), Qt::ControlModifier);
        const Scene::Hint removing = ui.canvas(0).scene().hint;
        QTest::mouseClick(&ui.canvas(0), Qt::RightButton, {}, ui.at(290, 140));
        QVERIFY(ui.settle());
        QVERIFY(!removing.keeps && !removing.pixels.empty());
        QVERIFY(pixelsOf(ui) == adding.pixels - removing.pixels);
        ui.choose("undo");
        QVERIFY(ui.settle());
        QVERIFY(pixelsOf(ui) == adding.pixels);
    }

    void theCommandLineGivesTheSameFiles()
    {
        WindowDriver ui;
        QVERIFY(ui.open(coffee()));
        ui.choose("select");
        ui.drag({60, 10}, {500, 390}); // None of these waits for the run before it.
        ui.clickPhoto(130, 250);
        ui.clickPhoto(340, 290, Qt::ControlModifier);
        ui.type("feather", "3");
        QVERIFY(ui.settle());
        const Marks marks = ui.project().openObjects().marks;
        QCOMPARE(marks.size(), 3U);
        const Polygon corners = std::get<Loop>(marks[0]->shape).corners;
        const auto place = [&](int index) {
            return QString("%1,%2")
                .arg(std::get<Click>(marks[index]->shape).pixel.x)
                .arg(std::get<Click>(marks[index]->shape).pixel.y);
        };
        const QString box = QString("%1,%2,%3,%4")
                                .arg(corners[0].x)
                                .arg(corners[0].y)
                                .arg(corners[2].x - corners[0].x)
                                .arg(corners[2].y - corners[0].y);
        QCOMPARE(runCli({"select", coffee(), "--box", box, "--on", place(1), "--off", place(2), "--feather",
                         "3", "--labels", ui.scratch("l.png"), "--matte", ui.scratch("m.png"), "-o",
                         ui.scratch("o.png"), "--crop"})
                     .status,
                 0);
        QCOMPARE(exported(ui, "labels"), QImage(ui.scratch("l.png")));
        QCOMPARE(exported(ui, "matte"), QImage(ui.scratch("m.png")));
        const QImage cutOut = exported(ui, "object");
        QCOMPARE(cutOut, QImage(ui.scratch("o.png")));
        QVERIFY(cutOut.width() < 500 && cutOut.hasAlphaChannel());
        QCOMPARE(exported(ui, "placed-object").size(), QSize(600, 400));
        QCOMPARE(ui.find<QAction>("copy-object").shortcut(), QKeySequence(QKeySequence::Copy));
        ui.choose("copy-object");
        QVERIFY(ui.settle());
        QCOMPARE(QGuiApplication::clipboard()->image().size(), cutOut.size());
    }

    void everyToolLeavesAMarkThatAProjectKeeps()
    {
        WindowDriver ui;
        openLeaf(ui);
        ui.choose("lasso");
        QTest::mousePress(&ui.canvas(0), Qt::LeftButton, {}, ui.at(40, 10));
        for (const QPoint corner : {QPoint(160, 10), QPoint(160, 90), QPoint(40, 90)}) {
            QTest::mouseMove(&ui.canvas(0), ui.at(corner.x(), corner.y()));
        }
        QTest::mouseRelease(&ui.canvas(0), Qt::LeftButton, {}, ui.at(40, 90));
        QVERIFY(ui.settle());
        QCOMPARE(pixelsOf(ui).size(), 100 * 60);
        ui.choose("object-eraser");
        ui.drag({100, 30}, {100, 70});
        ui.choose("add-object");
        ui.choose("scribble");
        ui.drag({10, 10}, {20, 90});
        ui.choose("invert");
        ui.choose("object-brush");
        ui.drag({5, 5}, {9, 5});
        ui.choose("rename");
        ui.answerTextDialog("=Rest");
        ui.type("grow", "-1");
        QVERIFY(ui.settle());
        const std::map<ClassId, Mask> shown = ui.contender(0).run->objects()->shown;
        QVERIFY(!shown.at(1).contains(100, 50) && shown.at(2).contains(7, 5));
        QVERIFY(ui.window().document().hasUnsavedWork());

        ui.choose("save-as");
        ui.answerFileDialog(ui.scratch("leaf.swarmseg"));
        const MarkedObjects saved = ui.project().openObjects();
        ui.restart();
        QVERIFY(ui.open(ui.scratch("leaf.swarmseg")));
        QVERIFY(ui.project().openObjects() == saved);
        QVERIFY(ui.contender(0).run->objects()->shown == shown);
        const QJsonArray classes =
            runCli({"segment", ui.scratch("leaf.swarmseg"), "--json"}).json()["classes"].toArray();
        QCOMPARE(classes[1]["name"], "=Rest");
        QCOMPARE(classes[0]["share"].toDouble(), static_cast<double>(shown.at(1).size()) / (200 * 100));

        ui.choose("delete-object");
        QVERIFY(ui.settle());
        QCOMPARE(ui.contender(0).legend.classes.size(), 1U);
        QVERIFY(pixelsOf(ui) == shown.at(1));
    }

    void thePreviewShowsTheSoftEdgeOnItsBackdrop()
    {
        WindowDriver ui;
        openLeaf(ui);
        ui.drag({40, 10}, {160, 90});
        QTest::mouseClick(&ui.find<QWidget>("on-black"), Qt::LeftButton);
        QVERIFY(ui.settle());
        QVERIFY(ui.canvas(0).scene().matte);
        QCOMPARE(ui.canvas(0).grab().toImage().pixelColor(ui.at(20, 50)), Qt::black);
        QTest::mouseClick(&ui.find<QWidget>("on-white"), Qt::LeftButton);
        QVERIFY(ui.settle());
        QCOMPARE(ui.canvas(0).grab().toImage().pixelColor(ui.at(20, 50)), Qt::white);
        ui.choose("clusters");
        QVERIFY(ui.settle());
        QVERIFY(ui.canvas(0).scene().view == View::MeanColor && !ui.canvas(0).scene().matte);
    }

    void anObjectBecomesTheCountedArea()
    {
        WindowDriver ui;
        drawLeaf(ui.scratch("leaf.png"), 10);
        QVERIFY(ui.open(ui.scratch("leaf.png")));
        ui.type("k", "3");
        ui.choose("select");
        ui.drag({40, 10}, {160, 90});
        QVERIFY(ui.settle());
        ui.choose("cluster-within");
        QVERIFY(ui.settle());
        QCOMPARE(ui.contender(0).run->partition.k(), 3);
        QCOMPARE(ui.contender(0).legend.countedSize(), 100 * 60);

        // The rest of the photo can still be selected.
        ui.choose("select");
        ui.choose("add-object");
        ui.clickPhoto(10, 50);
        QVERIFY(ui.settle());
        QVERIFY(pixelsOf(ui, 2).contains(10, 50));
        QCOMPARE(pixelsOf(ui, 1).size(), 100 * 60);

        // Two objects of one name stay two areas, however often they are brought up to date.
        ui.window().document().change({}, [](Project& project) { project.selection.objects = {1, 2}; });
        ui.choose("rename");
        ui.answerTextDialog("Object 1");
        for (int time = 0; time < 2; ++time) {
            ui.choose("select");
            ui.window().document().change({}, [](Project& project) { project.selection.objects = {1, 2}; });
            QVERIFY(ui.settle());
            ui.choose("cluster-within");
            QVERIFY(ui.settle());
            QCOMPARE(ui.project().photo()->areas.size(), 2U);
        }
    }

    void clusterWithinFollowsARenamedObjectAndLeavesRegions()
    {
        WindowDriver ui;
        openLeaf(ui);
        ui.drag({40, 10}, {160, 90});
        QVERIFY(ui.settle());
        ui.choose("cluster-within");
        QVERIFY(ui.settle());
        ui.choose("regions");
        ui.choose("select");
        QVERIFY(ui.settle());
        ui.choose("rename");
        ui.answerTextDialog("Leaf");
        ui.type("grow", "-5");
        QVERIFY(ui.settle());
        ui.choose("cluster-within");
        QVERIFY(ui.settle());
        QVERIFY(!ui.contender(0).legend.ofRegions);
        QCOMPARE(ui.contender(0).legend.countedSize(), 90 * 50);
    }

    void invertKeepsTheBorderThatShows()
    {
        WindowDriver ui;
        openLeaf(ui);
        ui.drag({40, 10}, {160, 90});
        ui.type("grow", "6");
        QVERIFY(ui.settle());
        const Mask rest = Mask(Box{0, 0, 200, 100}) - pixelsOf(ui);
        ui.choose("invert");
        QVERIFY(ui.settle());
        QVERIFY(pixelsOf(ui) == rest);
        QCOMPARE(runCli({"select", ui.scratch("leaf.png"), "--box", "40,10,120,80", "--grow", "6", "--invert",
                         "--json"})
                     .json()["classes"][0]["pixels"]
                     .toInteger(),
                 rest.size());
    }

    void aNewObjectShowsThePhotoAndKeepsItsNameInAMerge()
    {
        WindowDriver ui;
        openLeaf(ui);
        ui.drag({40, 10}, {160, 90});
        ui.click("on-black");
        ui.choose("add-object");
        ui.clickPhoto(10, 50);
        QVERIFY(ui.settle());
        QVERIFY(ui.canvas(0).scene().view == View::Overlay);
        ui.choose("rename");
        ui.answerTextDialog("Paper");
        ui.window().document().change({}, [](Project& project) { project.selection.objects = {1, 2}; });
        QVERIFY(ui.settle());
        ui.choose("merge");
        QCOMPARE(ui.project().openObjects().objects.at(1).style.name, "Paper");
    }

    void objectsStayWithTheirPhotoAndClassesWithTheirTask()
    {
        WindowDriver ui;
        drawLeaf(ui.scratch("a.png"), 10);
        drawLeaf(ui.scratch("b.png"), 20);
        QVERIFY(ui.open(ui.scratch("a.png")));
        ui.clickPhoto(10, 50);
        ui.choose("rename");
        ui.answerTextDialog("Paper");
        ui.choose("keep-run");
        ui.drop({ui.scratch("b.png"), ui.scratch("a.png")});
        QVERIFY(ui.settle());

        ui.choose("select");
        ui.drag({40, 10}, {160, 90});
        QVERIFY(ui.settle());
        QCOMPARE(ui.runs().size(), 1U);
        ui.choose("next-photo");
        QVERIFY(ui.settle());
        QVERIFY(pixelsOf(ui).empty());
        ui.choose("previous-photo");
        QVERIFY(ui.settle());
        QCOMPARE(pixelsOf(ui).size(), 100 * 60);
        ui.choose("clusters");
        QVERIFY(ui.settle());
        QVERIFY(ui.project().settings.find<FixedCentres>() !=
                nullptr); // As after any turn with edited classes.
        QCOMPARE(ui.runs().size(), 2U);
        QCOMPARE(ui.runs().selected()->legend.find(ui.runs().selected()->classes->at(10, 50))->name(),
                 "Paper");
    }

    void anotherRangeEndsTheSearchesOfAProject()
    {
        const QTemporaryDir folder;
        const QString project = folder.filePath("stack.swarmseg");
        QCOMPARE(runCli({"segment", sourceFile("tests/data/instruments/stack_imagej.tif"), "-k", "3",
                         "--save-project", project})
                     .status,
                 0);
        QCOMPARE(runCli({"select", project, "--range", "0..20000", "--on", "3,3", "--save-project", project})
                     .status,
                 0);
        QCOMPARE(runCli({"segment", project, "--min-region", "1", "--json"}).json()["k"], 3);
    }

    void strokesComeAsIndicesOrGreys()
    {
        const QTemporaryDir folder;
        drawLeaf(folder.filePath("leaf.png"), 0);
        QImage strokes(200, 100, QImage::Format_Indexed8);
        strokes.setColorTable({qRgb(9, 9, 9), qRgb(0, 255, 0), qRgb(255, 0, 0)});
        strokes.fill(0);
        for (int step = 0; step < 80; ++step) {
            strokes.setPixel(60 + step, 30 + step / 2, 1);
            strokes.setPixel(10, 10 + step, 2);
        }
        QImage greys = strokes;
        greys.reinterpretAsFormat(QImage::Format_Grayscale8);
        // Qt writes no 1-bit grey. This one is black, but for a white line within the leaf.
        QCOMPARE(runCli({"select", folder.filePath("leaf.png"), "--strokes",
                         sourceFile("tests/data/strokes_1bit.png"), "--json"})
                     .json()["classes"][0]["pixels"],
                 100 * 60);
        for (const auto& [name, image] :
             {std::pair("indexed.png", strokes), {"grey.png", greys}, {"grey.tif", greys}}) {
            QVERIFY(image.save(folder.filePath(name)));
            QCOMPARE(
                runCli({"select", folder.filePath("leaf.png"), "--strokes", folder.filePath(name), "--json"})
                    .json()["classes"][0]["pixels"],
                100 * 60);
        }
    }

    void theCommandLineNamesWhatIsWrong()
    {
        const QTemporaryDir folder;
        const QString photo = folder.filePath("leaf.png");
        const QString out = folder.filePath("out.png");
        drawLeaf(photo, 10);
        const std::vector<std::tuple<QStringList, int, QString>> cases{
            {{"--on", "200,5"}, 2, "no pixel of the photo, which is 200 x 100"},
            {{"--on", "5"}, 2, "--on takes X,Y"},
            {{"--box", "5,5,0,9"}, 2, "has nothing in it"},
            {{"--box", "-50,5,20,9"}, 2, "no pixel of the photo"},
            {{"--off", "5,5"}, 2, "Nothing marks the object"},
            {{"--box", "5,5,30,80"}, 1, "Nothing within that box"},
            {{"--strokes", coffee()}, 1, "it is 600 x 400, but the photo is 200 x 100"},
            {{"--strokes", photo}, 1, "must be 1 for the object"},
            {{"--on", "70,50", "--labels", photo}, 1, "it is an input"},
            {{"--on", "70,50", "--matte", "m.jpg"}, 2, "does not end in .png"}};
        for (const auto& [options, status, message] : cases) {
            const CliResult result = runCli(QStringList{"select", photo, "-o", out} + options);
            QVERIFY2(result.err.contains(message) && result.status == status,
                     qPrintable(QString::number(result.status) + result.err));
            QVERIFY(!QFile::exists(out));
        }
    }
};

QTEST_MAIN(SelectingWindowTest)
#include "selecting_window_test.moc"
