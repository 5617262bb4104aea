#include "core/engine/classes/class_editor.h"
#include "core/engine/classes/contrasting_colors.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/project/recipe_trial.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <Eigen/Core>

#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr int width = 90;
constexpr int height = 60;

Stroke anyStroke(std::mt19937& random, int classCount)
{
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Stroke stroke{{}, 1 + below(24)};
    for (int count = 1 + below(4); count > 0; --count) {
        stroke.path.push_back({below(width + 20) - 10, below(height + 20) - 10});
    }
    if (const int id = below(classCount + 2); id <= classCount) {
        stroke.id = id;
    }
    return stroke;
}

/// How far the centre of a pixel lies outside the brush; negative inside it.
double beyondBrush(const Stroke& stroke, int x, int y)
{
    const double toCentre = stroke.diameter % 2 == 0 ? 0 : 0.5;
    const Eigen::Vector2d pixel(x + 0.5 - toCentre, y + 0.5 - toCentre);
    double nearest = std::numeric_limits<double>::max();
    Corner before = stroke.path.front();
    for (const Corner corner : stroke.path) {
        const Eigen::Vector2d start(before.x, before.y);
        const Eigen::Vector2d way = Eigen::Vector2d(corner.x, corner.y) - start;
        const double along =
            way.isZero() ? 0 : std::clamp((pixel - start).dot(way) / way.squaredNorm(), 0.0, 1.0);
        nearest = std::min(nearest, (pixel - start - along * way).norm());
        before = corner;
    }
    return nearest - stroke.diameter / 2.0;
}

/// With random strokes, two areas, a transparent corner and a class that is left out.
Comparison paintedAtRandom(unsigned seed, const Settings& settings)
{
    Project project{pasted(landscape(width, height, seed, [](int x, int y) { return x + y < 20 ? 0 : 255; })),
                    settings};
    project.setAreas(
        {{rectangleOf({0, 0}, {50, 50}), "Left"}, {Polygon{{30, 5}, {88, 20}, {60, 58}}, "Right"}});
    const auto input = openInput(project.subject);
    const auto run = std::make_shared<Run>(input->segment(settings));
    const Legend plain = project.classes.legendOf(run->partition);
    const Selection first = Selection::of({plain.classes.front().id}, plain, run->partition);
    const Legend selected = project.classes.legendOf(run->partition, first);
    ClassEditor(project.classes, project.selection, run->partition, selected).restyle([](ClassStyle& style) {
        style.leftOut = true;
    });
    project.selection = {};
    std::mt19937 random(seed);
    for (int count = 0; count < 12; ++count) {
        Stroke stroke = anyStroke(random, static_cast<int>(plain.classes.size()));
        stroke.id = stroke.id > 0 ? plain.classes[stroke.id.value_or(1) - 1].id : stroke.id;
        project.corrections[0].add(stroke);
    }
    return Comparison::of(project, input, {run});
}

/// Of each class by id, by a plain loop.
std::map<ClassId, Footprint> footprintsIn(const ClassMap& labels, const AreaMask* area)
{
    std::map<ClassId, Footprint> found;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool inside =
                area == nullptr || (x >= area->left && x < area->left + area->inside.width() &&
                                    y >= area->top && y < area->top + area->inside.height() &&
                                    area->inside.row(y - area->top)[x - area->left] != 0);
            if (inside) {
                found[labels.at(x, y)] += {1, {}, {x, y}, {x, y}, {x, y}};
            }
        }
    }
    return found;
}

} // namespace

class CorrectionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void strokesCoverWhatTheBrushPassesOver()
    {
        const auto ones = std::make_shared<LabelMap>(width, height);
        std::ranges::fill(ones->pixels(), 1);
        std::mt19937 random(1);
        for (int trial = 0; trial < 60; ++trial) {
            Corrections corrections;
            std::vector<int> expected(std::size_t{width} * height, 1); // -1 where the very rim decides.
            for (int count = 0; count < 5; ++count) {
                const Stroke stroke = anyStroke(random, 3);
                corrections.add(stroke);
                for (int index = 0; index < width * height; ++index) {
                    if (const double beyond = beyondBrush(stroke, index % width, index / width);
                        beyond < 1e-9) {
                        expected[index] = beyond < -1e-9 ? stroke.id.value_or(1) : -1;
                    }
                }
            }
            const ClassMap map =
                ClassMap(ones, std::vector<Color>(3)).withPaint(corrections.paint(), {0, 1, 2, 3});
            const std::vector<ClassId> byRows = map.all();
            for (int index = 0; index < width * height; ++index) {
                QVERIFY(expected[index] == -1 || std::cmp_equal(expected[index], byRows[index]));
                QCOMPARE(map.at(index % width, index / width), byRows[index]);
            }
        }
    }

    void aDabIsAsWideAsItsDiameter()
    {
        for (const int diameter : {1, 2, 7, 20}) {
            const PaintLayer::Span span = withStroke({}, {{{40, 40}}, diameter, 1}).row(40).front();
            QCOMPARE(span.end - span.begin, diameter);
        }
    }

    void everySizeIsThatOfThePicture_data()
    {
        QTest::addColumn<bool>("regions");
        QTest::newRow("clusters") << false;
        QTest::newRow("regions") << true;
    }

    void everySizeIsThatOfThePicture()
    {
        QFETCH(const bool, regions);
        for (unsigned seed = 1; seed <= 8; ++seed) {
            const Comparison comparison =
                paintedAtRandom(seed, regions ? Settings{regionsOn()} : Settings{colorOnly(4)});
            const Legend legend = comparison.measuredLegend(0);
            const Partition& partition = comparison.contenders.front().run->partition;
            const ClassMap labels = legend.labelsWithLeftOut(partition);
            QVERIFY(labels.all() !=
                    comparison.classes.legendOf(partition).labelsWithLeftOut(partition).all());
            auto all = footprintsIn(labels, nullptr);
            auto right = footprintsIn(labels, &comparison.input->asPhoto()->namedAreas()[1]);
            QCOMPARE_GE(all[0].pixels,
                        std::int64_t{width} * height - partition.size()); // No paint makes a pixel count.
            for (std::size_t index = 0; index < legend.classes.size(); ++index) {
                const ShownClass& shown = legend.classes[index];
                QCOMPARE(shown.size, all[shown.id].pixels);
                QCOMPARE(legend.areas[1].sizes[index], right[shown.id].pixels);
                const Footprint quick =
                    comparison.contenders.front().legend.classes[index].footprint.value_or(all[shown.id]);
                QCOMPARE(quick.placeSums, all[shown.id].placeSums);
                QCOMPARE(shown.footprint.value_or(all[shown.id]).highest, all[shown.id].highest);
            }
        }
    }

    void bandMeansFollowThePaint()
    {
        Project project{
            ProjectPhoto{LinkedFile{sourceFile("tests/data/instruments/five_bands_alpha.tif").toStdString()}},
            {colorOnly(2)}};
        const auto input = openInput(project.subject);
        const auto run = std::make_shared<Run>(input->segment(project.settings));
        const Legend before = Comparison::of(project, input, {run}).measuredLegend(0);
        project.corrections[0].add({{{0, 0}}, Stroke::maxDiameter, 1});
        const Legend after = Comparison::of(project, input, {run}).measuredLegend(0);
        double mean = 0;
        for (const ShownClass& shown : before.classes) {
            mean += before.share(shown) * shown.bandMeans[4];
        }
        QCOMPARE_LT(std::abs(after.classes[0].bandMeans[4] / mean - 1), 1e-9);
        QVERIFY(after.classes[1].bandMeans.empty());
    }

    void strokesFindTheirClassInAnotherRecipe()
    {
        Project project{pasted(landscape(width, height))};
        project.classes.lasting = {{1, {{"Cup"}}}, {2, {{"Crumb"}}}};
        project.corrections[0].add({{{5, 5}}, 3, 1});
        project.corrections[0].add({{{20, 5}}, 3, 2});
        const Recipe recipe = readRecipe(sourceFile("tests/data/released/0.1.0/edited.json").toStdString());
        project.useRecipe(recipe, PhotoInput(*project.photo()));
        const auto nameOf = [&](int stroke) {
            return project.classes.lasting.at(project.corrections[0].strokes()[stroke]->id.value_or(0))
                .style.name;
        };
        QCOMPARE(nameOf(0), "Cup");
        QCOMPARE(project.corrections[0].strokes()[0]->id, 2); // As the recipe numbers it.
        QCOMPARE(nameOf(1), "Crumb");
    }

    void aProjectOfTheFirstFormatOpens()
    {
        const SavedProject saved =
            readProject(sourceFile("tests/data/projects/format1.swarmseg").toStdString());
        QCOMPARE(photoCount(saved.project), 1);
        const Legend legend = reopen(saved).contenders.front().legend;
        QVERIFY(legend.find(2)->name() == "Cup" && legend.find(2)->size == 1325);
    }

    void contrastingColoursKeepToTheHue()
    {
        Legend legend;
        legend.classes = {{.id = 1, .color = {110, 70, 40}},
                          {.id = 2, .color = {80, 120, 170}},
                          {.id = 4, .color = {100, 62, 36}}};
        const std::vector<Color> colors = contrastingColors(legend);
        QVERIFY(colors[0][0] > colors[0][2] && colors[3][0] > colors[3][2] && colors[1][2] > colors[1][0]);
        QVERIFY(colors[0] != colors[3]);
    }

    void aPinnedColourIsDrawnAsItIs()
    {
        const PhotoData photo(landscape(width, height));
        Clusters search = colorOnly(3);
        search.pin(photo.photo().colors().row(30)[45]);
        QCOMPARE(std::ranges::count(runClusters(photo, search).partition.colors(), search.pins.front()), 1);
    }
};

QTEST_GUILESS_MAIN(CorrectionsTest)
#include "corrections_test.moc"
