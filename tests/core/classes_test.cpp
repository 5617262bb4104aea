#include "core/formats/classes/class_table.h"
#include "core/formats/images/photo_reader.h"
#include "core/workflows/project/recipe_trial.h"
#include "tests/support/bench.h"
#include "tests/support/fixtures.h"

#include <QObject>
#include <QRegularExpression>
#include <QString>
#include <QStringList>
#include <QTest>
#include <algorithm>
#include <memory>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr PixelPlace onBackdrop{5, 5};
constexpr PixelPlace onLitLeaf{90, 70};
constexpr PixelPlace onShadedLeaf{120, 70};
constexpr PixelPlace onLesion{70, 35};

/// A leaf of 100 x 60 on a backdrop, half in shade, with a lesion of 20 x 10.
ProjectPhoto noisyLeaf()
{
    return pasted(withNoise(drawn(200, 100,
                                  [](int x, int y) {
                                      if (x < 50 || x >= 150 || y < 20 || y >= 80) {
                                          return backdrop;
                                      }
                                      const bool sick = x >= 60 && x < 80 && y >= 30 && y < 40;
                                      const Color green = x < 100 ? litLeaf : shadedLeaf;
                                      return sick ? lesion : green;
                                  }),
                            5));
}

ProjectPhoto coffee()
{
    return pasted(readPhoto(sourceFile("sample_images/coffee.png").toStdString()));
}

std::vector<bool> pixelsOf(const ClassMap& labels, const std::vector<ClassId>& ids)
{
    std::vector<bool> inside;
    for (const ClassId id : labels.all()) {
        inside.push_back(std::ranges::contains(ids, id));
    }
    return inside;
}

Bench namedLeaf()
{
    Bench bench(noisyLeaf(), {colorOnly(4)});
    bench.edit({onLitLeaf, onShadedLeaf}, &ClassEditor::merge);
    bench.name(onLitLeaf, "Leaf");
    bench.name(onLesion, "Lesion");
    bench.leaveOut(onBackdrop);
    return bench;
}

} // namespace

class ClassesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepTheirNumbersColorsAndMeaningUnderOtherSettings()
    {
        Bench bench = namedLeaf();
        const Legend before = bench.legend();
        QCOMPARE(before.classes.size(), 3U);
        QCOMPARE(before.classes.back().id, 4); // The merge moved no number.
        for (const Method& method : std::vector<Method>{
                 colorOnly(12), Clusters{"bat", 9, {ColorSpace::Lab, 0.25}},
                 Clusters{.k = 40, .features = {ColorSpace::Oklab, 0.5}}, Regions{regionsOn().base, {70}}}) {
            bench.project.switchTo(method);
            const Legend after = bench.legend();
            QCOMPARE(after.classes.size(), 3U);
            for (std::size_t index = 0; index < 3; ++index) {
                QCOMPARE(after.classes[index].id, before.classes[index].id);
                QCOMPARE(after.classes[index].name(), before.classes[index].name());
                QCOMPARE(after.classes[index].color, before.classes[index].color);
                QCOMPARE_LE(std::abs(after.classes[index].size - before.classes[index].size), 20);
            }
        }
    }

    void oneThatARunLacksIsNamedAndComesBack()
    {
        Bench bench = namedLeaf();
        const ClassId id = bench.classAt(onLesion.x, onLesion.y);
        bench.project.settings = {colorOnly(2)};
        QCOMPARE(bench.legend().find(id)->size, 0);
        QVERIFY(QString(bench.compare().noticeOf(0).c_str()).contains("no cluster matches Lesion"));
        bench.name(onLitLeaf, "Blade");
        bench.project.settings = {colorOnly(7)};
        QCOMPARE(bench.legend().find(id)->size, 200);
    }

    void oneThatNoRegionMatchesComesBackAtMoreDetail()
    {
        Bench bench(coffee(), {colorOnly(12)});
        bench.name({170, 280}, "One red of the saucer");
        const ClassId id = bench.classAt(170, 280);
        bench.project.switchTo(Regions{regionsOn().base, {35}});
        QCOMPARE(bench.legend().find(id)->size, 0);
        bench.name({590, 390}, "Corner");
        QCOMPARE(bench.legend().find(id)->size, 0);
        bench.project.settings.find<RegionOptions>()->detail = 100;
        QCOMPARE_GT(bench.legend().find(id)->size, 1000);
    }

    void aPinGetsAClassOfItsOwnWithinANamedOne()
    {
        Bench bench(noisyLeaf(), {colorOnly(3)});
        bench.edit({onLesion, onLitLeaf, onShadedLeaf}, &ClassEditor::merge);
        bench.project.settings.pin(lesion);
        const ShownClass pinned = *bench.legend().find(bench.classAt(onLesion.x, onLesion.y));
        QVERIFY(!pinned.lasting);
        QCOMPARE(pinned.size, 200);
    }

    void aMergeKeepsTheNumberOfTheNamedClass()
    {
        Bench bench(noisyLeaf(), {colorOnly(4)});
        bench.name(onLitLeaf, "Leaf");
        bench.edit({onLesion, onLitLeaf}, &ClassEditor::merge);
        QCOMPARE(bench.legend().find(3)->name(), "Leaf");
        QCOMPARE(bench.legend().selected, std::vector<ClassId>{3});
        bench.edit({onLesion}, &ClassEditor::split);
        QVERIFY(!bench.project.classes.isEdited());
        QCOMPARE(bench.legend().classes.size(), 4U);
    }

    void leavingOutHitsOnlyTheSameClassInAKeptRun()
    {
        Bench bench(noisyLeaf(), {colorOnly(2)});
        bench.keepRun();
        bench.project.settings = {colorOnly(4)};
        const auto keptLabels = [&] { return *bench.compare().contenders.front().classes; };
        for (const PixelPlace place : {onLesion, onShadedLeaf}) {
            bench.leaveOut(place);
            QCOMPARE(std::ranges::count(keptLabels().all(), 0), 0);
        }
        bench.leaveOut(onBackdrop);
        QCOMPARE(std::ranges::count(keptLabels().all(), 0), 14'000);
    }

    void aKeptRunKeepsItsClassesUnderARecipeAndALargerArea()
    {
        Bench bench(noisyLeaf(), {regionsOn()});
        bench.project.setAreas({{rectangleOf({30, 10}, {170, 90}), "Middle"}});
        bench.name(onLesion, "Lesion");
        const ClassId id = bench.classAt(onLesion.x, onLesion.y);
        bench.keepRun();
        const auto keptLesion = [&] { return bench.compare().contenders.front().legend.find(id)->size; };
        bench.project.setRegions(false);
        bench.project.setAreas({});
        QCOMPARE_LE(std::abs(keptLesion() - 200), 10);
        const Comparison shown = bench.compare();
        bench.project.showOwnRecipe(tryRecipe(shown).recipe, *shown.input->asPhoto());
        QCOMPARE_LE(std::abs(keptLesion() - 200), 10);
    }

    void aPinMayLieOutsideTheAreaThatWasSearched()
    {
        Bench bench(noisyLeaf(), {colorOnly(3)});
        bench.project.setAreas({{rectangleOf({90, 0}, {200, 100}), "Right"}});
        bench.name({190, 5}, "Backdrop");
        bench.project.setAreas({});
        bench.project.settings.pin(lesion);
        QCOMPARE(bench.legend().find(bench.classAt(onLesion.x, onLesion.y))->size, 200);
    }

    void aNamedRegionKeepsItsPixelsAtAnyDetail()
    {
        Bench bench(coffee(), {Regions{regionsOn().base, {70}}});
        bench.edit({{290, 140}, {100, 300}}, &ClassEditor::merge);
        bench.name({290, 140}, "Mine");
        const ClassId id = bench.classAt(290, 140);
        const std::vector<bool> pixels = pixelsOf(bench.labels(), {id});
        for (const double detail : {0, 35, 100}) {
            bench.project.settings.find<RegionOptions>()->detail = detail;
            QCOMPARE(bench.legend().find(id)->name(), "Mine");
            QVERIFY(pixelsOf(bench.labels(), {id}) == pixels);
        }
    }

    void aSelectionKeepsItsPixelsAtAnyDetail()
    {
        Bench bench(coffee(), {Regions{regionsOn().base, {60}}});
        bench.select({{290, 140}, {100, 300}});
        const std::vector<bool> pixels = pixelsOf(bench.labels(), bench.legend().selected);
        QCOMPARE_GT(std::ranges::count(pixels, true), 0);
        for (const double detail : {0, 35, 100}) {
            bench.project.settings.find<RegionOptions>()->detail = detail;
            QVERIFY(pixelsOf(bench.labels(), bench.legend().selected) == pixels);
        }
    }

    void onceEditedAnAreaChangesOnlyWhatCounts()
    {
        const Area left{rectangleOf({20, 30}, {300, 390}), "Left"};
        const Area hole{Polygon{{100, 100}, {250, 120}, {150, 300}}, "Hole", true};
        for (const Settings& settings : {Settings{Clusters(), {3, 50}}, Settings{regionsOn()}}) {
            Bench bench(coffee(), settings);
            bench.name({290, 140}, "Coffee");
            bench.project.settings.find<Clusters>()->seed =
                2; // A run that is matched, and not edited itself.
            const ClassMap whole = bench.labels();
            bench.project.setAreas({left, hole});
            const Overlap overlap = overlapOf(whole, bench.labels());
            QVERIFY(std::ranges::all_of(overlap.cells,
                                        [](const Overlap::Cell& cell) { return cell.first == cell.second; }));
            const Legend legend = bench.legend();
            QCOMPARE(overlap.total, 280.0 * 360 - static_cast<double>(legend.areas[1].pixels));
            QCOMPARE(static_cast<double>(legend.countedSize()), overlap.total);
            QCOMPARE_LT(std::abs(legend.areas[1].pixels - 14'500), 200);
        }
    }

    void beforeAnyEditTheClustersAreFoundWithinTheAreas()
    {
        Bench bench(noisyLeaf(), {colorOnly(3)});
        bench.project.setAreas({{rectangleOf({50, 20}, {150, 80}), "Leaf"}});
        bench.name(onLesion, "Lesion");
        QCOMPARE(bench.legend().classes[0].size, 200);
        bench.project.setAreas({});
        QCOMPARE(bench.legend().countedSize(), 20'000);
        QCOMPARE(bench.legend().classes[0].size, 200);
    }

    void eachAreaHasRowsOfItsOwn()
    {
        Bench bench = namedLeaf();
        bench.project.setAreas({{rectangleOf({-9, -9}, {100, 999}), "=Lit"},
                                {rectangleOf({90, 0}, {200, 100}), "Shade"},
                                {rectangleOf({60, 30}, {70, 40}), "Tag", true}});
        QStringList rows = QString(classesCsv(bench.legend(), {}).c_str())
                               .remove(QRegularExpression("#[0-9a-f]{6}"))
                               .trimmed()
                               .split('\n');
        QCOMPARE(rows.takeFirst(), "class,name,pixels,percent,of_pixels,area,area_unit,color,within");
        QCOMPARE(rows, (QStringList{"1,Lesion,100,1.69491525,5900,,,,", "2,Leaf,5800,98.30508475,5900,,,,",
                                    "1,Lesion,100,3.44827586,2900,,,,'=Lit",
                                    "2,Leaf,2800,96.55172414,2900,,,,'=Lit", "1,Lesion,0,0,3600,,,,Shade",
                                    "2,Leaf,3600,100,3600,,,,Shade", "0,Excluded,100,,,,,,Tag"}));
        bench.project.setAreas({{rectangleOf({300, 0}, {400, 50}), "Beside"}});
        QVERIFY(failureOf([&] { bench.legend(); }).contains("no pixel"));
    }

    void aTrialTellsWhetherARecipeDiffersAndASecondNeverDoes()
    {
        for (const Settings& settings : {Settings{Clusters{.features = {.positionWeight = 1}}, {2, 30}},
                                         Settings{Regions{regionsOn().base, {80}}}}) {
            Bench bench(coffee(), settings);
            bench.name({290, 140}, "Coffee");
            if (auto* regions = bench.project.settings.find<RegionOptions>()) {
                regions->detail = 30; // The named class is now only a part of a region.
            }
            const Comparison first = bench.compare();
            const RecipeTrial trial = tryRecipe(first);
            QCOMPARE_GT(trial.differingShare, 0.0);
            bench.project.useRecipe(trial.recipe, *first.input->asPhoto());
            QCOMPARE(tryRecipe(bench.compare()).differingShare, 0.0);
        }
    }

    void aHoleInANamedRegionDoesNotClaimTheBackdrop()
    {
        const Photo leaf = *std::get<std::shared_ptr<const Photo>>(noisyLeaf().source);
        constexpr Color pale{225, 222, 210};
        const Photo holed = drawn(200, 100, [&](int x, int y) {
            const bool inLesion = x >= 55 && x < 95 && y >= 25 && y < 65;
            const Color own = x >= 72 && x < 78 && y >= 42 && y < 48 ? pale : lesion;
            return inLesion ? own : leaf.colors().row(y)[x];
        });
        Bench bench(pasted(holed), {regionsOn(), {0, 100}});
        bench.name({75, 45}, "Lesion");
        bench.project.settings.cleanup = {};
        bench.project.settings.find<RegionOptions>()->detail = 90;
        const Recipe recipe = tryRecipe(bench.compare()).recipe;
        const Partition blank =
            segment(PhotoData(drawn(50, 50, [&](int, int) { return pale; })), recipe.settings).partition;
        QCOMPARE(recipe.toClasses().legendOf(blank).find(bench.classAt(75, 45))->size, 0);
    }

    void switchingMethodsLosesNoSetting()
    {
        Project project{noisyLeaf(), {Clusters{"bat", 5, {ColorSpace::Oklab, 0.7}}}};
        const Settings clusters = project.settings;
        project.setRegions(true);
        project.settings.find<RegionOptions>()->detail = 77;
        project.settings.find<Clusters>()->k = 11;
        const Settings regions = project.settings;
        project.setRegions(false);
        QVERIFY(project.settings == clusters);
        project.useRecipe(Recipe::ofPalette({{"", backdrop}}, ColorSpace::Lab), PhotoInput(*project.photo()));
        const Settings palette = project.settings;
        project.setFixedCentres(false);
        project.setRegions(true);
        QVERIFY(project.settings == regions);
        project.setRegions(false);
        project.setFixedCentres(true);
        QVERIFY(project.settings == palette);
    }
};

QTEST_GUILESS_MAIN(ClassesTest)
#include "classes_test.moc"
