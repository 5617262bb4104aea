#include "core/engine/image/mask_pixels.h"
#include "core/engine/outlines/inner_disc.h"
#include "core/engine/outlines/paintable.h"
#include "core/engine/outlines/rings.h"
#include "core/engine/outlines/separation.h"
#include "core/formats/outlines/poster.h"
#include "tests/support/fixtures.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>
#include <QTest>
#include <QXmlStreamReader>
#include <random>
#include <set>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr auto forDrawing = TraceableLabels::Purpose::Drawing;

/// Blobs of six classes, with rough borders and many junctions.
ClassMap blobs()
{
    return runClusters(PhotoData(landscape(160, 120)), colorOnly(6)).partition.labels;
}

Poster posterOf(const ClassMap& classes, double tolerance)
{
    Poster poster{classes.width(),
                  classes.height(),
                  std::nullopt,
                  {},
                  curvesOf(TraceableLabels(classes, forDrawing, {}), tolerance, {}),
                  {}};
    for (int id = 1; id <= classes.classCount(); ++id) {
        poster.layers.push_back(
            {.id = static_cast<ClassId>(id), .color = classes.colors()[id - 1], .size = 1});
    }
    return poster;
}

QByteArray bytesBy(void (*write)(QIODevice&, const Poster&), const Poster& poster)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer, poster);
    return buffer.data();
}

bool isFarFromBorders(const ClassMap& classes, int x, int y, int reach)
{
    return std::ranges::all_of(std::views::cartesian_product(std::views::iota(x - reach, x + reach + 1),
                                                             std::views::iota(y - reach, y + reach + 1)),
                               [&](const auto& near) {
                                   const auto [column, row] = near;
                                   return classes.at(std::clamp(column, 0, classes.width() - 1),
                                                     std::clamp(row, 0, classes.height() - 1)) ==
                                          classes.at(x, y);
                               });
}

} // namespace

/// Rings, curves, and what is drawn with them.
class OutlinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ringsAreSimpleAndEncloseExactlyThePixels()
    {
        std::mt19937 random(1);
        for (unsigned trial = 0; trial < 60; ++trial) {
            const ClassMap classes =
                classesWhere(19, 13, [&](int, int) { return random() % 10 < 4 + trial % 5 ? 1 : 0; });
            const Shapes patches = componentsOf(runsOfClasses(classes)[1], Connectivity::Sides);
            for (const Shape patch : patches.all()) {
                double area = 0;
                for (const Polygon& ring : ringsOf(patch)) {
                    QCOMPARE(polygonAreaOf(ring) > 0, area == 0);
                    area += polygonAreaOf(ring);
                    std::set<std::pair<int, int>> seen;
                    forEachStep(ring, [&](Corner at, Corner) { QVERIFY(seen.emplace(at.x, at.y).second); });
                }
                QCOMPARE(area, static_cast<double>(areaOf(patch)));
            }
        }
    }

    void neighboursHaveTheVerySameCurve()
    {
        const Poster poster = posterOf(blobs(), 0.8);
        using Points = std::vector<CurvePath::Point>;
        std::map<Points, int> balance;
        for (const CurvePath& part : poster.curves | std::views::join) {
            CurvePath::Point pen{};
            part.forEachStep([&](CurvePath::Verb verb, std::span<const CurvePath::Point> points) {
                Points segment{std::exchange(pen, points.back())};
                segment.append_range(points);
                const auto isOn = [&](int axis, std::int64_t edge) {
                    return std::ranges::all_of(segment,
                                               [&](const auto& point) { return point[axis] == edge; });
                };
                if (verb != CurvePath::Verb::Move && !isOn(0, 0) && !isOn(1, 0) && !isOn(0, 1600) &&
                    !isOn(1, 1200)) {
                    ++balance[segment];
                    --balance[Points(segment.rbegin(), segment.rend())];
                }
            });
        }
        QCOMPARE_GT(balance.size(), 500U);
        QCOMPARE(std::ranges::count(balance | std::views::values, 0), std::ssize(balance));
    }

    void aRendererShowsEachClassAndNoGap_data()
    {
        QTest::addColumn<double>("tolerance");
        QTest::addColumn<int>("reach");
        QTest::newRow("exact") << 0.0 << 0;
        QTest::newRow("smooth") << 0.8 << 2;
    }

    void aRendererShowsEachClassAndNoGap()
    {
        QFETCH(const double, tolerance);
        QFETCH(const int, reach);
        const ClassMap classes = blobs();
        QImage image(classes.width(), classes.height(), QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(bytesBy(writeSvg, posterOf(classes, tolerance))).render(&painter);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                QCOMPARE(qAlpha(image.pixel(x, y)), 255);
                if (isFarFromBorders(classes, x, y, reach)) {
                    QCOMPARE(image.pixel(x, y) & 0xFF'FFFFU, packed(classes.colors()[classes.at(x, y) - 1]));
                }
            }
        }
    }

    void aDiscIsRoundAndARectangleKeepsItsCorners()
    {
        const ClassMap classes = classesWhere(200, 100, [](int x, int y) {
            return Disc{50, 50, 40}.holds(x, y) ? 1 : 2 * (QRect(120, 20, 50, 30).contains(x, y) ? 1 : 0);
        });
        const ClassCurves curves = posterOf(classes, 0.8).curves;
        QCOMPARE_LE(curves[1].front().verbs.size(), 10U);
        curves[1].front().forEachStep([](CurvePath::Verb verb, auto points) {
            QVERIFY(verb != CurvePath::Verb::Line);
            QCOMPARE_LT(std::abs(std::hypot(points.back()[0] - 500, points.back()[1] - 500) - 400), 5);
        });
        const std::set<CurvePath::Point> corners{{1200, 200}, {1700, 200}, {1700, 500}, {1200, 500}};
        QCOMPARE(std::set(std::from_range, curves[2].front().points), corners);
    }

    void namesStayTextAndThePrintSizeIsKept()
    {
        Poster poster = posterOf(blobs(), 0.8);
        poster.dpi = {400, 200, "inch"};
        poster.layers[0].style.name = "<b>\"R&D\"</b>\x01 é) %1";
        QXmlStreamReader xml(bytesBy(writeSvg, poster));
        QStringList layers;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"svg") {
                QCOMPARE(xml.attributes().value("width"), u"10.16mm");
                QCOMPARE(xml.attributes().value("height"), u"15.24mm");
            } else if (xml.attributes().hasAttribute("inkscape:label")) {
                layers << xml.attributes().value("inkscape:label").toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(layers.first(3), (QStringList{"Underlay", "<b>\"R&D\"</b>  é) %1", "Class 2"}));

        const QByteArray pdf = bytesBy(writePdf, poster);
        QVERIFY(pdf.contains("/MediaBox [0 0 28.8000 43.2000]") &&
                pdf.contains("/Name <FEFF003C0062003E0022"));
        const QByteArrayList table = pdf.mid(pdf.split('\n').rbegin()[2].toLongLong()).split('\n');
        QCOMPARE(table[0], "xref");
        for (int object = 1; object < table[1].mid(2).toInt(); ++object) {
            QVERIFY(pdf.mid(table[2 + object].left(10).toLongLong())
                        .startsWith(QByteArray::number(object) + " 0 obj"));
        }
    }

    void onlyAHugeSpeckleIsCleaned()
    {
        const auto checkerboard = [](int side) {
            return classesWhere(side, side, [](int x, int y) { return 1 + (x + y) % 2; });
        };
        QCOMPARE(TraceableLabels(checkerboard(100), forDrawing, {}).classes().all(), checkerboard(100).all());
        const ClassMap large = checkerboard(1300);
        const TraceableLabels cleaned(large, forDrawing, {});
        QVERIFY(cleaned.notice.contains("too speckled"));
        QCOMPARE(curvesOf(cleaned, 0.8, {})[1].front().verbs.size(), 5U);
        QVERIFY(TraceableLabels(large, TraceableLabels::Purpose::Measuring, {}).notice.empty());
    }

    void anInkSpreadsOnlyUnderDarkerOnes()
    {
        const ClassMap stripes = classesWhere(30, 300, [](int x, int) {
                                     return std::array{1, 2, 3, 0, 0}[x / 6];
                                 }).recolored({{0, 0, 0}, {128, 128, 128}, {250, 250, 250}});
        const auto printed = [&](ClassId ink, int overlap) {
            return boxOf(runsOfClasses(separationOf(stripes, ink, overlap))[1]);
        };
        QCOMPARE(printed(2, 0), (Box{6, 0, 6, 300}));
        QCOMPARE(printed(1, 2), (Box{0, 0, 6, 300}));
        QCOMPARE(printed(2, 2), (Box{4, 0, 8, 300}));
        QCOMPARE(printed(3, 2), (Box{10, 0, 8, 300}));
    }

    void everyAreaOfASheetHasRoomForItsNumber()
    {
        int areas = 0;
        for (const std::vector<PixelRun>& runs : runsOfClasses(paintableOf(blobs(), 400, 5, {}))) {
            const Shapes patches = componentsOf(runs, Connectivity::Sides);
            for (const Shape area : patches.all()) {
                const InnerDisc disc = innerDiscOf(area);
                QVERIFY(maskOf(area).contains(static_cast<int>(disc.x), static_cast<int>(disc.y)));
                QCOMPARE_GE(disc.radius, 2); // One in a corner has only a quarter of the disc.
                ++areas;
            }
        }
        QCOMPARE_GE(areas, 6);
    }
};

QTEST_GUILESS_MAIN(OutlinesTest)
#include "outlines_test.moc"
