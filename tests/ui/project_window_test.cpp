#include "core/formats/classes/recipe_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/grid_view.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFile>
#include <QImage>
#include <QKeySequence>
#include <QMessageBox>
#include <QObject>
#include <QPointF>
#include <QPushButton>
#include <QSettings>
#include <QString>
#include <QTest>
#include <QWidget>
#include <algorithm>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

class ProjectWindowTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<WindowDriver> ui_;

    const Legend& legend() { return ui_->runs().selected()->legend; }
    std::vector<ClassId> labels() { return ui_->runs().selected()->classes->all(); }

    void name(int x, int y, const QString& text)
    {
        ui_->clickPhoto(x, y);
        ui_->choose("rename");
        ui_->answerTextDialog(text);
    }

    void addArea(const QString& tool, QPointF from, QPointF to)
    {
        ui_->choose(tool);
        ui_->drag(from, to);
        QVERIFY(ui_->settle());
    }

    void withFile(const QString& action, const QString& file)
    {
        ui_->choose(action);
        QVERIFY(ui_->settle());
        ui_->answerFileDialog(ui_->scratch(file));
        QVERIFY(ui_->settle());
    }

    void waitForCopy()
    {
        QVERIFY(waitUntil([&] { return !ui_->window().busy() && !ui_->window().isKeepingACopy(); }));
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("work/sick.png"), 15);
        drawLeaf(ui_->scratch("work/well.png"), 0);
        ui_->type("k", "4");
        ui_->type("position-weight", "0");
        QVERIFY(ui_->open(ui_->scratch("work/sick.png")));
    }

    void cleanup() { ui_.reset(); }

    void savesAndGoesOnInAMovedFolder()
    {
        name(70, 35, "Lesion");
        ui_->choose("keep-run");
        ui_->choose("regions");
        QVERIFY(ui_->settle());
        addArea("rectangle", {0, 0}, {100, 100});
        const std::vector<ClassId> before = labels();
        QVERIFY(ui_->window().isWindowModified());
        withFile("save", "work/leaf");
        QVERIFY(!ui_->window().isWindowModified());
        QCOMPARE(QSettings().value("recent").toStringList().first(), ui_->scratch("work/leaf.swarmseg"));

        ui_->restart();
        QDir().rename(ui_->scratch("work"), ui_->scratch("moved"));
        QVERIFY(ui_->open(ui_->scratch("moved/leaf.swarmseg")));
        QCOMPARE(labels(), before);
        QVERIFY(ui_->runs().size() == 2 && ui_->contender(0).kept && !ui_->window().isWindowModified());
        ui_->type("detail", "70");
        QVERIFY(!ui_->window().close());
        ui_->answer(QMessageBox::Save);
        QVERIFY(readAll(ui_->scratch("moved/leaf.swarmseg")).contains("\"detail\": 70"));
    }

    void aMissingPhotoIsFoundAgain()
    {
        name(70, 35, "Lesion");
        withFile("save", "leaf");
        QFile::rename(ui_->scratch("work/sick.png"), ui_->scratch("work/renamed.png"));
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("leaf.swarmseg")));
        for (const auto& [question, file] : {std::pair("sick.png, which is not there", "work/well.png"),
                                             {"well.png has changed", "work/renamed.png"}}) {
            QVERIFY(ui_->find<QMessageBox>().text().contains(question));
            ui_->answer("find-file");
            ui_->answerFileDialog(ui_->scratch(file));
            QVERIFY(ui_->settle());
        }
        QCOMPARE(legend().find(1)->name(), "Lesion");
        QVERIFY(legend().find(1)->size == 300 && ui_->window().isWindowModified());
    }

    void unsavedWorkSurvivesACrashEvenOnAPastedPicture()
    {
        QApplication::clipboard()->setImage(QImage(ui_->scratch("work/sick.png")));
        ui_->choose("paste");
        QVERIFY(ui_->settle());
        name(70, 35, "Lesion");
        for (int crash = 0; crash < 2; ++crash) {
            waitForCopy();
            ui_->crash();
            ui_->answer("recover");
            QVERIFY(ui_->settle());
            QCOMPARE(legend().find(1)->name(), "Lesion");
        }
        waitForCopy();
        ui_->restart();
        QVERIFY(ui_->window().findChild<QMessageBox*>() == nullptr);
    }

    void closingAsksAboutEveryKindOfWork()
    {
        const std::vector<std::function<void()>> kinds{[&] { ui_->choose("keep-run"); },
                                                       [&] { addArea("exclude-rectangle", {0, 0}, {9, 9}); },
                                                       [&] {
                                                           ui_->choose("eyedropper");
                                                           ui_->clickPhoto(70, 35);
                                                       },
                                                       [&] { ui_->type("batch-photos", "x"); }};
        for (const auto& work : kinds) {
            work();
            QVERIFY(ui_->settle() && !ui_->window().close());
            ui_->answer(QMessageBox::Cancel);
            ui_->choose("undo");
            QVERIFY(ui_->settle() && !ui_->window().isWindowModified());
        }
    }

    void areasAreNamedMovedExcludedAndRemoved()
    {
        name(70, 35, "Lesion");
        addArea("rectangle", {50, 20}, {100, 80});
        addArea("rectangle", {100, 20}, {150, 80});
        QCOMPARE(legend().countedSize(), 6000);
        ui_->choose("reshape");
        ui_->drag({150, 80}, {120, 70});
        QVERIFY(ui_->settle());
        ui_->drag({110, 40}, {120, 40});
        QTest::keyClick(&ui_->canvas(0), Qt::Key_Escape);
        QVERIFY(ui_->settle());
        QVERIFY(std::get<Polygon>(ui_->project().photo()->areas[1].shape) ==
                rectangleOf({110, 20}, {130, 70}));

        auto& list = ui_->find<GridView>("marked-areas");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(1, 0)).center());
        QTRY_COMPARE(ui_->find<GridView>("classes").model()->index(0, 2).data().toString(), "10.0%");
        ui_->choose("rename-area");
        ui_->answerTextDialog("Lit");
        QVERIFY(ui_->settle());
        ui_->choose("exclude-area");
        QVERIFY(ui_->settle());
        QVERIFY(legend().areas[0].name == "Lit" && legend().countedSize() == 1000);
        QTest::keyClick(&list, Qt::Key_Delete);
        QVERIFY(ui_->settle());
        addArea("exclude-rectangle", {100, 10}, {140, 90});
        QVERIFY(ui_->banner().contains("no pixel") && legend().areas.size() == 1);
    }

    void undoWorksFromAFieldAndMarksTheBatchOutOfDate()
    {
        ui_->click("start-batch");
        QVERIFY(ui_->settle());
        const auto& outOfDate = ui_->find<QWidget>("batch-out-of-date");
        QVERIFY(outOfDate.isHidden() && ui_->find<GridView>("areas").model()->rowCount() == 2);
        ui_->type("k", "3");
        QVERIFY(!outOfDate.isHidden());
        QTest::keySequence(&ui_->find<QWidget>("k"), QKeySequence::Undo);
        QVERIFY(outOfDate.isHidden() && ui_->project().settings == Settings{colorOnly(4)});
    }

    void thePictureShowsTheRecipeBeforeItIsSaved()
    {
        const QString coffee = sourceFile("sample_images/coffee.png");
        ui_->type("position-weight", "0.25");
        QVERIFY(ui_->open(coffee));
        const std::vector<ClassId> withPosition = labels();
        ui_->choose("save-recipe");
        QVERIFY(ui_->settle());
        auto& question = ui_->find<Banner>("question");
        QVERIFY(question.text().contains("now shows what the recipe will do") && labels() != withPosition);
        QTest::mouseClick(question.findChild<QPushButton*>(), Qt::LeftButton);
        QVERIFY(ui_->settle());
        ui_->answerFileDialog(ui_->scratch("recipe"));
        const Recipe recipe = readRecipe(ui_->scratch("recipe.json").toStdString());
        QVERIFY(!recipe.centres()->origin.features.usesPosition());
        QCOMPARE(ui_->window().document().input()->segment(recipe.settings).partition.labels.all(), labels());
    }

    void aRecipeKeepsItsCentresUnderAPinAndTakesItsCleanUpAlong()
    {
        name(70, 35, "Lesion");
        ui_->type("smooth", "2");
        QVERIFY(ui_->settle());
        withFile("save-recipe", "recipe");
        ui_->restart();
        QImage well(ui_->scratch("work/well.png"));
        well.setPixel(120, 70, 0xFF2080FF);
        well.save(ui_->scratch("work/well.png"));
        QVERIFY(ui_->open(ui_->scratch("work/well.png")));
        withFile("open-recipe", "recipe.json");
        QVERIFY(ui_->find<QAbstractButton>("more").text().contains("smooth 2"));
        ui_->click("more");
        QVERIFY(ui_->find<QWidget>("smooth").isVisible());
        ui_->choose("eyedropper");
        QTest::mouseClick(&ui_->canvas(0), Qt::LeftButton, {}, ui_->at(120.5, 70.5));
        QVERIFY(ui_->settle());
        QCOMPARE(legend().classes.back().size, 1);
        QVERIFY(legend().find(1)->name() == "Lesion" && legend().find(1)->size == 0);
        ui_->window().open(ui_->scratch("work/sick.png"));
        ui_->answer(QMessageBox::Discard);
        QVERIFY(ui_->settle());
        QVERIFY(ui_->project().settings == Settings{colorOnly(4)});
    }

    void aRecipeWithoutMseFixesTheWhiteLevelToo()
    {
        QVERIFY(ui_->open(formatFile("tiff_grey16_12bit_values.tif")));
        ui_->choose("open-recipe");
        ui_->answerFileDialog(sourceFile("tests/data/released/0.1.0/edited.json"));
        QVERIFY(ui_->settle());
        const auto brightest = [&] {
            return std::ranges::max(ui_->window().document().input()->illustration()->colors().pixels())[0];
        };
        QCOMPARE_LE(brightest(), 16);
        ui_->choose("undo");
        QVERIFY(ui_->settle());
        QCOMPARE_GT(brightest(), 240);
    }

    void thePreferencesOfTheFirstReleaseHold()
    {
        ui_->window().close();
        QSettings own;
        own.clear();
        const QSettings released(sourceFile("tests/data/released/0.1.0/swarmseg.conf"), QSettings::IniFormat);
        for (const QString& key : released.allKeys()) {
            own.setValue(key, released.value(key));
        }
        ui_->crash();
        QVERIFY(ui_->project().settings == (Settings{Clusters{"kmeans", 5, {ColorSpace::Lab}}}));
        QVERIFY(ui_->open(ui_->scratch("work/sick.png")));
        QCOMPARE(QSettings().value("recent").toStringList().size(), 2);
    }
};

QTEST_MAIN(ProjectWindowTest)
#include "project_window_test.moc"
