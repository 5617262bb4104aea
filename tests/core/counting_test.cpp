#include "core/engine/counting/counted_objects.h"
#include "core/engine/counting/find_objects.h"
#include "core/engine/counting/geometry.h"
#include "core/engine/counting/marked_shapes.h"
#include "core/engine/image/mask_pixels.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <opencv2/imgproc.hpp>
#include <random>
#include <tbb/task_arena.h>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

std::vector<PixelRun> shapeWhere(int width, int height, const std::function<bool(int x, int y)>& holds)
{
    std::vector<PixelRun> runs;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            extendShape(runs, {y, x, holds(x, y) ? x + 1 : x});
        }
    }
    return runs;
}

std::vector<Disc> gridOfDiscs(int columns, int rows, double pitch, double radius)
{
    std::vector<Disc> discs;
    for (const auto [row, column] :
         std::views::cartesian_product(std::views::iota(1, rows + 1), std::views::iota(1, columns + 1))) {
        discs.push_back({pitch * column, pitch * row, radius});
    }
    return discs;
}

ObjectRules rulesWith(const std::string& name, const std::string& value)
{
    ObjectRules rules;
    const Parameter& parameter = *std::ranges::find(ObjectRules::parameters(), name, &Parameter::name);
    rules.set(parameter, parameter.parse(value));
    return rules;
}

int countIn(const Photo& photo, const ObjectRules& rules = {})
{
    return static_cast<int>(findObjects(photo, rules).shapes.size());
}

std::vector<std::int64_t> areasOf(const Shapes& shapes)
{
    return {std::from_range, shapes.all() | std::views::transform(areaOf)};
}

} // namespace

/// From pixels to objects, and their measures.
class CountingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void componentsAndHolesAreThoseOfOpenCv()
    {
        std::mt19937 random(1);
        for (unsigned trial = 0; trial < 60; ++trial) {
            const auto runs = shapeWhere(23, 17, [&](int, int) { return random() % 10 < 3 + trial % 6; });
            cv::Mat1b pixels = pixelsOf(maskOf(runs), {-1, -1, 25, 19});
            cv::Mat labels;
            QCOMPARE(std::ssize(componentsOf(runs, Connectivity::Corners)),
                     cv::connectedComponents(pixels, labels, 8) - 1);
            QCOMPARE(std::ssize(holesOf(runs)), cv::connectedComponents(~pixels, labels, 4) - 2);
            cv::floodFill(pixels, {0, 0}, 1);
            QCOMPARE(areaOf(withHolesFilled(runs, [](Shape) { return true; })),
                     cv::countNonZero(pixels != 1));
        }
    }

    void measuresAreThoseOfImageJ()
    {
        // A slanted ellipse with a notch. The values are from Analyze Particles of ImageJ 1.53t.
        const Geometry found = geometryOf(shapeWhere(60, 50, [](int x, int y) {
            const int along = 4 * (x - 30) + 3 * (y - 25);
            const int across = 4 * (y - 25) - 3 * (x - 30);
            return along * along + 4 * across * across <= 10'000 && (x <= 32 || x >= 38 || y >= 27);
        }));
        for (const auto& [own, theirs] : {std::pair(found.area, 585.0),
                                          {found.x, 30.06752},
                                          {found.y, 25.83333},
                                          {found.perimeter, 118.22540},
                                          {found.left, 13},
                                          {found.top, 11},
                                          {found.width, 35},
                                          {found.height, 29},
                                          {found.majorAxis, 40.01795},
                                          {found.minorAxis, 18.61277},
                                          {found.circularity, 0.52595},
                                          {found.feret, 41.40048},
                                          {found.minFeret, 20.92457},
                                          {found.roundness, 0.46511},
                                          {found.solidity, 0.87118}}) {
            QCOMPARE_LT(std::abs(own - theirs), 1e-5);
        }
    }

    void feretIsTheGreatestDistanceBetweenCorners()
    {
        std::mt19937 random(2);
        for (int trial = 0; trial < 200; ++trial) {
            const auto runs = shapeWhere(9, 7, [&](int x, int y) { return x + y == 3 || random() % 9 == 0; });
            double greatest = 0;
            for (const auto [first, second] : std::views::cartesian_product(runs, runs)) {
                greatest = std::max(greatest, std::hypot(2.0 * (first.end - second.begin),
                                                         0.5 * (std::abs(first.y - second.y) + 1)));
            }
            QCOMPARE(geometryOf(runs, {2, 0.5}).feret, greatest);
        }
    }

    void findsWhatStandsOut_data()
    {
        QTest::addColumn<double>("radius");
        QTest::addColumn<double>("pitch");
        QTest::addColumn<bool>("isDark");
        QTest::newRow("light") << 7.0 << 24.0 << false;
        QTest::newRow("dark") << 7.0 << 24.0 << true;
        QTest::newRow("touching, with gaps between them") << 14.0 << 28.0 << false;
        QTest::newRow("large") << 30.0 << 60.0 << true;
    }

    void findsWhatStandsOut()
    {
        QFETCH(const double, radius);
        QFETCH(const double, pitch);
        QFETCH(const bool, isDark);
        const int width = static_cast<int>(6 * pitch);
        const Photo flat = discsOn(width, width * 5 / 6, gridOfDiscs(5, 4, pitch, radius));
        const Photo photo =
            withNoise(drawn(flat.width(), flat.height(),
                            [&](int x, int y) {
                                const int lit = flat.colors().row(y)[x][0] / 2 + 60 * x / width;
                                const auto level = static_cast<std::uint8_t>(isDark ? 240 - lit : lit);
                                return Color{level, level, level};
                            }),
                      4);
        const std::vector<std::int64_t> areas = areasOf(findObjects(photo, {}).shapes);
        QCOMPARE(areas.size(), 20U);
        for (const std::int64_t area : areas) {
            QCOMPARE_LT(std::abs(static_cast<double>(area) / (M_PI * radius * radius) - 1), 0.12);
        }
    }

    void dimAndBrightObjectsGetTheSameOutline()
    {
        const auto areas = areasOf(
            findObjects(discsOn(160, 60, {{30, 30, 10, 250}, {80, 30, 10, 90}, {130, 30, 10, 250}}), {})
                .shapes);
        QCOMPARE(areas.size(), 3U);
        QCOMPARE(areas[1], areas[0]);
    }

    void anEmptyFieldHasNoObjects()
    {
        const Photo flat = discsOn(200, 150, {});
        QCOMPARE(countIn(flat), 0);
        QCOMPARE(countIn(withNoise(flat, 6)), 0);
        QCOMPARE(
            countIn(drawn(
                30, 30, [](int x, int) { return Color{0, 0, x < 9 ? std::uint8_t{255} : std::uint8_t{0}}; },
                [](int, int) { return 0; })),
            0);
        QCOMPARE(countIn(discsOn(1, 1, {}), rulesWith("diameter", "100000")), 0);
        QCOMPARE(countIn(discsOn(500, 2, {}), rulesWith("diameter", "100000")), 0);
    }

    void coloniesAreCountedAndNotTheirDish()
    {
        std::vector<Disc> discs = gridOfDiscs(6, 6, 25, 4);
        for (Disc& disc : discs) {
            disc = {disc.x + 62, disc.y + 62, disc.radius, 220};
        }
        discs.push_back({150, 150, 135, 100});
        QCOMPARE(countIn(discsOn(300, 300, discs)), 36);
        QCOMPARE(countIn(discsOn(300, 300, {discs.back()})), 1);
    }

    void eachRuleActs()
    {
        // Two that touch, one with a hole, a speck, one that the edge halves, and a sliver.
        const Photo photo = discsOn(260, 80,
                                    {{30, 40, 14},
                                     {55, 40, 14},
                                     {110, 40, 5, 20},
                                     {110, 40, 14},
                                     {160, 40, 2},
                                     {200, 0, 14},
                                     {272, 40, 14}});
        QCOMPARE(countIn(photo), 4);
        QCOMPARE(countIn(photo, rulesWith("split", "0")), 3);
        QCOMPARE(countIn(photo, rulesWith("specks", "0")), 6);
        QCOMPARE(countIn(photo, rulesWith("edge", "keep")), 5);
        QCOMPARE(countIn(photo, rulesWith("edge", "drop")), 3);
        QCOMPARE(countIn(photo, rulesWith("shade", "dark")), 0);
        QVERIFY(ShapeIndex(findObjects(photo, {}).shapes).at(110, 40));
        QVERIFY(!ShapeIndex(findObjects(photo, rulesWith("holes", "0")).shapes).at(110, 40));
    }

    void whatIsExcludedIsInNoObject()
    {
        const Photo whole = discsOn(120, 60, {{30, 30, 14}, {80, 30, 14}});
        const Photo photo = drawn(
            120, 60, [&](int x, int y) { return whole.colors().row(y)[x]; },
            [](int x, int y) { return Disc{30, 30, 4}.holds(x, y) ? 0 : 255; });
        const Shapes shapes = findObjects(photo, {}).shapes;
        QCOMPARE(shapes.size(), 2U);
        QVERIFY(!ShapeIndex(shapes).at(30, 30));
    }

    void aLeafIsOneObjectWithTheShareOfItsLesions()
    {
        // The second lesion bites into the rim of its leaf, and the third class also lies beside them.
        const auto isLeaf = [](int x, int y) { return std::hypot((x % 200 - 100) / 3.0, y - 40) < 28; };
        const auto isLesion = [&](int x, int y) {
            return isLeaf(x, y) && (Disc{90, 40, 8}.holds(x, y) || Disc{300, 15, 22}.holds(x, y));
        };
        const ClassMap labels = classesWhere(400, 110, [&](int x, int y) {
            return isLesion(x, y) || Disc{100, 90, 12}.holds(x, y) ? 3 : 1 + (isLeaf(x, y) ? 1 : 0);
        });
        const auto photo = std::make_shared<Photo>(discsOn(400, 110, {}));
        const MeasuredObjects leaves(
            findObjects(*photo, labels, {2}, {}).shapes,
            {.photo = photo, .scale = Scale{2, "mm"}, .classes = {{3, "Lesion"}}, .labels = labels});
        QCOMPARE(leaves.shapes.size(), 2U);
        const auto leafArea = static_cast<double>(areaOf(shapeWhere(200, 110, isLeaf)));
        for (const int leaf : {0, 1}) {
            const auto lesions = static_cast<double>(areaOf(
                shapeWhere(400, 110, [&](int x, int y) { return x / 200 == leaf && isLesion(x, y); })));
            QCOMPARE(leaves.values(leaf, leaves.columnNamed("area").value_or(0)), leafArea / 4);
            QCOMPARE(leaves.values(leaf, leaves.columnNamed("percent_Lesion").value_or(0)),
                     100 * lesions / leafArea);
        }
    }

    void objectsNeverOverlapAndKeepEveryPixel()
    {
        const Photo photo = discsOn(90, 70, {});
        ObjectRules rules = rulesWith("specks", "0");
        std::mt19937 random(3);
        for (unsigned trial = 0; trial < 20; ++trial) {
            const ClassMap labels =
                classesWhere(90, 70, [&](int, int) { return random() % 10 < 3 + trial % 5 ? 2 : 1; });
            rules.chosen["diameter"] = 4 * trial;
            const Shapes shapes = findObjects(photo, labels, {2}, rules).shapes;
            Mask all;
            for (const Shape shape : shapes.all()) {
                QVERIFY((all & maskOf(shape)).empty());
                all = all | maskOf(shape);
            }
            QVERIFY((maskOf(runsOfClasses(labels)[2]) - all).empty());
        }
    }

    void marksSplitJoinAndDelete()
    {
        using enum CountMark::Kind;
        Shapes boxes;
        for (const int left : {0, 30, 60}) {
            boxes.add(runsOf(Mask(Box{left, 0, 20, 10})));
        }
        using Areas = std::vector<std::int64_t>;
        const std::vector<CountMark> marks{{Split, {{10, -3}, {10, 14}}},
                                           {Split, {{70, -3}, {70, 4}}},
                                           {Join, {{15, 5}, {35, 5}}},
                                           {Delete, {{61, 1}}}};
        QCOMPARE(areasOf(withMarks(boxes, std::span(marks).first(2))), (Areas{110, 90, 200, 200}));
        QCOMPARE(areasOf(withMarks(boxes, marks)), (Areas{110, 290, 200}));

        const auto all = std::make_shared<MeasuredObjects>(
            withMarks(boxes, marks), Specimen{std::make_shared<Photo>(discsOn(90, 20, {}))});
        const CountedObjects counted(all, {.limits = {parseLimit("area=111..")}}, marks);
        QCOMPARE(counted.count(), 1U);
        QCOMPARE(counted.deleted, 1U);
        QCOMPARE(counted.numberAt(40, 5), 1U);
        QCOMPARE(counted.numberAt(5, 5), 0U);
    }

    void theObjectsDoNotDependOnTheThreads()
    {
        const Photo photo = withNoise(discsOn(400, 300, gridOfDiscs(18, 13, 21, 10)), 8);
        const auto alone = tbb::task_arena(1).execute([&] { return areasOf(findObjects(photo, {}).shapes); });
        QCOMPARE(alone.size(), 18U * 13);
        QCOMPARE(areasOf(findObjects(photo, {}).shapes), alone);
    }
};

QTEST_GUILESS_MAIN(CountingTest)
#include "counting_test.moc"
