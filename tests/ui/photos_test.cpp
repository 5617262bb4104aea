#include "core/workflows/project/project_photos.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/panels/photo_strip.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// Projects of several photos, and their batch.
class PhotosTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    const Legend& legend() { return ui_->runs().selected()->legend; }
    QString openName() { return toQString(fileOf(ui_->project().subject).filename()); }
    QString cell(int row, int column)
    {
        return ui_->find<GridView>("areas").model()->index(row, column).data().toString();
    }

    void turn(Qt::Key key)
    {
        QTest::keyClick(&ui_->window(), key);
        QVERIFY(ui_->settle());
    }

    void nameTheLesion()
    {
        ui_->clickPhoto(70, 35);
        ui_->choose("rename");
        ui_->answerTextDialog("Lesion");
    }

    void paintAndSettle(QPointF from, QPointF to)
    {
        ui_->choose("brush");
        ui_->drag(from, to);
        ui_->choose("hand");
        QVERIFY(ui_->settle());
    }

    void save()
    {
        ui_->choose("save");
        ui_->answerFileDialog(ui_->scratch("leaves/work"));
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("leaves/a.png"), 15);
        drawLeaf(ui_->scratch("leaves/b.png"), 0);
        drawLeaf(ui_->scratch("leaves/sub/c.png"), 30);
        writeAll(ui_->scratch("leaves/notes.txt"), "text");
        ui_->type("k", "4");
        ui_->drop({ui_->scratch("leaves")});
        QVERIFY(ui_->settle());
    }

    void cleanup() { ui_.reset(); }

    void openingAFolderBeginsANewProject()
    {
        ui_->choose("open-folder");
        ui_->answerFileDialog(ui_->scratch("leaves/sub"));
        QVERIFY(ui_->settle());
        QCOMPARE(openName(), "c.png");
        QCOMPARE(photoCount(ui_->project()), 1U);
    }

    void aDroppedFolderOpensAndItsClassesGoFromPhotoToPhoto()
    {
        auto& strip = ui_->find<PhotoStrip>();
        QVERIFY(strip.isVisible() && strip.model()->rowCount() == 3 && !ui_->window().isWindowModified());
        QVERIFY(ui_->find<Banner>("note").text().contains("notes.txt (not a photo"));
        nameTheLesion();
        turn(Qt::Key_PageDown);
        QVERIFY(openName() == "b.png" && legend().find(1)->name() == "Lesion" && legend().find(1)->size == 0);
        QTest::mouseClick(strip.viewport(), Qt::LeftButton, {},
                          strip.visualRect(strip.model()->index(2, 0)).center());
        QVERIFY(ui_->settle());
        QVERIFY(openName() == "c.png" && legend().find(1)->size == 600);
        QVERIFY(waitUntil([&] { return strip.pictureOf(strip.model()->index(2, 0)) != nullptr; }));
        QCOMPARE(strip.pictureOf(strip.model()->index(2, 0))->pixelColor(2, 2), toQColor(backdrop));
    }

    void marksStayWithTheirPhotoThroughUndoSavingAndMoving()
    {
        paintAndSettle({70, 35}, {70, 70});
        const std::int64_t painted = legend().find(1)->size;
        turn(Qt::Key_PageDown);
        QCOMPARE(legend().find(1)->size, 0);
        ui_->choose("rectangle");
        ui_->drag({0, 0}, {100, 100});
        QVERIFY(ui_->settle());
        turn(Qt::Key_PageDown);
        QCOMPARE(legend().countedSize(), 20000);
        ui_->choose("undo");
        QVERIFY(ui_->settle() && openName() == "b.png" && legend().countedSize() == 10000);
        save();

        ui_->restart();
        QDir().rename(ui_->scratch("leaves"), ui_->scratch("moved"));
        QVERIFY(ui_->open(ui_->scratch("moved/work.swarmseg")));
        QVERIFY(openName() == "b.png" && legend().countedSize() == 10000);
        turn(Qt::Key_PageUp);
        QCOMPARE(legend().find(1)->size, painted);
        QVERIFY(!ui_->window().isWindowModified());

        QCOMPARE(runCli({"apply", ui_->scratch("moved/work.swarmseg"), "-o", ui_->scratch("cli")}).status, 0);
        const QByteArray areas = readAll(ui_->scratch("cli/areas.csv"));
        QVERIFY2(areas.contains("a.png,1,Class 1," + QByteArray::number(painted) + ",") &&
                     areas.contains("b.png,1,Class 1,0,0,10000") && areas.contains("c.png,1,Class 1,600,"),
                 areas.constData());
    }

    void aBatchNeedsNoPathsShowsDoubtsFirstAndFollowsAFix()
    {
        QImage blue(200, 100, QImage::Format_RGB32);
        blue.fill(Qt::blue);
        blue.save(ui_->scratch("leaves/z.png"));
        ui_->drop({ui_->scratch("leaves")});
        QVERIFY(ui_->settle() && photoCount(ui_->project()) == 4);
        nameTheLesion();
        ui_->showPage(1);
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        QCOMPARE(QStringList({cell(0, 0), cell(1, 0), cell(2, 0), cell(2, 1)}),
                 QStringList({"⚠ z.png", "a.png", "b.png", "0.0%"}));

        auto& sheet = ui_->find<ThumbnailView>("contact-sheet");
        const QModelIndex well = sheet.model()->index(2, 0);
        QVERIFY(waitUntil([&] { return sheet.pictureOf(well) != nullptr; }));
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.visualRect(well).center());
        QTest::mouseDClick(sheet.viewport(), Qt::LeftButton, {}, sheet.visualRect(well).center());
        QVERIFY(ui_->settle() && openName() == "b.png" && ui_->panes().isVisible());
        paintAndSettle({70, 35}, {70, 70}); // The lesion is still selected.
        const QString share = shownPercent(legend().share(*legend().find(1)));
        QVERIFY(share != "0.0%");

        ui_->showPage(1);
        QVERIFY(ui_->settle() && ui_->find<QWidget>("batch-out-of-date").isHidden());
        QTest::keyClick(&ui_->window(), Qt::Key_Delete); // The keys of the Segment page rest.
        QVERIFY(!legend().find(1)->style.leftOut);
        QCOMPARE(QStringList({cell(0, 0), cell(2, 1), cell(2, 6)}),
                 QStringList({"⚠ z.png", share, "Corrected by hand"}));
        const QByteArray fixed = readAll(ui_->scratch("leaves/results/areas.csv"));
        QVERIFY(fixed.contains("b.png,1,Lesion," + QByteArray::number(legend().find(1)->size) + ","));

        ui_->click("start-batch"); // From another photo, it is still the same recipe.
        QVERIFY(ui_->settle() && ui_->find<Banner>("question").text().isEmpty());
        QCOMPARE(readAll(ui_->scratch("leaves/results/areas.csv")), fixed);
    }

    void savingBringsTheTableUpToDate()
    {
        nameTheLesion();
        ui_->showPage(1);
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        ui_->showPage(0);
        paintAndSettle({70, 35}, {70, 70});
        const QByteArray row = "a.png,1,Lesion," + QByteArray::number(legend().find(1)->size) + ",";
        save();
        ui_->restart();
        QVERIFY(readAll(ui_->scratch("leaves/results/areas.csv")).contains(row));
        QVERIFY(!ui_->project().settings.searchOrOrigin().features.positionWeight);
    }

    void photosComeInTheOrderOfTheirNumbers()
    {
        for (const char* name : {"n/p10.png", "n/p9.png", "n/p100.png"}) {
            drawLeaf(ui_->scratch(name), 0);
        }
        QVERIFY(ui_->open(ui_->scratch("n")) && openName() == "p9.png");
        turn(Qt::Key_PageDown);
        QCOMPARE(openName(), "p10.png");
    }

    void aDamagedPhotoIsNamedSteppedOverAndRemoved()
    {
        QVERIFY(waitUntil([&] { return !ui_->window().navigator().isReadingAhead(); }));
        writeAll(ui_->scratch("leaves/aa.png"), readAll(formatFile("damaged_half.png")));
        ui_->drop({ui_->scratch("leaves")});
        QVERIFY(ui_->settle());
        turn(Qt::Key_PageDown);
        QVERIFY(ui_->banner().contains("aa.png") && openName() == "a.png");
        turn(Qt::Key_PageDown);
        QVERIFY(!ui_->banner().contains("aa.png") && openName() == "b.png");
        turn(Qt::Key_PageUp);
        ui_->choose("remove-photo");
        QVERIFY(photoCount(ui_->project()) == 3 && openName() == "b.png");
        ui_->choose("remove-photo");
        QVERIFY(ui_->settle() && photoCount(ui_->project()) == 2 && openName() == "c.png");
    }

    void aCorrectedPhotoThatChangedIsAskedAbout()
    {
        paintAndSettle({70, 35}, {70, 70});
        turn(Qt::Key_PageDown);
        save();
        ui_->restart();
        drawLeaf(ui_->scratch("leaves/a.png"), 5);
        QVERIFY(ui_->open(ui_->scratch("leaves/work.swarmseg")));
        turn(Qt::Key_PageUp);
        ui_->answer("use-changed");
        QVERIFY(ui_->settle() && openName() == "a.png" && !ui_->project().corrections.empty());
    }

    void aMissingPhotoIsAskedAbout()
    {
        QFile::remove(ui_->scratch("leaves/sub/c.png"));
        turn(Qt::Key_PageDown);
        turn(Qt::Key_PageDown);
        ui_->answer("drop-file");
        QVERIFY(ui_->settle() && photoCount(ui_->project()) == 2);
    }

    void anAreaDrawnAtTheLastMomentStaysWithItsPhoto()
    {
        QVERIFY(waitUntil([&] { return !ui_->window().navigator().isReadingAhead(); }));
        ui_->choose("rectangle");
        ui_->drag({0, 0}, {100, 100});
        turn(Qt::Key_PageDown);
        QVERIFY(openName() == "b.png" && photoAt(ui_->project(), 0)->photo.areas.size() == 1);
    }

    void undoBringsBackAStoppedSearch()
    {
        ui_->type("k", "3"); // With a cluster for each colour, the search would end at once.
        ui_->type("budget", "1000000000");
        ui_->pick("algorithm", "C-Bat");
        QVERIFY(waitUntil([&] { return !ui_->contender(0).liveTrace.empty(); }));
        ui_->choose("stop");
        QVERIFY(ui_->settle());
        const auto stopped = ui_->contender(0).run->findings->search();
        ui_->clickPhoto(5, 5);
        ui_->choose("hide");
        turn(Qt::Key_PageDown);
        ui_->choose("undo");
        QVERIFY(ui_->settle() && ui_->contender(0).run->findings->search() == stopped);
    }

    void regionsOfOnePhotoAreNotThoseOfTheNext()
    {
        QImage inverted(ui_->scratch("leaves/a.png"));
        inverted.invertPixels(); // It has the same edges, and so the same pieces.
        inverted.save(ui_->scratch("leaves/aa.png"));
        ui_->drop({ui_->scratch("leaves")});
        QVERIFY(ui_->settle());
        ui_->choose("regions");
        QVERIFY(ui_->settle());
        const Key first = ui_->contender(0).run->partition.units.front().key;
        turn(Qt::Key_PageDown);
        QVERIFY(openName() == "aa.png" && ui_->contender(0).run->partition.units.front().key != first);
    }

    void deepPhotosAreShownInTheRangesOfTheirBatch()
    {
        for (const auto& [name, brightest] : {std::pair("dim.png", 9000), {"lit.png", 30000}}) {
            QImage ramp(200, 100, QImage::Format_Grayscale16);
            for (int index = 0; index < 200 * 100; ++index) {
                reinterpret_cast<quint16*>(ramp.bits())[index] =
                    static_cast<quint16>(index % 200 * brightest / 200);
            }
            QDir().mkpath(ui_->scratch("deep"));
            ramp.save(ui_->scratch("deep/") + name);
        }
        QVERIFY(ui_->open(ui_->scratch("deep")));
        ui_->showPage(1);
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        ui_->showPage(0);
        turn(Qt::Key_PageDown);
        QCOMPARE(QStringList({cell(0, 0), cell(0, 4)}),
                 QStringList({"⚠ lit.png", shownPercent(legend().share(*legend().find(4)))}));
    }

    void theCorrectionsOfARecipesProjectSurviveADoubleClick()
    {
        paintAndSettle({70, 35}, {70, 70});
        save();
        ui_->restart();
        ui_->showPage(1);
        ui_->type("batch-photos", ui_->scratch("leaves"));
        ui_->type("batch-recipe", ui_->scratch("leaves/work.swarmseg"));
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        const QByteArray before = readAll(ui_->scratch("leaves/results/areas.csv"));
        auto& table = ui_->find<GridView>("areas");
        table.setCurrentIndex(table.model()->index(1, 0));
        QTest::keyClick(&table, Qt::Key_Return);
        QVERIFY(ui_->settle() && openName() == "b.png" && photoAt(ui_->project(), 0)->isMarked());
        ui_->showPage(1);
        QVERIFY(ui_->settle());
        QCOMPARE(readAll(ui_->scratch("leaves/results/areas.csv")), before);
    }

    void noExportReplacesAnotherPhotoOfTheProject()
    {
        const QByteArray before = readAll(ui_->scratch("leaves/b.png"));
        ui_->choose("export-picture");
        ui_->answerFileDialog(ui_->scratch("leaves/b.png"));
        QVERIFY(ui_->settle() && ui_->banner().contains("it is an input"));
        QCOMPARE(readAll(ui_->scratch("leaves/b.png")), before);
        ui_->choose("export-picture");
        ui_->answerFileDialog(ui_->scratch("out.png"));
        QVERIFY(ui_->settle() && ui_->banner().isEmpty());
    }
};

QTEST_MAIN(PhotosTest)
#include "photos_test.moc"
