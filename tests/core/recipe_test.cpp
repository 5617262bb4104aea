#include "core/image/mask_reader.h"
#include "core/io/class_files.h"
#include "core/io/recipe_file.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QTemporaryDir>
#include <QTest>
#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

class RecipeTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;
    PhotoData data_{landscape(300, 200)};

    Path fileWith(const QByteArray& content) const
    {
        writeAll(folder_.filePath("file"), content);
        return folder_.filePath("file").toStdString();
    }

    Recipe editedRecipe(const Run& run) const
    {
        Legend legend = ClassEdits().legendOf(run);
        legend.classes[1].style = {"=\"<b>é", Color{1, 2, 3}};
        legend.classes[4].style.leftOut = true;
        legend.merge({4, 2});
        return Recipe::of(run, {legend, run.segmentation.clusters}, *data_.picture(), Scale{12.5, "µm"});
    }

private Q_SLOTS:
    void givesTheSameLabelsAndClassesAgain()
    {
        for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Oklab}) {
            const Run run = segment(data_, {.features = {space}});
            const Recipe saved = editedRecipe(run);
            const Recipe read = readRecipe(fileWith(toText(saved).c_str()));
            QCOMPARE(toText(read), toText(saved));
            const Run again = segment(data_, read.settingsFor(*data_.picture()));
            QVERIFY(again.notice.empty() && sameLabels(again.segmentation, run.segmentation));
            const Legend legend = read.edits().legendOf(again);
            QCOMPARE(legend.classes.size(), 7U);
            QCOMPARE(legend.classes[1].clusters, (std::vector{1, 3}));
            QCOMPARE(legend.keptSize(), data_.size() - run.segmentation.clusters[4].size);
        }
    }

    void opensTheFirstFormat()
    {
        const Recipe recipe = readRecipe(sourceFile("tests/data/readers/recipe-format-1.json").toStdString());
        QCOMPARE(recipe.legend.nameOf(1), "Lesion");
        QCOMPARE(toHex(recipe.legend.classes[0].color), "#ff0000");
        QVERIFY(recipe.legend.classes[2].style.leftOut);
        QCOMPARE(recipe.settings.frozen->centres[1][3], 140.3F);
        QCOMPARE(recipe.scale->areaOf(625), 4.0);
    }

    void positionNeverSkewsAnotherPhoto()
    {
        const Recipe recipe =
            Recipe::of(segment(data_, {.features = {.positionWeight = 2}}), {}, *data_.picture());
        const PhotoData flat(drawn(300, 200, [](int, int) { return Color{120, 120, 120}; }));
        const Run run = segment(flat, recipe.settingsFor(*flat.picture()));
        QCOMPARE(std::ranges::max(run.segmentation.clusters, {}, &Cluster::size).size, flat.size());
        QCOMPARE(run.notice, Recipe::positionNotice);
    }

    void namesWhatIsWrongWithAFile()
    {
        const QByteArray good = toText(editedRecipe(segment(data_, {}))).c_str();
        const auto failure = [&](const QByteArray& content) {
            return failureOf([&] { readRecipe(fileWith(content)); });
        };
        QCOMPARE(failure("\xEF\xBB\xBF" + QByteArray(good).replace("\n", "\r\n")), "");
        QVERIFY(failure(good.left(300)).contains("near line"));
        QVERIFY(failure(QByteArray(good).replace("_recipe\": 1", "_recipe\": 2")).contains("newer"));
        QVERIFY(failure(QByteArray(good).replace("\"centre\"", "\"center\""))
                    .contains("centre 1 needs five numbers"));
        QVERIFY(failure("{}").contains("not a SwarmSeg recipe"));

        std::mt19937 random(1);
        for (int trial = 0; trial < 400; ++trial) {
            QByteArray mangled = good;
            mangled[static_cast<qsizetype>(random() % good.size())] = "0179-e.x\""[random() % 9];
            const QString message = failureOf([&] {
                const Recipe recipe = readRecipe(fileWith(mangled));
                recipe.edits().legendOf(segment(data_, recipe.settingsFor(*data_.picture())));
            });
            QVERIFY2(message.isEmpty() || message.startsWith("Cannot open"), qPrintable(message));
        }
    }

    void editsCarryOverToAnotherK()
    {
        const PhotoData photo(mosaic(3, 1));
        const Run first = segment(photo, {.k = 3});
        Legend legend = ClassEdits().legendOf(first);
        legend.classes[0].style.name = "Dark";
        const Legend later =
            ClassEdits(legend, first.segmentation.clusters).legendOf(segment(photo, {.k = 9}));
        QCOMPARE(later.nameOf(1), "Dark");
        QCOMPARE(later.classes[0].size, first.segmentation.clusters[0].size);
    }

    void aClassSurvivesARunThatLacksIt()
    {
        const Run fine = segment(data_, {});
        const Run coarse = segment(data_, {.k = 1});
        Legend legend = ClassEdits().legendOf(fine);
        legend.classes.back().style.name = "Lightest";
        const ClassEdits first(legend, fine.segmentation.clusters);
        const ClassEdits second(first.legendOf(coarse), coarse.segmentation.clusters, first);
        QCOMPARE(second.legendOf(fine).classes.back().clusters, std::vector{7});
        QCOMPARE(second.legendOf(fine).nameOf(8), "Lightest");
    }

    void aPinKeepsATinyDetail()
    {
        constexpr Color vivid{255, 0, 255};
        const Photo ramps = landscape(900, 700);
        const PhotoData photo(drawn(900, 700, [&](int x, int y) {
            return x == 800 && y < 3 ? vivid : Color{ramps.colors().row(y)[x][0], 150, 60};
        }));
        for (const char* algorithm : {"swap", "bat"}) {
            const Segmentation result =
                segment(photo, {.algorithm = algorithm, .k = 4, .pins = {vivid}}).segmentation;
            QCOMPARE(result.k(), 4);
            QCOMPARE(result.clusters[result.labels.at(800, 0) - 1].size, 3);
        }
    }

    void aMaskMayBeAnyKindOfPicture()
    {
        const auto masked = [&](QImage mask, QColor outside, QColor inside) {
            mask.fill(outside);
            mask.setPixelColor(7, 9, inside);
            mask.save(folder_.filePath("mask.png"));
            return withMaskFile(*data_.picture(), folder_.filePath("mask.png").toStdString());
        };
        const QImage fitting(300, 200, QImage::Format_ARGB32);
        for (const Photo& photo :
             {masked(fitting, Qt::black, Qt::white), masked(fitting, Qt::black, {1, 1, 1}),
              masked(fitting, Qt::transparent, Qt::black)}) {
            const Segmentation result = segment(PhotoData(photo), {.k = 1}).segmentation;
            QCOMPARE(result.size(), 1);
            QCOMPARE(result.labels.at(7, 9), 1);
        }
        QVERIFY(failureOf([&] {
                    masked(fitting.copy(0, 0, 30, 20), Qt::black, Qt::white);
                }).contains("30 x 20, but the photo is 300 x 200"));
    }

    void readsPalettesAsPeopleWriteThem()
    {
        const std::vector<ClassStyle> expected{{"", Color{255, 0, 0}}, {"sky blue", Color{0, 17, 255}}};
        for (const char* text :
             {"#ff0000\n#0011FF sky blue", "\xEF\xBB\xBF# mine\r\n\r\n  #f00\r\n0011ff,\"sky blue\"\r\n",
              "GIMP Palette\nName: x\nColumns: 2\n#\n255   0   0\tUntitled\n  0  17 255\tsky blue\n"}) {
            QVERIFY2(readPalette(fileWith(text)) == expected, text);
        }
        for (const char* text :
             {"#ff0000\n#ff00", "#ff0000\n#ff000080", "#ff0000\n#00ff00, #0000ff", "GIMP Palette\n256 0 0"}) {
            QVERIFY2(failureOf([&] { readPalette(fileWith(text)); }).contains("line 2"), text);
        }
    }

    void readsAScale()
    {
        QCOMPARE(Scale::parse("12,5 px / mm").areaOf(625), 4.0);
        for (const char* text : {"12.5", "0/mm", "1,250/mm", "x/mm"}) {
            QVERIFY2(!failureOf([&] { Scale::parse(text); }).isEmpty(), text);
        }
    }
};

QTEST_GUILESS_MAIN(RecipeTest)
#include "recipe_test.moc"
