#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/charts.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/panels/run_table.h"
#include "ui/plots/chart_plotter.h"
#include "ui/plots/chart_view.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QColorSpace>
#include <QHeaderView>
#include <QImage>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QProcess>
#include <QRegularExpression>
#include <QTabBar>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class WindowTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;
    QString photo_ = sourceFile("sample_images/cat.png");

    /// Starts a run that would go on for hours, and waits until its curve grows.
    void startEndlessRun()
    {
        ui_->type("budget", "1000000000");
        QVERIFY(waitUntil([&] { return !ui_->contender(0).liveTrace.empty(); }));
    }

    /// It follows the runs a moment later, and until then may show one that was still under way.
    void waitForPlot()
    {
        const Series finished = convergenceChart(ui_->runs().comparison(), {}).chart.series.front();
        const Chart& plotted = ui_->find<ChartView>("convergence").chart();
        // The curve of a search under way may have all the same costs already, and only end earlier.
        QVERIFY(waitUntil([&] {
            return !plotted.series.empty() && plotted.series.front().y == finished.y &&
                   plotted.series.front().x == finished.x;
        }));
        QCoreApplication::processEvents(); // Draws it.
    }

    void exportTo(const QString& action, const QString& file)
    {
        ui_->choose(action);
        ui_->answerFileDialog(file);
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        QVERIFY(ui_->open(photo_));
    }

    void cleanup() { ui_.reset(); }

    void segmentsAtOnceAndFollowsTheSettings()
    {
        QCOMPARE(ui_->contender(0).run->partition.k(), 8);
        QCOMPARE_LE(ui_->window().minimumSizeHint().width(), 1366);
        QCOMPARE_LE(ui_->window().minimumSizeHint().height(), 700);
        ui_->type("k", "3");
        ui_->pick("algorithm", "C-Bat");
        ui_->pick("color-space", "Lab");
        ui_->type("loudness", "0.25");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->runs().size(), 1U);
        QVERIFY(ui_->contender(0).run->settings ==
                (Settings{Clusters{"bat", 3, {ColorSpace::Lab}, 1, {}, {{"loudness", 0.25}}}}));
        QTRY_COMPARE(ui_->find<GridView>("classes").model()->rowCount(), 3);

        ui_->restart();
        QVERIFY(ui_->project().settings == (Settings{Clusters{"bat", 3, {ColorSpace::Lab}}}));
    }

    void opensByDialogSampleDropAndPaste()
    {
        const auto width = [&] {
            return ui_->settle() ? ui_->runs().comparison().input->illustration()->width() : 0;
        };
        QTest::keySequence(&ui_->window(), QKeySequence::Open);
        ui_->answerFileDialog(formatFile("jpeg_orientation_6.jpg"));
        QCOMPARE(width(), 157);

        ui_->drop({formatFile("edge_1x1.png")});
        QCOMPARE(width(), 1);
        QVERIFY(ui_->banner().contains("1 class instead of 8"));

        QApplication::clipboard()->setImage(QImage(photo_).scaled(77, 50));
        ui_->choose("paste");
        QCOMPARE(width(), 77);
        QCOMPARE(ui_->banner(), "");

        ui_->restart();
        ui_->click("recent:" + formatFile("jpeg_orientation_6.jpg"));
        QCOMPARE(width(), 157);
    }

    void keepsWhatItHadWhenAFileIsRefused()
    {
        const auto before = ui_->contender(0).run;
        QVERIFY(ui_->open(formatFile("damaged_half.png")));
        QVERIFY(ui_->banner().contains("damaged_half.png\": the file is truncated"));
        QCOMPARE(ui_->contender(0).run, before);
    }

    void stopKeepsTheBestAndCancelDiscardsIt()
    {
        const auto before = ui_->contender(0).run;
        startEndlessRun();
        QVERIFY(!ui_->find<QAction>("export-picture").isEnabled());
        QTest::keyClick(&ui_->window(), Qt::Key_Escape);
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).run, before);

        QVERIFY(ui_->project().settings == before->settings);

        startEndlessRun();
        ui_->choose("stop");
        QVERIFY(ui_->settle());
        const Run& stopped = *ui_->contender(0).run;
        QVERIFY(stopped.search()->clustering.stopped);
        QVERIFY(sameLabels(stopped.partition,
                           ui_->runs().comparison().input->segment(stopped.repeatableSettings()).partition));
    }

    void aLateResultNeverLands()
    {
        startEndlessRun();
        ui_->choose("stop");
        ui_->type("budget", "20");
        QVERIFY(ui_->open(formatFile("ref_rgb.png")));
        QCOMPARE(ui_->contender(0).run->search()->clustering.evaluations(), 20);
        QCOMPARE(ui_->contender(0).run->partition.labels.width(), 157);
    }

    void comparesSortsAndCopies()
    {
        auto& table = ui_->find<RunTable>();
        const QAbstractItemModelTester tester(table.model());
        ui_->choose("compare");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->panes().shownPanes().size(), 7U);
        QVERIFY(ui_->find<QLabel>("verdict").text().contains("lowest error"));
        QVERIFY(ui_->contender(1).agreement);

        QTRY_COMPARE(table.asText().count(QRegularExpression(R"(\n[^\t]+\t8\t)")), 7);
        QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {}, {20, 8});
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {20, 8});
        QCOMPARE(ui_->runs().selected()->title, "C-ACO");
        QTest::keySequence(&table, QKeySequence::Copy);
        QVERIFY(QApplication::clipboard()->text().section('\n', 1).startsWith("C-ACO\t8\t"));

        ui_->choose("remove-run");
        ui_->type("k", "4");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->runs().size(), 6U);
        QCOMPARE(ui_->contender(5).run->partition.k(), 4);
    }

    void keepsEnlargesAndWipes()
    {
        ui_->choose("keep-run");
        ui_->type("seed", "2");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).title, "Swap, seed 1");
        QCOMPARE(ui_->contender(1).title, "Swap, seed 2");
        QTest::mouseDClick(&ui_->canvas(0), Qt::LeftButton);
        QCOMPARE(ui_->panes().shownPanes().size(), 1U);
        QCOMPARE(ui_->panes().shownPanes().front()->caption().title, "Swap, seed 1");

        ui_->choose("wipe");
        ui_->choose("distinct");
        QVERIFY(ui_->settle());
        const QImage shown = ui_->canvas(0).grab().toImage();
        const auto isDistinct = [&](int dx) {
            const QColor color = shown.pixelColor(shown.rect().center() + QPoint(dx, 0));
            return std::ranges::contains(ui_->runs().comparison().palette(0, View::Distinct), color,
                                         toQColor);
        };
        QVERIFY(!isDistinct(-40));
        QVERIFY(isDistinct(40) || isDistinct(60) || isDistinct(80));
    }

    void panesShareZoomAndCursor()
    {
        ui_->choose("original");
        const QPointF at(130, 170);
        const QPointF pixel = ui_->canvas(0).toWidget().inverted().map(at);
        QWheelEvent wheel(at, at, {}, {0, 1080}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&ui_->canvas(0), &wheel);
        QCOMPARE_GT(ui_->canvas(1).scale(), 5.0);
        QCOMPARE_LT((ui_->canvas(1).toWidget().map(pixel) - at).manhattanLength(), 2.0);
        const int id = ui_->contender(0).run->partition.labels.at(qFloor(pixel.x()), qFloor(pixel.y()));
        QVERIFY(ui_->find<QLabel>("pixel").text().contains(QString("Class %1 ").arg(id)));

        ui_->choose("one-class");
        QTest::mouseClick(&ui_->canvas(1), Qt::LeftButton, {}, at.toPoint());
        QCOMPARE(ui_->canvas(1).scene().selected, std::vector<ClassId>(1, id));
    }

    void draggingACurveReplaysTheRun()
    {
        auto& plot = ui_->find<ChartView>("convergence");
        waitForPlot();
        const Scene result = ui_->canvas(0).scene();
        QTest::mousePress(&plot, Qt::LeftButton, {}, {2, 20});
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->panes().shownPanes()[0]->caption().badge, "evaluation 1");
        QVERIFY(ui_->canvas(0).scene() != result);
        QTest::mouseRelease(&plot, Qt::LeftButton);
        QVERIFY(ui_->canvas(0).scene() == result);
    }

    void exportsWhatTheCommandLineWould()
    {
#ifdef __SANITIZE_THREAD__
        QSKIP("ThreadSanitizer loses track of a thread that has started a process.");
#endif
        ui_->pick("algorithm", "C-Cuckoo");
        ui_->type("position-weight", "0.6");
        ui_->choose("overlay");
        QVERIFY(ui_->settle());
        waitForPlot();
        exportTo("export-labels", ui_->scratch("labels"));
        exportTo("export-picture", ui_->scratch("overlay.webp"));
        exportTo("export-plot", ui_->scratch("plot.svg"));
        const Scene shown = ui_->canvas(0).scene();
        QImage written = QImage(ui_->scratch("overlay.webp")).convertToFormat(QImage::Format_ARGB32);
        written.setColorSpace({});
        QCOMPARE(written, toImage(shown, Viewport::whole(*shown.photo)));
        QVERIFY(readAll(ui_->scratch("plot.svg")).contains("Evaluations"));

        ui_->choose("copy-command");
        const QStringList words =
            QProcess::splitCommand(QApplication::clipboard()->text().replace('\'', '"'));
        QCOMPARE(runCli(words.mid(1) + QStringList{"--labels", ui_->scratch("cli.png")}).status, 0);
        QCOMPARE(readAll(ui_->scratch("labels.png")), readAll(ui_->scratch("cli.png")));

        ui_->choose("mean");
        ui_->choose("compare");
        QVERIFY(ui_->settle());
        QVERIFY(QDir().mkdir(ui_->scratch("window")));
        exportTo("export-all", ui_->scratch("window"));
        QCOMPARE(runCli({"compare", photo_, "--position-weight", "0.6", "-o", ui_->scratch("cli")}).status,
                 0);
        QCOMPARE(QDir(ui_->scratch("window")).entryList(), QDir(ui_->scratch("cli")).entryList());
        QCOMPARE(readAll(ui_->scratch("window/c-bat.png")), readAll(ui_->scratch("cli/c-bat.png")));
    }

    void findsKAndLetsTheUserTakeAnother()
    {
        writePicture(ui_->scratch("mosaic.png").toStdString(), {std::make_shared<Photo>(mosaic(5, 1))});
        QVERIFY(ui_->open(ui_->scratch("mosaic.png")));
        ui_->click("auto");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).run->partition.k(), 5);
        QVERIFY(ui_->banner().startsWith("k = 5 is suggested"));

        ui_->click("choose-k");
        auto& strip = ui_->find<QListWidget>("k-strip");
        QVERIFY(waitUntil([&] { return strip.count() == 19; }));
        QCOMPARE(strip.item(3)->text(), "★ k = 5");
        QTest::mouseClick(strip.viewport(), Qt::LeftButton, {}, strip.visualItemRect(strip.item(1)).center());
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).run->partition.k(), 3);
        QCOMPARE(strip.count(), 19);
    }

    void clustersATable()
    {
        ui_->type("k", "3");
        QVERIFY(ui_->open(sourceFile("datasets/wine.csv")));
        QCOMPARE(ui_->contender(0).scores->accuracy, 125.0 / 178);
        ui_->click("standardize");
        QVERIFY(ui_->settle());
        QCOMPARE(ui_->contender(0).scores->accuracy, 172.0 / 178);
        exportTo("export-row-labels", ui_->scratch("labels"));
        QVERIFY(readAll(ui_->scratch("labels.csv")).startsWith("row,class\n1,1\n"));
    }

    void runsCancelsAndResumesAStudy()
    {
        auto& tabs = ui_->find<QTabBar>("pages");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(2).center());
        ui_->click("add-inputs");
        ui_->answerFileDialog(formatFile("damaged_half.jpg"));
        ui_->type("study-runs", "12");
        ui_->type("study-k", "12");
        const QString runs = ui_->scratch("runs.csv");
        ui_->click("start-study");
        ui_->answerFileDialog(ui_->scratch(""));
        QVERIFY(waitUntil([&] { return readAll(runs).count('\n') > 2; }));
        QVERIFY(ui_->find<QLabel>("study-hint").text().contains("is running"));
        ui_->click("cancel-study");
        ui_->restart();

        ui_->click("resume-study");
        ui_->answerFileDialog(ui_->scratch(""));
        QVERIFY(ui_->settle());
        QCOMPARE(readAll(runs).count('\n'), 1 + 7 * 12);
        QVERIFY(ui_->find<QLabel>("study-verdict").text().contains("clearly better than"));
        QVERIFY(ui_->banner().contains("damaged_half.jpg"));
        QVERIFY(readAll(ui_->scratch("report.html")).contains("cat.png, k = 12"));
    }

    void aFailedExportSaysWhyAndHarmsNothing()
    {
        const QString copy = ui_->scratch("<b>mine.png");
        writeAll(copy, readAll(photo_));
        QVERIFY(ui_->open(copy));
        exportTo("export-picture", copy);
        QVERIFY(ui_->banner().contains("<b>mine.png\": it is an input"));
        QCOMPARE(readAll(copy), readAll(photo_));
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
