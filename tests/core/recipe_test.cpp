#include "core/engine/classes/class_editor.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/recipe_trial.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QTemporaryDir>
#include <QTest>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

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

    static Recipe editedRecipe(const Run& run)
    {
        Classes classes;
        const auto edit = [&](const std::vector<ClassId>& ids,
                              const std::function<void(ClassEditor&)>& change) {
            Selection selection{ids};
            const Legend legend = classes.legendOf(run.partition, selection);
            ClassEditor editor(classes, selection, run.partition, legend);
            change(editor);
        };
        edit({2}, [](ClassEditor& editor) {
            editor.restyle([](ClassStyle& style) { style = {"=\"<b>é", Color{1, 2, 3}}; });
        });
        edit({5},
             [](ClassEditor& editor) { editor.restyle([](ClassStyle& style) { style.leftOut = true; }); });
        edit({4, 2}, &ClassEditor::merge);
        Recipe recipe = Recipe::of(run, classes.legendOf(run.partition), classes);
        recipe.scale = GivenScale{{12.5, "µm"}};
        return recipe;
    }

private Q_SLOTS:
    void givesTheSameLabelsAndClassesAgain()
    {
        for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Oklab}) {
            const Run run = runClusters(data_, {.features = {space, 0}});
            const Recipe saved = editedRecipe(run);
            const Recipe read = readRecipe(fileWith(toText(saved).c_str()));
            QCOMPARE(toText(read), toText(saved));
            const Run again = segment(data_, read.settings);
            QVERIFY(again.notice.empty() && sameLabels(again.partition, run.partition));
            const Legend legend = read.toClasses().legendOf(again.partition);
            QCOMPARE(legend.classes.back().id, 8);
            QCOMPARE(legend.find(2)->name(), "=\"<b>é");
            QCOMPARE(legend.classes.size(), 7U);
            QCOMPARE(legend.classes[1].units, (std::vector{1, 3}));
            QCOMPARE(legend.countedSize(), data_.photo().countedPixels() - run.partition.parts[4].size);
        }
    }

    void opensTheFirstFormat()
    {
        const Recipe recipe = readRecipe(sourceFile("tests/data/readers/recipe-format-1.json").toStdString());
        QCOMPARE(recipe.legend().find(1)->name(), "Lesion");
        QCOMPARE(toHex(recipe.legend().find(1)->color), "#ff0000");
        QVERIFY(recipe.classes[2].style.leftOut);
        QCOMPARE(recipe.centres()->centres[1].point[3], 140.3F);
        QCOMPARE(std::get<GivenScale>(recipe.scale).scale.areaOf(625), 4.0);
    }

    void isTheSameOnItsOwnPhotoAndOnAnyOther()
    {
        const Run run = runClusters(data_, {.features = {.positionWeight = 2}});
        const Recipe recipe = Recipe::of(run, Classes().legendOf(run.partition));
        const PhotoData mirrored(
            drawn(300, 200, [&](int x, int y) { return data_.photo().colors().row(y)[299 - x]; }));
        const Partition own = segment(data_, recipe.settings).partition;
        const Run other = segment(mirrored, recipe.settings);
        QVERIFY(std::ranges::equal(own.parts, other.partition.parts, {}, &Part::size, &Part::size));
        QCOMPARE(other.notice, "");
    }

    void aPinAddsOneCentreAndMovesNone()
    {
        const Run run = runClusters(data_, colorOnly(5));
        const Recipe recipe = editedRecipe(run);
        Settings pinned = recipe.settings;
        pinned.pin(data_.photo().colors().row(9)[9]);
        const Partition after = segment(data_, pinned).partition;
        const Legend legend = recipe.toClassesOn(data_).legendOf(after);
        QCOMPARE(after.k(), 6);
        QCOMPARE(legend.classes.back().units, std::vector{5});
        for (const Overlap::Cell& cell : overlapOf(run.partition.labels, after.labels).cells) {
            QVERIFY(cell.second == cell.first || cell.second == 6);
        }
        pinned.unpinAll();
        QVERIFY(pinned == recipe.settings);
    }

    void aPaletteKeepsItsInksInAnyColorSpace()
    {
        const std::vector<ClassStyle> inks{
            {"Paper", Color{250, 250, 240}}, {"Red", Color{200, 0, 0}}, {"", Color{0, 60, 90}}};
        const Recipe palette = Recipe::ofPalette(inks, ColorSpace::Rgb);
        Settings settings = palette.settings;
        settings.pin({200, 0, 0});
        settings.unpinAll();
        settings.find<FixedCentres>()->colorSpace = ColorSpace::Lab;
        const Partition inLab = segment(data_, settings).partition;
        QVERIFY(
            sameLabels(inLab, segment(data_, Recipe::ofPalette(inks, ColorSpace::Lab).settings).partition));
        const Legend legend = palette.toClasses().legendOf(inLab);
        for (std::size_t index = 0; index < inks.size(); ++index) {
            QCOMPARE(legend.classes[index].style.name, inks[index].name);
            QCOMPARE(legend.classes[index].color, inks[index].color);
            QCOMPARE(legend.classes[index].size, inLab.parts[index].size);
        }
    }

    void namesWhatIsWrongWithAFile()
    {
        const QByteArray good = toText(editedRecipe(segment(data_, {}))).c_str();
        const auto failure = [&](const QByteArray& content) {
            return failureOf([&] { readRecipe(fileWith(content)); });
        };
        QCOMPARE(failure("\xEF\xBB\xBF" + QByteArray(good).replace("\n", "\r\n")), "");
        QVERIFY(failure(good.left(300)).contains("near line"));
        QVERIFY(failure(QByteArray(good).replace("_recipe\": 2", "_recipe\": 5")).contains("newer"));
        QVERIFY(failure(QByteArray(good).replace("\"centre\"", "\"center\""))
                    .contains("centre 1 needs five numbers"));
        QVERIFY(failure("{}").contains("not a SwarmSeg recipe"));

        std::mt19937 random(1);
        for (int trial = 0; trial < 400; ++trial) {
            QByteArray mangled = good;
            mangled[static_cast<qsizetype>(random() % good.size())] = "0179-e.x\""[random() % 9];
            const QString message = failureOf([&] {
                const Recipe recipe = readRecipe(fileWith(mangled));
                recipe.toClasses().legendOf(segment(data_, recipe.settings).partition);
            });
            QVERIFY2(message.isEmpty() || message.startsWith("Cannot open"), qPrintable(message));
        }
    }

    void aPinNeverCostsAClass()
    {
        constexpr Color red{220, 20, 20};
        const Photo ramp = drawn(256, 120, [&](int x, int y) {
            const auto grey = static_cast<std::uint8_t>(x);
            return x > 100 && x < 130 && y < 30 ? red : Color{grey, grey, grey};
        });
        for (const Photo& photo : {ramp, withNoise(ramp, 3)}) {
            for (const double weight : {0.0, 0.25, 2.0}) {
                for (const auto& pins : {std::vector{red},
                                         {Color{0, 0, 255}},
                                         {red, Color{128, 128, 128}, Color{221, 20, 20}}}) {
                    for (const int k : {4, 6, 17}) {
                        QCOMPARE(runClusters(PhotoData(photo),
                                             {.k = k, .features = {.positionWeight = weight}, .pins = pins})
                                     .partition.k(),
                                 k);
                    }
                }
            }
            const Partition result = runClusters(PhotoData(photo), {.k = 6, .pins = {red}}).partition;
            QCOMPARE(result.parts[result.labels.at(110, 9) - 1].size, 29 * 30);
        }
    }

    void aPinKeepsATinyDetail()
    {
        constexpr Color vivid{255, 0, 255};
        const Photo ramps = landscape(900, 700);
        const PhotoData photo(drawn(900, 700, [&](int x, int y) {
            return x == 800 && y < 3 ? vivid : Color{ramps.colors().row(y)[x][0], 150, 60};
        }));
        for (const char* algorithm : {"swap", "bat"}) {
            const Partition result =
                runClusters(photo, {.algorithm = algorithm, .k = 4, .pins = {vivid}}).partition;
            QCOMPARE(result.k(), 4);
            QCOMPARE(result.parts[result.labels.at(800, 0) - 1].size, 3);
        }
    }

    void aMaskMayBeAnyKindOfPicture()
    {
        const auto masked = [&](QImage mask, QColor outside, QColor inside) {
            mask.fill(outside);
            mask.setPixelColor(7, 9, inside);
            mask.save(folder_.filePath("mask.png"));
            ProjectPhoto marked = pasted(data_.photo());
            marked.areas = marked.searchedAreas = {{LinkedFile{folder_.filePath("mask.png").toStdString()}}};
            return PhotoInput(marked).photo();
        };
        const QImage fitting(300, 200, QImage::Format_ARGB32);
        for (const Photo& photo :
             {masked(fitting, Qt::black, Qt::white), masked(fitting, Qt::black, {1, 1, 1}),
              masked(fitting, Qt::transparent, Qt::black)}) {
            const Partition result = runClusters(PhotoData(photo), {.k = 1}).partition;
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
        QCOMPARE(std::get<GivenScale>(parseScale("12,5 px / mm")).scale.areaOf(625), 4.0);
        for (const char* text : {"12.5", "0/mm", "1,250/mm", "x/mm"}) {
            QVERIFY2(!failureOf([&] { parseScale(text); }).isEmpty(), text);
        }
    }
};

QTEST_GUILESS_MAIN(RecipeTest)
#include "recipe_test.moc"
