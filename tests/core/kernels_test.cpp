#include "core/engine/features/cells.h"
#include "core/engine/features/feature_space.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/kernels/assign_points.h"
#include "core/engine/kernels/label_pixels.h"
#include "core/engine/kernels/network_kernels.h"
#include "core/engine/teaching/model_scores.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <algorithm>
#include <functional>
#include <hwy/targets.h>
#include <random>
#include <span>
#include <vector>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

using Triple = std::array<double, 3>;

/// The textbook formulas, in double precision.
Triple plainColor(Color color, ColorSpace space)
{
    const double r = linearLight(color[0]);
    const double g = linearLight(color[1]);
    const double b = linearLight(color[2]);
    if (space == ColorSpace::Lab) {
        const auto f = [](double t) {
            return t > std::pow(6.0 / 29, 3) ? std::cbrt(t) : t / (3 * std::pow(6.0 / 29, 2)) + 4.0 / 29;
        };
        const double x = f((0.4124564 * r + 0.3575761 * g + 0.1804375 * b) / 0.95047);
        const double y = f(0.2126729 * r + 0.7151522 * g + 0.0721750 * b);
        const double z = f((0.0193339 * r + 0.1191920 * g + 0.9503041 * b) / 1.08883);
        return {2.55 * (116 * y - 16), 2.55 * 500 * (x - y), 2.55 * 200 * (y - z)};
    }
    if (space == ColorSpace::Oklab) {
        const double l = 255 * std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
        const double m = 255 * std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
        const double s = 255 * std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
        return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
    }
    return {1.0 * color[0], 1.0 * color[1], 1.0 * color[2]};
}

using PlainPoint = std::function<std::vector<double>(int x, int y)>;

/// Two axes that need a pixel's neighbours: its green, and the step in green from the pixel to its left.
class GreenAndStep final : public Features {
public:
    static std::vector<double> pointAt(const Photo& photo, int x, int y)
    {
        const Color* row = photo.colors().row(std::min(y, photo.height() - 1));
        const int own = row[std::min(x, photo.width() - 1)][1];
        return {1.0 * own, 1.0 * (own - row[std::clamp(x - 1, 0, photo.width() - 1)][1])};
    }

    std::size_t dimensions() const override { return 2; }

    std::vector<float> emphasis() const override { return {1, 1}; }

    void describe(const Photo& photo, const Tile& tile) const override
    {
        for (std::size_t axis = 0; axis < dimensions(); ++axis) {
            const std::span values(tile.points + axis * Tile::size, Tile::size);
            for (int i = 0; i < std::ssize(values); ++i) {
                values[i] = static_cast<float>(
                    pointAt(photo, tile.left + i % Tile::width, tile.top + i / Tile::width)[axis]);
            }
            tile.lowest[axis] = std::ranges::min(values);
            tile.highest[axis] = std::ranges::max(values);
        }
    }

    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override
    {
        std::vector<float> points;
        for (const PixelPlace place : places) {
            const std::vector<double> point = pointAt(photo, place.x, place.y);
            points.append_range(point);
        }
        return points;
    }
};

std::vector<double> distancesTo(std::span<const float> centres, const std::vector<double>& point)
{
    std::vector<double> distances;
    for (auto centre = centres.begin(); centre != centres.end(); centre += std::ssize(point)) {
        distances.push_back(distanceBetween(point, std::vector<double>(centre, centre + std::ssize(point))));
    }
    return distances;
}

bool near(double value, double expected)
{
    return std::abs(value - expected) <= 2e-6 * std::abs(expected) + 0.02;
}

void checkExactPass(const Photo& photo, const Features& features, const PlainPoint& plainPoint, int k)
{
    std::mt19937 random(k);
    std::vector<float> centres;
    for (int j = 0; j < k; ++j) {
        const auto x = static_cast<int>(random() % photo.width());
        for (const double value : plainPoint(x, static_cast<int>(random() % photo.height()))) {
            centres.push_back(static_cast<float>(value + static_cast<double>(random() % 1000) / 300));
        }
    }
    const LabelledPixels result = labelPixels(photo, features, centres);
    std::vector<PartSums> plain(k);
    for (int i = 0; i < photo.width() * photo.height(); ++i) {
        const auto [y, x] = std::div(i, photo.width());
        const int label = result.labels.row(y)[x];
        QCOMPARE(label != 0, photo.counts(x, y));
        if (label != 0) {
            const auto distances = distancesTo(centres, plainPoint(x, y));
            const double own = distances.at(label - 1);
            QCOMPARE_LE(own, std::ranges::min(distances) + 5e-4);
            const Color color = photo.colors().row(y)[x];
            plain[label - 1] += {1, {color[0], color[1], color[2]}, own, own * own};
        }
    }
    for (int j = 0; j < k; ++j) {
        QCOMPARE(result.sums[j].pixels, plain[j].pixels);
        QCOMPARE(result.sums[j].color, plain[j].color);
        QVERIFY(near(result.sums[j].distance, plain[j].distance));
        QVERIFY(near(std::sqrt(result.sums[j].squaredDistance), std::sqrt(plain[j].squaredDistance)));
    }
}

void checkExactPass(const Photo& photo, ColorSpace space, float positionScale, int k)
{
    const auto plainPoint = [&](int x, int y) {
        const Triple color = plainColor(photo.colors().row(y)[x], space);
        return std::vector{1.0 * x * positionScale, 1.0 * y * positionScale, color[0], color[1], color[2]};
    };
    checkExactPass(photo, PixelFeatures(space, {positionScale}), plainPoint, k);
}

void checkPoints(int count, int dimensions, int k)
{
    std::mt19937 random(count);
    std::normal_distribution<float> step;
    std::vector<float> coordinates(static_cast<std::size_t>(count) * dimensions);
    for (std::size_t i = dimensions; i < coordinates.size(); ++i) {
        coordinates[i] = coordinates[i - dimensions] + step(random); // A walk, so that blocks get pruned.
    }
    std::vector<double> weights(count);
    std::ranges::generate(weights, [&] { return 1 + random() % 9; });
    const PointSet points(dimensions, coordinates, weights);
    std::vector<float> centres;
    for (int j = 0; j < k; ++j) {
        centres.append_range(points.point(static_cast<int>(random() % count)));
    }

    const Assignment assignment = assignPoints(points, centres);
    const std::size_t stride = PointSet::momentCount(dimensions);
    Moments plain(k * stride);
    double scatter = 0;
    for (int i = 0; i < count; ++i) {
        const std::vector<double> point(points.point(i).begin(), points.point(i).end());
        const auto distances = distancesTo(centres, point);
        QCOMPARE(assignment.labels[i], std::ranges::min_element(distances) - distances.begin());
        QVERIFY(near(std::sqrt(assignment.squaredDistances[i]), std::ranges::min(distances)));
        for (int axis = 0; axis <= dimensions; ++axis) {
            plain[assignment.labels[i] * stride + axis] += weights[i] * (axis < dimensions ? point[axis] : 1);
        }
        scatter += weights[i] * std::pow(distanceBetween(point, points.mean()), 2);
    }
    std::vector<int> labels(count);
    QVERIFY(std::ranges::equal(momentsByNearest(points, centres, labels), plain, near));
    QCOMPARE(labels, assignment.labels);
    QVERIFY(std::ranges::equal(momentsByLabel(points, labels, k), plain, near));
    QVERIFY(near(points.scatter(), scatter));
}

} // namespace

class KernelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
        }
    }

    void init()
    {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void matricesAndRanksEqualAPlainLoop()
    {
        constexpr int width = 2 * matrixWidthStep;
        for (int rows = 2; rows <= 9; ++rows) {
            const Eigen::MatrixXf left = Eigen::MatrixXf::Random(rows, 11);
            const RowMatrix right = RowMatrix::Random(11, width);
            const RowMatrix expected = left * right;
            RowMatrix product(rows, width);
            const std::span entries(product.data(), product.size());
            const StridedMatrix strided = StridedMatrix{left.data(), 11, rows, rows}.transposed();
            multiply(strided, std::span(right.data(), right.size()), width, Activation::Relu, entries);
            QVERIFY(product.isApprox(expected.cwiseMax(0), 1e-5F));
            multiply(strided, std::span(right.data(), right.size()), width, Activation::None, entries);
            QVERIFY(product.isApprox(expected, 1e-5F));

            const Eigen::VectorXf biases = Eigen::VectorXf::Random(rows);
            std::array<std::uint8_t, width> winners{};
            std::array<std::uint8_t, width> leads{};
            rankScores(entries, std::span(biases.data(), rows), 200, winners, leads);
            for (int column = 0; column < width; ++column) {
                Eigen::VectorXf scores = product.col(column) + biases;
                QCOMPARE(scores[winners[column] - 1], scores.maxCoeff());
                std::ranges::sort(scores, std::greater());
                QCOMPARE_LE(std::abs(std::min(200 * (scores[0] - scores[1]), 255.0F) -
                                     static_cast<float>(leads[column])),
                            0.501F);
            }
        }
    }

    void exactPassEqualsAPlainLoop()
    {
        const Photo opaque = landscape(331, 150);
        const Photo holed = landscape(131, 77, 2, [](int x, int y) { return x < 40 ? 255 : (x * y) % 256; });
        for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Lab, ColorSpace::Oklab}) {
            for (const int k : {1, 3, 17}) {
                checkExactPass(opaque, space, 0.2F, k);
            }
            checkExactPass(holed, space, 0, 255);
            checkExactPass(holed, space, 1, 8);
        }
    }

    void exactPassEqualsAPlainLoopOnBusyTiles()
    {
        // As in rock or foliage: brightness jumps from pixel to pixel, and the hue hardly does.
        const Photo busy = drawn(96, 48, [](int x, int y) {
            const auto level = [&](int tint) {
                return static_cast<std::uint8_t>((x * 89 + y * 53) % 200 + tint);
            };
            return Color{level(x / 2), level(y), level(x * y % 7)};
        });
        for (const ColorSpace space : {ColorSpace::Rgb, ColorSpace::Lab}) {
            for (const int k : {12, 100}) {
                checkExactPass(busy, space, 0.3F, k);
            }
        }
    }

    void featuresMayHaveAnyNumberOfAxes()
    {
        const Photo photo = landscape(131, 77);
        checkExactPass(photo, GreenAndStep(), std::bind_front(&GreenAndStep::pointAt, std::cref(photo)), 9);

        std::vector<float> points = samplePoints(photo, GreenAndStep(), 100'000);
        const PointSet all(2, points, std::vector<double>(points.size() / 2, 1));
        const Cells cells = splitIntoCells(points, 2, 50);
        const PointSet means(2, cells.means, cells.sizes);
        QCOMPARE(means.size(), 50);
        QCOMPARE(means.totalWeight(), 131.0 * 77);
        QVERIFY(near(means.scatter() + cells.scatter, all.scatter()));
        QCOMPARE_LT(cells.scatter, all.scatter() / 50);
    }

    void exactPassHandlesSlivers()
    {
        for (const QSize size : {QSize(1, 1), QSize(1, 70), QSize(70, 1), QSize(32, 16), QSize(33, 17)}) {
            checkExactPass(landscape(size.width(), size.height()), ColorSpace::Rgb, 0.5, 2);
        }
    }

    void colorsMatchTheirFormulas()
    {
        for (const ColorSpace space : {ColorSpace::Lab, ColorSpace::Oklab}) {
            for (const Color color : {Color{0, 0, 0}, Color{255, 255, 255}, Color{1, 0, 0}, Color{0, 0, 255},
                                      Color{23, 24, 22}}) {
                const std::vector<float> point = PixelFeatures(space).pointOf(color);
                QCOMPARE_LT(distanceBetween(Triple{point[2], point[3], point[4]}, plainColor(color, space)),
                            1e-3);
            }
        }
    }

    void pointKernelsEqualAPlainLoop()
    {
        checkPoints(1, 1, 1);
        checkPoints(65, 3, 2);
        checkPoints(700, 8, 19);
        checkPoints(300, 90, 15);
        checkPoints(20'000, 5, 8);
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
