#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/canvas/inspector.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/grid_view.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QFileDialog>
#include <QObject>
#include <QPushButton>
#include <QSettings>
#include <QString>
#include <QStringList>
#include <QTabWidget>
#include <QTest>

#include <memory>
#include <utility>

using namespace swarmseg;
using namespace swarmseg::test;

/// Ways in which the window could lose a file, or end badly.
class LostWorkTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    void chooseFile(const QString& action, const QString& name)
    {
        ui_->choose(action);
        ui_->answerFileDialog(ui_->scratch(name));
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("p/leaf.png"), 10);
    }

    void cleanup() { ui_.reset(); }

    void closesWithNothingOpenAndCancelsTheFirstLoad()
    {
        ui_->restart();
        ui_->window().open(ui_->scratch("p/leaf.png"));
        QTest::keyClick(&ui_->window(), Qt::Key_Escape);
        QVERIFY(ui_->settle() && ui_->window().document().input() == nullptr);
        ui_->window().open(ui_->scratch("p/leaf.png"));
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("p/leaf.png")) && ui_->runs().size() == 1);
    }

    void aTypedPathIsTheOnlyAnswer()
    {
        QDir().mkpath(ui_->scratch("p/zed"));
        QSettings().setValue("folder", ui_->scratch("p"));
        for (const auto& [action, name] : {std::pair("open", "p/leaf.png"),
                                           {"export-cutouts", "p/zed"},
                                           {"export-picture", "p/zed/a.png"}}) {
            chooseFile(action, name);
        }
        QCOMPARE(ui_->window().windowTitle(), "leaf.png[*]");
        QVERIFY(QFile::exists(ui_->scratch("p/zed/1-cutout.png")) &&
                QFile::exists(ui_->scratch("p/zed/a.png")));
        QCOMPARE(QDir(ui_->scratch("p")).entryList(QDir::Files), QStringList{"leaf.png"});
    }

    void keepsItsMaskRecipeAndPalette()
    {
        QVERIFY(ui_->open(ui_->scratch("p/leaf.png")));
        drawLeaf(ui_->scratch("mask.png"), 0);
        writeAll(ui_->scratch("recipe.json"), readAll(sourceFile("tests/data/released/0.1.0/plain.json")));
        writeAll(ui_->scratch("colors.gpl"), "GIMP Palette\n1 2 3\n");
        const auto checkRefused = [&](const char* action, const char* name) {
            const QByteArray before = readAll(ui_->scratch(name));
            ui_->choose(action);
            QVERIFY(waitUntil([&] { return ui_->window().findChild<QFileDialog*>() != nullptr; }));
            ui_->answerFileDialog(ui_->scratch(name));
            QVERIFY(ui_->settle());
            QVERIFY2(ui_->banner().contains(QString(name) + "\": it is an input"), action);
            QCOMPARE(readAll(ui_->scratch(name)), before);
        };
        chooseFile("mask-file", "mask.png");
        chooseFile("open-palette", "colors.gpl");
        chooseFile("open-recipe", "recipe.json");
        chooseFile("save", "work.swarmseg");
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("work.swarmseg")));
        checkRefused("export-labels", "mask.png");
        checkRefused("export-palette", "colors.gpl");
        checkRefused("export-palette", "recipe.json");
        checkRefused("save-recipe", "recipe.json");
    }

    void aBatchAsksBeforeItReplacesAndShowsNoOldPreview()
    {
        writeAll(ui_->scratch("p/notes.txt"), "text");
        ui_->showPage(1);
        ui_->type("batch-photos", ui_->scratch("p"));
        const auto startWith = [&](const QString& recipe) {
            ui_->type("batch-recipe", sourceFile("tests/data/released/0.1.0/" + recipe));
            ui_->click("start-batch");
            return ui_->settle();
        };
        QVERIFY(startWith("plain.json"));
        auto& table = ui_->find<GridView>("areas");
        QCOMPARE(table.model()->index(1, table.model()->columnCount() - 1).data().toString(),
                 "Skipped: not a photo that SwarmSeg reads");
        ui_->find<QTabWidget>("batch-pictures").setCurrentIndex(1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(0, 0)).center());
        const Canvas& preview = *ui_->find<Inspector>().findChild<Canvas*>();
        QVERIFY(waitUntil([&] { return preview.scene().classes.has_value(); }));

        const QByteArray before = readAll(ui_->scratch("p/results/areas.csv"));
        QVERIFY(startWith("edited.json"));
        auto& question = ui_->find<Banner>("question");
        QVERIFY(question.text().contains("another recipe"));
        QCOMPARE(readAll(ui_->scratch("p/results/areas.csv")), before);
        QVERIFY(waitUntil([&] { return !question.findChild<QPushButton*>()->visibleRegion().isEmpty(); }));
        QTest::mouseClick(question.findChild<QPushButton*>(), Qt::LeftButton);
        QVERIFY(ui_->settle());
        QVERIFY(readAll(ui_->scratch("p/results/areas.csv")) != before);
        QVERIFY(!preview.scene().classes && table.selectedRows().empty());
    }

    void autoCanBeUntickedWithMoreRegionsThanClusters()
    {
        QVERIFY(ui_->open(sourceFile("sample_images/coffee.png")));
        ui_->choose("regions");
        ui_->type("detail", "100");
        ui_->click("auto");
        QVERIFY(ui_->settle() && ui_->contender(0).run->partition.k() > maxClusters);
        ui_->click("auto");
        QVERIFY(ui_->settle() && ui_->banner().isEmpty() && !ui_->project().settings.searchOrOrigin().maxK);
    }
};

QTEST_MAIN(LostWorkTest)
#include "lost_work_test.moc"
