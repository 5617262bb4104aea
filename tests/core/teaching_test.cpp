#include "core/engine/classes/light_check.h"
#include "core/engine/marks/corrections.h"
#include "core/engine/teaching/learning.h"
#include "core/engine/teaching/model_scores.h"
#include "core/engine/teaching/taught_labels.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

using Truth = std::function<int(int x, int y)>;

/// Upright stripes of 60 pixels, numbered from 1.
int stripeAt(int x, int /*y*/)
{
    return x / 60 + 1;
}

Photo colored(const Truth& truth, const std::vector<Color>& colors, double stops = 0)
{
    return withNoise(drawn(180, 120,
                           [&](int x, int y) {
                               Color color = colors[truth(x, y) - 1];
                               for (std::uint8_t& level : color) {
                                   level = static_cast<std::uint8_t>(
                                       std::clamp((level + 14) * std::pow(2, stops / 2.4) - 14, 0.0, 255.0));
                               }
                               return color;
                           }),
                     3);
}

/// That many strokes down the middle of each stripe.
PaintLayer stripeStrokes(int stripes, int each = 1)
{
    PaintLayer paint;
    for (int stripe = 0; stripe < stripes; ++stripe) {
        for (int number = 0; number < each; ++number) {
            const int x = 60 * stripe + 24 + 6 * number;
            paint = withStroke(paint, {{{x, 15}, {x, 105}}, 3, static_cast<ClassId>(stripe + 1)});
        }
    }
    return paint;
}

Lessons lessonsOn(const Photo& photo, const PaintLayer& paint, const ClassGrid& start = {})
{
    return {
        std::make_shared<Lesson>(Lesson::of(PhotoDescription(photo), paint, start, Lesson::quotaAmong(1)))};
}

double shareRight(const TaughtModel& model, const Photo& photo, const Truth& truth)
{
    const LabelMap labels = labelByModel(photo, PhotoDescription(photo), model).labels;
    double right = 0;
    for (int y = 0; y < photo.height(); ++y) {
        for (int x = 0; x < photo.width(); ++x) {
            right += model.classes[labels.row(y)[x] - 1] == truth(x, y) ? 1 : 0;
        }
    }
    return right / static_cast<double>(photo.countedPixels());
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

    const std::vector<Color> leafColors_{backdrop, litLeaf, lesion};

private Q_SLOTS:
    void blocksGiveWhatTheModelSaysOfEachPixel_data()
    {
        QTest::addColumn<QSize>("size");
        for (const QSize size : {QSize(1, 1), QSize(4, 5), QSize(13, 1), QSize(252, 60), QSize(301, 69)}) {
            QTest::addRow("%d x %d", size.width(), size.height()) << size;
        }
    }

    void blocksGiveWhatTheModelSaysOfEachPixel()
    {
        QFETCH(const QSize, size);
        const TaughtModel model = learn(lessonsOn(landscape(180, 120), stripeStrokes(3)), Light::Auto);
        const Photo photo =
            landscape(size.width(), size.height(), 2, [](int x, int) { return x == 7 ? 0 : 255; });
        const PhotoDescription description(photo);
        const TaughtLabels found = labelByModel(photo, description, model);
        std::vector<PixelPlace> places;
        Mask(photo.frame()).forEachPixel([&](int x, int y) { places.push_back({x, y}); });
        const Eigen::MatrixXf all = classScores(model, description.describe(places));
        for (Eigen::Index index = 0; const auto [x, y] : places) {
            Eigen::VectorXf scores = all.col(index++);
            const int label = found.labels.row(y)[x];
            QCOMPARE(label == 0, x == 7);
            QVERIFY(label == 0 || scores[label - 1] > scores.maxCoeff() - 1e-3F);
            std::ranges::sort(scores, std::greater());
            QCOMPARE_LT(std::abs(Confidence::doubtAtStep(found.confidence.leads.row(y)[x]) -
                                 doubtAtLead(scores[0] - scores[1])),
                        0.01);
        }
    }

    void colorsThatSufficeDecideInAnyShapeAndShare()
    {
        const TaughtModel model =
            learn(lessonsOn(colored(stripeAt, leafColors_), stripeStrokes(3)), Light::Auto);
        for (int most = 1; most <= 3; ++most) {
            const Truth patches = [most](int x, int y) {
                return x % 40 < 9 && y % 40 < 9 ? (x + y) / 40 % 3 + 1 : most;
            };
            QCOMPARE_GT(shareRight(model, colored(patches, leafColors_), patches), 0.99);
        }
    }

    void textureDecidesWhereColorCannot()
    {
        const Photo photo = drawn(180, 120, [](int x, int y) {
            const std::array phases{x / 2, y / 2, x / 2 + y / 2};
            const std::uint8_t grey = phases[x / 60] % 2 == 0 ? 80 : 170;
            return Color{grey, grey, grey};
        });
        QCOMPARE_GT(shareRight(learn(lessonsOn(photo, stripeStrokes(3)), Light::Auto), photo, stripeAt), 0.9);
    }

    void holdsAStopAwayEvenIfOnlyShadeTellsTwoClassesApart()
    {
        const std::vector<Color> colors{{200, 200, 190}, litLeaf, {40, 110, 35}};
        const TaughtModel model = learn(lessonsOn(colored(stripeAt, colors), stripeStrokes(3)), Light::Auto);
        QVERIFY(model.allowsForLight);
        for (const double stops : {-1.0, 1.0}) {
            QCOMPARE_GT(shareRight(model, colored(stripeAt, colors, stops), stripeAt), 0.97);
        }
    }

    void brightnessCountsInFluorescence()
    {
        const std::vector<Color> colors{{2, 4, 2}, {4, 90, 4}, {8, 180, 8}};
        const Truth mostlyBlack = [](int x, int y) {
            return std::abs(x % 60 - 24) < 14 ? stripeAt(x, y) : 1;
        };
        const Lessons lessons = lessonsOn(colored(mostlyBlack, colors), stripeStrokes(3));
        const TaughtModel model = learn(lessons, Light::Auto);
        QVERIFY(!model.allowsForLight && learn(lessons, Light::Varies).allowsForLight);
        for (const int only : {2, 3}) {
            const Truth filled = [only](int, int) { return only; };
            QCOMPARE_GT(shareRight(model, colored(filled, colors), filled), 0.99);
        }
    }

    void greyLevelsCountAndAFaintThingIsKnownOnABrighterBackdrop()
    {
        const auto grey = [](const Truth& truth, std::array<int, 3> levels) {
            return drawn(180, 120, [&](int x, int y) {
                const auto level = static_cast<std::uint8_t>(levels[truth(x, y) - 1] + (7 * x + 13 * y) % 3);
                return Color{level, level, level};
            });
        };
        const TaughtModel model =
            learn(lessonsOn(grey(stripeAt, {4, 60, 120}), stripeStrokes(3)), Light::Auto);
        for (const int only : {1, 2, 3}) {
            const Truth filled = [only](int, int) { return only; };
            QCOMPARE_GT(shareRight(model, grey(filled, {4, 60, 120}), filled), 0.99);
        }
        QCOMPARE_GT(shareRight(model, grey(stripeAt, {24, 80, 140}), stripeAt), 0.97);
    }

    void isTheSameOnAnyNumberOfThreads()
    {
        const auto modelOn = [](int threads) {
            const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
            return tbb::task_arena(threads).execute(
                [] { return learn(lessonsOn(landscape(400, 300), stripeStrokes(3)), Light::Auto); });
        };
        const Settings settings{Taught{modelOn(1)}, {2, 20}};
        QVERIFY(modelOn(5) == *settings.find<Taught>()->model);
        const Photo photo = landscape(500, 300, 3);
        QVERIFY(sameLabels(runOnThreads(1, photo, settings).partition,
                           runOnThreads(5, photo, settings).partition));
    }

    void needsTwoClassesOnThePhoto()
    {
        const PaintLayer beyond = withStroke(stripeStrokes(1), {{{400, 50}, {50, 400}}, 5, 2});
        QVERIFY(learn(lessonsOn(colored(stripeAt, leafColors_), beyond), Light::Auto).isEmpty());
        QVERIFY(learn({}, Light::Auto).isEmpty());
    }

    void heldOutStrokesShowWhichClassesCannotBeToldApart()
    {
        const Photo photo = colored(stripeAt, leafColors_);
        QVERIFY(!heldOutAccuracy(lessonsOn(photo, stripeStrokes(3)), Light::Auto).mean());
        QCOMPARE_GT(heldOutAccuracy(lessonsOn(photo, stripeStrokes(3, 2)), Light::Auto).mean().value_or(0),
                    0.99);
        // Class 3 has one of its three strokes on the colour of class 1.
        const PaintLayer muddled = withStroke(stripeStrokes(3, 2), {{{10, 15}, {10, 105}}, 3, 3});
        const double ofMuddled = heldOutAccuracy(lessonsOn(photo, muddled), Light::Auto).ofClass.at(3);
        QVERIFY(ofMuddled > 0.6 && ofMuddled < 0.75);
    }

    void oneDotMendsAMistakeOfTheStart()
    {
        const Photo photo = colored(stripeAt, leafColors_);
        const Truth lumped = [](int x, int y) { return std::min(stripeAt(x, y), 2); };
        ClassGrid start = ClassGrid::over(180, 120);
        std::ranges::transform(start.places(), start.points.begin(),
                               [&](PixelPlace at) { return lumped(at.x, at.y); });
        QCOMPARE_GT(shareRight(learn(lessonsOn(photo, {}, start), Light::Auto), photo, lumped), 0.99);
        const PaintLayer dot = withStroke({}, {{{150, 60}}, 5, 3});
        QCOMPARE_GT(shareRight(learn(lessonsOn(photo, dot, start), Light::Auto), photo, stripeAt), 0.99);
    }

    void aLessonStaysSmallUnderAFullMask()
    {
        const Photo photo = landscape(600, 400);
        const PaintLayer mask = Mask({0, 0, 90, 400}).paintedOn(Mask(photo.frame()).paintedOn({}, 1), 2);
        const Lesson lesson = Lesson::of(PhotoDescription(photo), mask, {}, 50);
        QCOMPARE(lesson.examples.size(), 100);
        QCOMPARE(lesson.paintedShare, 1.0);
        QCOMPARE_LE(Lesson::quotaAmong(5000) * 5000, 40'000);
    }

    void onlyOtherLightMovesTheSharesOfCentres()
    {
        const std::vector<Color> colors{{200, 200, 190}, litLeaf, {50, 130, 42}};
        const Run run = runClusters(PhotoData(colored(stripeAt, colors)), colorOnly(3));
        const Recipe recipe = Recipe::of(run, Classes().legendOf(run.partition));
        const Truth otherShares = [](int x, int) { return x < 170 ? 3 : 2; };
        QCOMPARE(shareMovedByLight(recipe, colored(otherShares, colors)), 0.0);
        QCOMPARE_GT(shareMovedByLight(recipe, colored(stripeAt, colors, -0.7)), 0.3);
    }
};

QTEST_GUILESS_MAIN(TeachingTest)
#include "teaching_test.moc"
