#include "core/engine/classes/recipe.h"
#include "core/engine/kernels/vote.h"
#include "core/formats/classes/recipe_file.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>
#include <QTest>
#include <hwy/targets.h>
#include <map>
#include <random>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

constexpr Color dark{70, 70, 90};
constexpr Color light{150, 160, 150};
constexpr Color vivid{255, 0, 200};

Settings cleaned(int k, Cleanup cleanup)
{
    return {colorOnly(k), cleanup};
}

/// The weight of each label around a pixel, for a radius of 2.
std::map<int, int> plainVotes(const Photo& photo, const PieceMap& labels, int tolerance, int x, int y)
{
    std::map<int, int> votes;
    for (int down = std::max(y - 2, 0); down <= std::min(y + 2, photo.height() - 1); ++down) {
        for (int across = std::max(x - 2, 0); across <= std::min(x + 2, photo.width() - 1); ++across) {
            const int square = (across - x) * (across - x) + (down - y) * (down - y);
            int slack = tolerance;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                slack -=
                    std::abs(photo.colors().row(y)[x][channel] - photo.colors().row(down)[across][channel]);
            }
            const int likeness = std::max(slack, 0) * (128 * 128 / tolerance) / 128;
            if (square > 0 && square <= 5 && photo.counts(across, down)) {
                votes[labels.row(down)[across]] += likeness * likeness / 64 + 1;
            }
        }
    }
    return votes;
}

void checkVote(const Photo& photo, const PieceMap& labels)
{
    const PieceMap result = vote(photo, labels, {2, 70});
    for (int pixel = 0; pixel < std::ssize(labels.pixels()); ++pixel) {
        const auto [y, x] = std::div(pixel, photo.width());
        const int own = labels.pixels()[pixel];
        const int winner = result.pixels()[pixel];
        auto votes = plainVotes(photo, labels, 70, x, y);
        const int total = std::transform_reduce(votes.begin(), votes.end(), 0, std::plus(),
                                                [](const auto& each) { return each.second; });
        QVERIFY(photo.counts(x, y) ? winner == own || votes[winner] > votes[own] : winner == 0);
        for (const auto& [label, weight] : votes) {
            QVERIFY(2 * weight <= total || label == winner || !photo.counts(x, y));
        }
    }
}

} // namespace

class CleanupTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMajorityWinsOnEveryInstructionSet()
    {
        const Photo photo =
            landscape(601, 103, 1, [](int x, int y) { return (x + 2 * y) % 23 == 0 ? 0 : 255; });
        PieceMap labels(photo.width(), photo.height());
        std::mt19937 random(1);
        std::ranges::generate(labels.pixels(), [&] { return 1 + 15'000 * (random() % 5 % 3); });
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            checkVote(photo, labels);
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    void smoothingRemovesSpeckle()
    {
        const PhotoData data(
            withNoise(drawn(200, 120, [](int x, int) { return x < 77 ? dark : light; }), 35));
        const auto wrong = [&](int radius) {
            const std::vector<ClassId> labels = segment(data, cleaned(2, {radius})).partition.labels.all();
            int pixel = 0;
            return std::ranges::count_if(labels,
                                         [&](ClassId id) { return (pixel++ % 200 < 77) != (id == 1); });
        };
        QCOMPARE_GT(wrong(0), 500);
        for (const int radius : {2, 5, 20}) {
            QCOMPARE_LT(wrong(radius), 30);
        }
    }

    void thinLinesAndCornersStay()
    {
        const Photo drawing = drawn(160, 120, [](int x, int y) {
            return x == 20 || x - y == 40 || (x > 60 && x < 90 && y > 80) ? dark : light;
        });
        for (const Photo& photo : {drawing, withNoise(drawing, 6)}) {
            const Run plain = runClusters(PhotoData(photo), colorOnly(2));
            for (const int radius : {1, 3, 10, 100}) {
                QVERIFY(sameLabels(segment(PhotoData(photo), cleaned(2, {radius, 100})).partition,
                                   plain.partition));
            }
        }
    }

    void noPatchIsBelowTheMinimumArea()
    {
        const Photo grain = withNoise(landscape(150, 140), 40);
        const Photo photo = drawn(
            150, 140, [&](int x, int y) { return grain.colors().row(y)[x]; },
            [](int x, int y) { return x + y < 40 ? 0 : 255; });
        for (const auto& [k, least] : {std::pair(2, 2), {8, 30}, {60, 500}, {5, 1'000'000}}) {
            const Settings settings{Clusters{.k = k}, {k % 3, least}};
            const Run run = runOnThreads(1, photo, settings);
            QCOMPARE_GE(std::ranges::min(patchSizes(run.partition.labels)),
                        std::min<std::int64_t>(least, photo.countedPixels()));
            checkStatistics(run, photo);
            QVERIFY(sameLabels(run.partition, runOnThreads(5, photo, settings).partition));
        }
    }

    void aPinnedClassNeitherShrinksNorGrows()
    {
        const Photo grain = withNoise(drawn(90, 70, [](int x, int) { return x < 40 ? dark : light; }), 10);
        const PhotoData data(drawn(90, 70, [&](int x, int y) {
            const bool ring = std::max(std::abs(x - 20), std::abs(y - 20)) == 1;
            return ring || (x == 60 && y == 50) ? vivid : grain.colors().row(y)[x];
        }));
        Settings settings = cleaned(6, {4, 50});
        settings.pin(vivid);
        const Partition result = segment(data, settings).partition;
        QCOMPARE(result.parts[result.labels.at(60, 50) - 1].size, 9);
    }

    void aRecipeRepeatsItEvenIfAClassVanished()
    {
        const Photo grain = withNoise(drawn(90, 70, [](int x, int) { return x < 40 ? dark : light; }), 20);
        const PhotoData data(drawn(90, 70, [&](int x, int y) {
            return x % 9 == 0 && y % 9 == 0 ? vivid : grain.colors().row(y)[x];
        }));
        const Run run = segment(data, cleaned(3, {2, 10}));
        QCOMPARE(run.partition.k(), 2);
        QCOMPARE(run.notice, "There are 2 classes: the clean-up left no pixel to 1 more.");

        const QTemporaryDir folder;
        writeAll(folder.filePath("recipe"),
                 toText(Recipe::of(run, Classes().legendOf(run.partition))).c_str());
        const Recipe recipe = readRecipe(folder.filePath("recipe").toStdString());
        QCOMPARE(recipe.classes.size(), 3);
        QVERIFY(sameLabels(segment(data, recipe.settings).partition, run.partition));
    }
};

QTEST_GUILESS_MAIN(CleanupTest)
#include "cleanup_test.moc"
