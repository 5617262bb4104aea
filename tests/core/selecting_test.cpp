#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/methods/found_objects.h"
#include "core/engine/selection/selector.h"
#include "core/formats/classes/objects_json.h"
#include "tests/support/composites.h"
#include "tests/support/fixtures.h"

#include <QSize>
#include <QTest>
#include <opencv2/imgproc.hpp>
#include <random>
#include <set>
#include <tbb/task_arena.h>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr Color rust{190, 70, 40};
constexpr Color grass{80, 140, 70};

Mask where(const Box& box, const std::function<bool(int x, int y)>& isInside)
{
    return {{box.top, box.top + box.height}, [&](int y, Mask::Row& row) {
                for (int x = box.left; x < box.left + box.width; ++x) {
                    row.insert(row.end(), isInside(x, y) ? 1 : 0, {x, x + 1});
                }
            }};
}

Mask disc(int x, int y, int radius)
{
    return dilated(Mask(Box{x, y, 1, 1}), radius);
}

/// Rust on grass, under noise.
Photo showing(const Mask& thing, int width, int height, double noise = 5)
{
    return withNoise(drawn(width, height, [&](int x, int y) { return thing.contains(x, y) ? rust : grass; }),
                     noise);
}

double iou(const Mask& first, const Mask& second)
{
    return static_cast<double>((first & second).size()) / static_cast<double>((first | second).size());
}

Mark click(int x, int y, bool keeps = true, ClassId object = 1)
{
    return {Click{{x, y}}, keeps, object};
}

Mark box(Corner first, Corner second, bool keeps = true)
{
    return {Loop{rectangleOf(first, second)}, keeps};
}

Mask selected(const Photo& photo, const Marks& marks)
{
    return Selector(photo).after(marks)->pixelsOf(1);
}

} // namespace

class SelectingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void masksAgreeWithPlainLoops()
    {
        std::mt19937 random(1);
        const Box all{-12, -12, 64, 64};
        for (unsigned round = 0; round < 40; ++round) {
            const auto any = [&] {
                return where({static_cast<int>(random() % 9) - 4, static_cast<int>(random() % 9), 30, 25},
                             [&](int, int y) { return y % 7 != 3 && random() % 20 < round % 21; });
            };
            const Mask a = any();
            const Mask b = any();
            QVERIFY((a | b) ==
                    where(all, [&](int x, int y) { return a.contains(x, y) || b.contains(x, y); }));
            QVERIFY((a & b) ==
                    where(all, [&](int x, int y) { return a.contains(x, y) && b.contains(x, y); }));
            QVERIFY((a - b) ==
                    where(all, [&](int x, int y) { return a.contains(x, y) && !b.contains(x, y); }));
            QVERIFY(dilated(a, 3) == where(all, [&](int x, int y) { return distanceTo(a, x, y, 9) < 3.2; }));
            QVERIFY(sampledAt(2, a) ==
                    where(all, [&](int x, int y) { return a.contains(4 * x + 2, 4 * y + 2); }));
            QVERIFY(touchedAt(2, a) ==
                    where(all, [&](int x, int y) { return !(a & Mask(Box{4 * x, 4 * y, 4, 4})).empty(); }));
            QVERIFY(maskOf(pixelsOf(a, rectOf(all)), {all.left, all.top}) == a);
            const Mask stored = shifted(a, {4, 0});
            QVERIFY(maskFrom(maskJson(stored)) == stored);

            std::int64_t sides = 0;
            a.forEachPixel([&](int x, int y) { sides += (disc(x, y, 1) - a).size(); });
            QCOMPARE(perimeterOf(a), sides);
            cv::Mat components;
            QCOMPARE(Components(a).count(),
                     cv::connectedComponents(pixelsOf(a, rectOf(all)), components, 4) - 1);
        }
    }

    void everyKindOfMarkTakesAPlainObject_data()
    {
        QTest::addColumn<int>("scale");
        QTest::newRow("small") << 1;
        QTest::newRow("large, with odd sides") << 7;
    }

    void everyKindOfMarkTakesAPlainObject()
    {
        QFETCH(const int, scale);
        const Mask thing = disc(90 * scale, 80 * scale, 40 * scale);
        const Selector selector(
            showing(thing | disc(190 * scale, 40 * scale, 20 * scale), 241 * scale, 161 * scale));
        const Mark lasso{Loop{{{90 * scale, 15 * scale},
                               {155 * scale, 80 * scale},
                               {90 * scale, 145 * scale},
                               {25 * scale, 80 * scale}}}};
        for (const Mark& mark : {click(90 * scale, 80 * scale), click(120 * scale, 90 * scale),
                                 box({42 * scale, 30 * scale}, {140 * scale, 128 * scale}), lasso,
                                 Mark{Scribble{Mask(Box{70 * scale, 80 * scale, 30 * scale, 2})}}}) {
            const Mask found = selector.after({mark})->pixelsOf(1);
            QVERIFY2(iou(found, thing) > 0.998,
                     qPrintable(QString("%1: %2").arg(mark.shape.index()).arg(iou(found, thing))));
        }
    }

    void aFurtherClickTakesAnotherThingAndNoBackdrop()
    {
        const Mask both = disc(70, 150, 40) | disc(290, 150, 14);
        const Selector selector(showing(both, 420, 300));
        QVERIFY(iou(selector.after({click(70, 150), click(290, 150)})->pixelsOf(1), both) > 0.99);
        QVERIFY(iou(selector.after({click(70, 150), click(290, 150), click(70, 150, false)})->pixelsOf(1),
                    disc(290, 150, 14)) > 0.9);
    }

    void aThinLegOfALargePhotoCanBeHad()
    {
        const Mask body = disc(1200, 600, 400);
        const Mask leg = Mask(Box{1201, 900, 3, 500}) - body;
        const Selector selector(showing(body | leg, 2600, 1800));
        const Mask byStroke =
            selector.after({click(1200, 600), Mark{Scribble{Mask(Box{1202, 1050, 1, 300})}}})->pixelsOf(1);
        QVERIFY(iou(byStroke - dilated(body, 8), leg - dilated(body, 8)) > 0.8);
        const Mask byClick =
            selector.after({click(1200, 600), click(1202, 1200)})->pixelsOf(1) - dilated(body, 8);
        QVERIFY((byClick & leg).size() > 300);
        QVERIFY((byClick - leg).size() < byClick.size() / 4);
    }

    void aSmallObjectOfALargePhotoIsExact()
    {
        const Mask thing = disc(1500, 700, 11);
        const Selector selector(showing(thing, 2600, 1800));
        QVERIFY(iou(selector.after({click(1500, 700)})->pixelsOf(1), thing) > 0.95);
        QVERIFY(iou(selector.after({box({1480, 680}, {1520, 720})})->pixelsOf(1), thing) > 0.95);
    }

    void marksAreObeyedAndOnlyMoveOneWay_data()
    {
        QTest::addColumn<QSize>("size");
        for (const QSize size :
             {QSize(1, 1), QSize(2, 90), QSize(40'000, 9), QSize(150, 100), QSize(900, 701)}) {
            QTest::addRow("%d x %d", size.width(), size.height()) << size;
        }
    }

    void marksAreObeyedAndOnlyMoveOneWay()
    {
        QFETCH(const QSize, size);
        const Photo photo = landscape(size.width(), size.height(), 3,
                                      [](int x, int y) { return (x + 2 * y) % 97 == 96 ? 0 : 255; });
        const Selector selector(photo);
        std::mt19937 random(5);
        Marks marks;
        Mask before;
        std::map<std::pair<int, int>, bool> clicks;
        for (int step = 0; step < 12; ++step) {
            const auto x = static_cast<int>(random() % size.width());
            const auto y = static_cast<int>(random() % size.height());
            const bool keeps = !before.contains(x, y);
            marks.emplace_back(click(x, y, keeps));
            clicks[{x, y}] = keeps && photo.counts(x, y);
            const Mask after = selector.after(marks)->pixelsOf(1);
            QVERIFY((keeps ? before - after : after - before).empty());
            QVERIFY((after - selector.counted()).empty());
            QVERIFY(std::ranges::all_of(clicks, [&](const auto& each) {
                return after.contains(each.first.first, each.first.second) == each.second;
            }));
            before = after;
        }
        // Neither what was tried and undone, nor the number of threads, leaves a trace.
        tbb::task_arena(1).execute([&] { QVERIFY(selected(photo, marks) == before); });
    }

    void laterMarksRespectBoxesAndHandWork()
    {
        const Mask bar(Box{20, 60, 200, 40});
        const Photo photo = showing(bar, 240, 160);
        const Mask inBox(Box{10, 50, 100, 60});
        QVERIFY(iou(selected(photo, {click(60, 80), box({10, 50}, {110, 110})}), bar & inBox) > 0.9);
        QVERIFY((selected(photo, {box({10, 50}, {110, 110}), click(100, 80)}) - inBox).empty());
        QVERIFY(selected(photo, {box({10, 50}, {110, 110}), click(180, 80)}).contains(180, 80));

        const Mask erased(Box{100, 0, 10, 160});
        QVERIFY((selected(photo, {Mark{Patch{erased}, false}, click(60, 80)}) & erased).empty());
        QVERIFY(iou(selected(photo, {click(60, 80), box({100, 0}, {240, 160}, false), click(170, 80)}), bar) >
                0.98);
    }

    void objectsNeverOverlap()
    {
        const Mask thing = disc(120, 80, 40);
        const Selector selector(showing(thing, 240, 160));
        const Mark half{Patch{thing & Mask(Box{0, 0, 120, 160})}};
        const auto apart = selector.after({half, click(140, 80, true, 2)});
        QVERIFY(apart->pixelsOf(1) == std::get<Patch>(half.shape).pixels);
        QVERIFY(iou(apart->pixelsOf(2), thing - apart->pixelsOf(1)) > 0.95);
        const auto taken = selector.after({half, click(100, 80, true, 2)});
        QVERIFY(taken->pixelsOf(2).contains(100, 80));
        QVERIFY((taken->pixelsOf(1) & taken->pixelsOf(2)).empty());
    }

    void aStrokeAlongAThinPartTakesJustThat()
    {
        for (const int scale : {1, 6}) {
            const Mask body = disc(120 * scale, 50 * scale, 30 * scale);
            const Mask leg(Box{110 * scale, 75 * scale, 3 * scale, 70 * scale});
            const Mask otherLeg(Box{122 * scale, 75 * scale, 3 * scale, 70 * scale});
            const Mark stroke{Scribble{Mask(Box{111 * scale, 76 * scale, 1, 68 * scale})}};
            const Mask found = selected(showing(body | leg | otherLeg, 240 * scale, 160 * scale, 12),
                                        {Mark{Patch{body}}, stroke});
            QCOMPARE_GT(iou(found - body, leg - body), 0.9);
        }
    }

    void aClickOnASpeckLeavesNoEdgeOfItsCrop()
    {
        const Photo photo = withNoise(drawn(1600, 1200,
                                            [](int x, int y) {
                                                const Color around = x < 1100 ? grass : rust;
                                                return std::abs(x - 500) <= 2 && std::abs(y - 600) <= 2
                                                           ? Color{250, 250, 250}
                                                           : around;
                                            }),
                                      5);
        const Mask left(Box{0, 0, 1100, 1200});
        const Mask removed =
            Mask(photo.frame()) - selected(photo, {Mark{Patch{Mask(photo.frame())}}, click(500, 600, false)});
        QVERIFY(removed.contains(500, 600));
        QVERIFY(removed.size() < 100 || iou(removed, left) > 0.9);
    }

    void aClickOnAnEvenPatchTakesMoreThanItsPixel()
    {
        const Selector selector(withNoise(
            drawn(100, 100,
                  [](int x, int y) {
                      const auto grey =
                          static_cast<std::uint8_t>(20 + 90 * ((x / 10 * 7 + y / 10 * (x / 10 + 4)) % 5 % 3));
                      return Color{grey, grey, grey};
                  }),
            1));
        for (int place = 0; place < 30; ++place) {
            QCOMPARE_GT(selector.after({click(place % 10 * 10 + 5, place / 10 * 10 + 4)})->pixelsOf(1).size(),
                        9);
        }
    }

    void aBoxTakesAThingFromAnotherObject()
    {
        const Mask first = disc(50, 80, 30);
        const Mask second = disc(170, 80, 20);
        const Selector selector(showing(first | second, 240, 160));
        const Mark both{Patch{first | second}};
        const auto parted = selector.after({both, Mark{box({135, 45}, {205, 115}).shape, true, 2}});
        QCOMPARE_GT(iou(parted->pixelsOf(2), second), 0.98);
        QCOMPARE_GT(iou(parted->pixelsOf(1), first), 0.98);
        QVERIFY(selector.after({both, click(50, 80, false, 2)})->notice.contains("another object"));
    }

    void growSaysWhatItHides()
    {
        const PhotoData data(showing({}, 140, 90));
        const Mark thing{Patch{Mask(Box{20, 20, 40, 40})}};
        const Mark cut{Patch{Mask(Box{40, 0, 1, 90})}, false};
        QVERIFY(segment(data, {Selecting{{thing, cut}, {{1, {5, 0}}}}}).notice.contains("hides"));
        QVERIFY(segment(data, {Selecting{{thing, cut}, {{1, {}}}}}).notice.empty());
        QVERIFY(segment(data, {Selecting{{thing}, {{1, {-30, 0}}}}}).notice.contains("Shrinking"));
    }

    void anObjectDoesNotGrowOverAnother()
    {
        const Mask first(Box{20, 20, 40, 40});
        const Mask second(Box{70, 20, 40, 40});
        const Run run =
            segment(PhotoData(showing(first | second, 140, 90)),
                    {Selecting{{Mark{Patch{first}}, Mark{Patch{second}, true, 2}}, {{1, {20, 0}}, {2, {}}}}});
        QVERIFY(run.objects()->shown.at(2) == second);
        QCOMPARE(run.partition.labels.at(65, 40), 1);
        QCOMPARE(run.objects()->matteOf({1}, {})->alphaAt(65, 40), 255);
        QCOMPARE(run.objects()->matteOf({1}, {})->alphaAt(72, 40), 0);
    }

    void oddMarksGetANotice()
    {
        const Selector selector(showing(disc(50, 50, 20), 240, 160));
        const auto empty = selector.after({box({120, 40}, {220, 140})});
        QVERIFY(empty->pixelsOf(1).empty());
        QVERIFY(empty->notice.starts_with("Nothing within that box"));
        QVERIFY(selector.after({click(-5, 500)})->notice.starts_with("That mark covers no pixel"));
        const auto contradicted = selector.after({click(50, 50), click(50, 50, false)});
        QVERIFY(contradicted->pixelsOf(1).empty());
        QVERIFY(contradicted->notice.ends_with("The later mark holds there."));
    }

    void aThinGapOfTransparencyPartsThings()
    {
        const auto gap = [](int x, int y) {
            return x == 700 + y / 3 || (std::abs(x - 100) == 2 && std::abs(y - 100) <= 2) ||
                   (std::abs(y - 100) == 2 && std::abs(x - 100) <= 2);
        };
        const PhotoData data(landscape(1500, 1000, 1, [&](int x, int y) { return gap(x, y) ? 0 : 255; }));
        const Components islands(countedPixelsOf(data.photo()));
        QCOMPARE(islands.count(), 3);
        const Mask right = islands.touching(disc(1400, 500, 0));
        QVERIFY((selected(data.photo(), {click(850, 500)}) & right).empty());

        for (const double detail : {0, 50, 100}) {
            const Run run = segment(data, {Regions{regionsOn().base, {detail}}, {0, 500}});
            std::map<ClassId, std::set<int>> islandsOfRegion;
            for (int y = 0; y < 1000; ++y) {
                for (std::size_t index = 0; index < islands.ofRow(y).size(); ++index) {
                    const Interval columns = islands.whole().row(y)[index];
                    std::vector<ClassId> ids(columns.end - columns.begin);
                    run.partition.labels.readRow(y, ids, columns.begin);
                    for (const ClassId id :
                         std::ranges::subrange(ids.begin(), std::ranges::unique(ids).begin())) {
                        islandsOfRegion[id].insert(islands.ofRow(y)[index]);
                    }
                }
            }
            QVERIFY(!islandsOfRegion.contains(0));
            QVERIFY(std::ranges::all_of(islandsOfRegion,
                                        [](const auto& region) { return region.second.size() == 1; }));
        }
    }

    void theSoftEdgeHalvesTheErrorAndLosesTheBackdrop_data()
    {
        QTest::addColumn<double>("blur");
        for (const double blur : {0.7, 2.0, 4.0}) {
            QTest::addRow("blur %g", blur) << blur;
        }
    }

    void theSoftEdgeHalvesTheErrorAndLosesTheBackdrop()
    {
        QFETCH(const double, blur);
        const Photo pale = withNoise(
            drawn(240, 160,
                  [](int x, int) { return Color{220, 230, static_cast<std::uint8_t>(130 + x / 2)}; }),
            4, 2);
        const Composite composite =
            compositeOf(showing(Mask(pale.frame()), 240, 160), pale, disc(120, 80, 45), blur);
        const Matte matte(composite.photo, selected(composite.photo, {click(120, 80)}), {});
        QVERIFY(composite.errorOf(matte) < composite.errorOf(composite.bestMask) / 2);

        ColorMixer fringe;
        Mask(matte.box()).forEachPixel([&](int x, int y) {
            if (const int alpha = matte.alphaAt(x, y); alpha > 25 && alpha < 230) {
                fringe.add(matte.colorAt(x, y, composite.photo.colors().row(y)[x]));
            }
        });
        QVERIFY2(squaredDistance(fringe.mean(), rust) < 15 * 15, toHex(fringe.mean()).c_str());
    }

    void growingAndFeatheringReachAsFarAsTheySay()
    {
        const Mask thing(Box{0, 50, 100, 60});
        const PhotoData data(showing(thing, 240, 160, 0));
        for (const int grow : {-8, -2, 0, 2, 8}) {
            const Run run = segment(data, {Selecting{{Mark{Patch{thing}}}, {{1, {grow, 6}}}}});
            const Box grownBox{0, 50 - grow, 100 + grow, 60 + 2 * grow};
            QVERIFY(run.objects()->shown.at(1).box() == grownBox);
            QCOMPARE(run.partition.parts[0].size, run.objects()->shown.at(1).size());
            QVERIFY(grow > 0 || run.partition.parts[0].color == rust);

            const auto matte = run.objects()->matteOf({1}, {});
            QCOMPARE(matte->alphaAt(0, 80), 255);
            QCOMPARE(matte->alphaAt(grownBox.width - 9, 80), 255);
            QVERIFY(std::abs(matte->alphaAt(grownBox.width - 1, 80) + matte->alphaAt(grownBox.width, 80) -
                             255) < 8);
            QVERIFY(matte->alphaAt(grownBox.width + 3, 80) > 0);
            QCOMPARE(matte->alphaAt(grownBox.width + 8, 80), 0);
        }
    }
};

QTEST_GUILESS_MAIN(SelectingTest)
#include "selecting_test.moc"
