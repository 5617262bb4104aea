#include "core/formats/classes/recipe_file.h"
#include "core/workflows/exports/exports.h"
#include "core/workflows/project/project_photos.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QJsonArray>
#include <QLabel>
#include <QPushButton>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

/// The Teach task.
class TeachingWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> ui_;

    const Legend& legend() { return ui_->runs().selected()->legend; }
    ClassId shownAt(int x, int y) { return ui_->canvas(0).scene().classes.value_or(ClassMap()).at(x, y); }
    QString advice() { return ui_->find<QLabel>("teach-advice").text(); }

    void choose(const QString& action)
    {
        ui_->choose(action);
        QVERIFY(ui_->settle());
    }

    void paint(QPointF from, QPointF to)
    {
        ui_->drag(from, to);
        QVERIFY(ui_->settle());
    }

    void press(const QString& button) { QTest::mouseClick(&ui_->find<QPushButton>(button), Qt::LeftButton); }

    void addClass(const QString& name)
    {
        press("teach-new-class");
        ui_->answerTextDialog(name);
        QVERIFY(ui_->settle());
    }

    void teachBackdropAndLeaf()
    {
        choose("teach");
        addClass("Backdrop");
        paint({15, 15}, {15, 85});
        addClass("Leaf");
        paint({60, 68}, {140, 68});
    }

    void addPhoto(const QString& file)
    {
        ui_->window().navigator().add({file.toStdString()});
        QVERIFY(ui_->settle());
    }

private Q_SLOTS:
    void init()
    {
        ui_ = std::make_unique<WindowDriver>();
        drawLeaf(ui_->scratch("a.png"), 15);
        drawLeaf(ui_->scratch("b.png"), 0);
        drawLeaf(ui_->scratch("c.png"), 40);
        ui_->type("k", "3");
        ui_->type("position-weight", "0");
        QVERIFY(ui_->open(ui_->scratch("a.png")));
    }

    void cleanup() { ui_.reset(); }

    void thePhotoFollowsEachStrokeAndUndoTakesOneBack()
    {
        choose("teach");
        QVERIFY(advice().contains("Make a class") && !ui_->find<QAction>("compare").isEnabled());
        addClass("Backdrop");
        paint({15, 15}, {15, 85});
        QCOMPARE(shownAt(ui_->project().paint().row(50).front().begin, 50), 1);
        QCOMPARE(shownAt(180, 50), 0);
        choose("save-recipe");
        QVERIFY(ui_->banner().contains("two classes"));
        addClass("Leaf");
        QVERIFY(advice().startsWith("Leaf has no strokes"));
        paint({60, 68}, {140, 68});
        QCOMPARE(shownAt(180, 50), 1);
        QCOMPARE(shownAt(130, 30), 2);
        addClass("Lesion");
        paint({66, 37}, {70, 37});
        QCOMPARE_LE(std::abs(legend().find(3)->size - 300), 6);
        choose("undo");
        QCOMPARE(legend().find(3)->size, 0);
        choose("redo");
        QCOMPARE(shownAt(77, 42), 3);
        choose("doubt");
        QCOMPARE(ui_->canvas(0).scene().view, View::Doubt);
        choose("clusters");
        QCOMPARE(ui_->canvas(0).scene().view, View::MeanColor);
        QCOMPARE(ui_->contender(0).run->partition.k(), 3);
    }

    void everyExportOnOfferHasAPreview()
    {
        choose("teach");
        QVERIFY(!ui_->find<QAction>("export-labels").isEnabled());
        teachBackdropAndLeaf();
        QVERIFY(ui_->find<QAction>("export-labels").isEnabled() &&
                !ui_->find<QAction>("export-all").isVisible());
        const ExportJob job{ui_->runs().comparison()};
        for (const Export& what : allExports()) {
            if (what.appliesTo(job.comparison)) {
                QVERIFY_THROWS_NO_EXCEPTION(what.preview(job, {100, 100}));
            }
        }
    }

    void noStrokeIsLostWhileItLearns()
    {
        teachBackdropAndLeaf();
        for (int stroke = 0; stroke < 12; ++stroke) {
            ui_->drag({110 + 2.0 * stroke, 30}, {110 + 2.0 * stroke, 50});
            QTest::qWait(7 * stroke);
        }
        ui_->choose("undo");
        paint({90, 30}, {90, 50});
        QCOMPARE(ui_->project().corrections.at(0).strokes().size(), 14);
        QCOMPARE(shownAt(180, 50), 1);
    }

    void allPhotosGainAndTheProjectHoldsIt()
    {
        teachBackdropAndLeaf();
        addPhoto(ui_->scratch("b.png"));
        addPhoto(ui_->scratch("c.png"));
        QVERIFY(ui_->find<QPushButton>("teach-next").text().endsWith("c.png")); // It has most of the unknown.
        press("teach-next");
        QVERIFY(ui_->settle());
        paint({110, 30}, {140, 30}); // The leaf is still the class in hand.
        QVERIFY(ui_->find<QLabel>("teach-accuracy").text().contains("right on held-out strokes"));
        addClass("Lesion");
        paint({70, 38}, {70, 55});
        ui_->window().navigator().turnTo(0);
        QVERIFY(ui_->settle());
        QCOMPARE(shownAt(70, 37), 3);
        const std::int64_t size = legend().find(3)->size;

        ui_->choose("save");
        ui_->answerFileDialog(ui_->scratch("p.swarmseg"));
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("p.swarmseg")));
        QVERIFY(!ui_->window().document().hasUnsavedWork());
        QCOMPARE(legend().find(3)->size, size);
        ui_->showPage(1);
        press("start-batch");
        QVERIFY(ui_->settle());
        QVERIFY(readAll(ui_->scratch("results/areas.csv")).contains("," + QByteArray::number(size) + ","));

        const QByteArray before = readAll(ui_->scratch("results/areas.csv"));
        ui_->showPage(0);
        ui_->clickPhoto(70, 37, Qt::ControlModifier);
        paint({130, 50}, {135, 50});
        ui_->showPage(1);
        press("start-batch");
        QVERIFY(ui_->settle());
        QCOMPARE_NE(readAll(ui_->scratch("results/areas.csv")), before);
    }

    void aProjectSavedBeforeItHasLearntIsLearntWhenItIsUsed()
    {
        teachBackdropAndLeaf();
        addClass("Lesion");
        ui_->drag({66, 37}, {70, 37});
        SavedProject early = ui_->window().document().snapshot();
        early.project.settings = early.selectedRun = {Teaching()};
        writeProject(ui_->scratch("p.swarmseg").toStdString(), early);
        QVERIFY(ui_->settle());
        QCOMPARE(runCli({"segment", ui_->scratch("p.swarmseg"), "--json"})
                     .json()["classes"][2]["pixels"]
                     .toInteger(),
                 legend().find(3)->size);
    }

    void clustersCanBeTheStartAndTheirClassesBeEdited()
    {
        const ClassId ofLesion = shownAt(70, 37);
        QCOMPARE(shownAt(130, 50), ofLesion); // Three clusters are too few.
        choose("teach");
        press("teach-start");
        QVERIFY(ui_->settle());
        QCOMPARE(legend().classes.size(), 3);
        QCOMPARE(shownAt(130, 50), ofLesion);
        const ClassId ofLeaf = shownAt(70, 70);
        ui_->clickPhoto(70, 70, Qt::ControlModifier);
        paint({120, 40}, {125, 40});
        QCOMPARE(shownAt(140, 70), ofLeaf);
        QCOMPARE(shownAt(70, 37), ofLesion);

        choose("hand");
        ui_->clickPhoto(70, 37, Qt::ShiftModifier);
        choose("merge");
        QCOMPARE(legend().classes.size(), 2);
        QCOMPARE(shownAt(70, 37), shownAt(140, 70));
    }

    void aTaughtRecipeStaysAsItIsUntilTheUserTeachesOn()
    {
        teachBackdropAndLeaf();
        choose("save-recipe");
        ui_->answerFileDialog(ui_->scratch("r.json"));
        ui_->restart();
        QVERIFY(ui_->open(ui_->scratch("c.png")));
        ui_->choose("open-recipe");
        ui_->answerFileDialog(ui_->scratch("r.json"));
        QVERIFY(ui_->settle() && ui_->find<QAction>("teach").isChecked());
        ui_->choose("add-class");
        ui_->answerTextDialog("Lesion");
        paint({70, 38}, {70, 42});
        QCOMPARE_NE(shownAt(70, 65), 3);
        press("teach-start");
        QVERIFY(ui_->settle());
        QCOMPARE(shownAt(70, 65), 3);
        QCOMPARE(shownAt(130, 50), 2);
    }

    void taughtClassesOutlastARecipeOfCentres()
    {
        teachBackdropAndLeaf();
        const std::int64_t size = legend().find(2)->size;
        const QString file = ui_->scratch("r.json");
        const Recipe recipe = Recipe::ofPalette({{"Backdrop", lesion}, {"Leaf", backdrop}}, ColorSpace::Rgb);
        writeAll(file, QByteArray::fromStdString(toText(recipe)));
        ui_->choose("open-recipe");
        ui_->answerFileDialog(file);
        QVERIFY(ui_->settle());
        QCOMPARE(shownAt(180, 50), 2);
        choose("teach");
        QCOMPARE(legend().find(2)->size, size);
    }

    void aGreyPhotoAmongColorIsNamedAndItsStrokesStay()
    {
        teachBackdropAndLeaf();
        QVERIFY(QFile::copy(formatFile("ref_grey.png"), ui_->scratch("grey.png")));
        addPhoto(ui_->scratch("grey.png"));
        choose("next-photo");
        QVERIFY2(ui_->banner().contains("it is grey"), qPrintable(ui_->banner()));

        paint({20, 20}, {60, 20});
        QVERIFY(ui_->banner().contains("kept, but teach nothing") && !ui_->project().paint().empty());
        choose("save-recipe");
        QVERIFY(ui_->banner().contains("The open photo has no classes"));
        choose("previous-photo");
        addClass("Lesion");
        paint({66, 37}, {70, 37});
        QCOMPARE(shownAt(77, 42), 3);
    }
};

QTEST_MAIN(TeachingWindowTest)
#include "teaching_window_test.moc"
