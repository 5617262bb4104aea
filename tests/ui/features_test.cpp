#include "core/engine/image/opencv_view.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/texture/texture_field.h"
#include "core/formats/images/pictures.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>
#include <numbers>
#include <opencv2/imgproc.hpp>

using namespace swarmseg;
using namespace swarmseg::test;

namespace {

/// Three greys that are equally light and equally rough: stripes that run down, across and aslant. `borders`
/// are the columns at which the second and the third begin.
Photo weaves(std::array<int, 2> borders = {130, 280}, unsigned seed = 1)
{
    const Photo clean = drawn(420, 360, [&](int x, int y) {
        const std::array along{1.0 * x, 1.0 * y, (x + y) / std::numbers::sqrt2};
        const auto grey = static_cast<std::uint8_t>(
            128 + 25 * std::sin(along[(x >= borders[0] ? 1 : 0) + (x >= borders[1] ? 1 : 0)]));
        return Color{grey, grey, grey};
    });
    return withNoise(clean, 8, seed);
}

/// The share of the pixels that have the right class, if the thirds of the width end at those shares.
double rightAmong(const ClassMap& labels, std::array<double, 2> ends = {130.0 / 420, 280.0 / 420})
{
    const auto truth = std::make_shared<LabelMap>(labels.width(), labels.height());
    asMat(*truth).setTo(3);
    asMat(*truth).colRange(0, cvRound(ends[1] * labels.width())).setTo(2);
    asMat(*truth).colRange(0, cvRound(ends[0] * labels.width())).setTo(1);
    return accuracy(overlapOf(labels, {truth, std::vector<Color>(3)}));
}

Clusters searchBy(FeatureKind kind, int k)
{
    return {.k = k, .features = {.kind = kind}};
}

QString saved(const Photo& photo, const QString& file)
{
    toImage({std::make_shared<Photo>(photo)}, Viewport::whole(photo)).save(file);
    return file;
}

std::vector<double> sortedShares(const QJsonObject& result)
{
    std::vector<double> shares;
    for (const QJsonValue each : result["classes"].toArray()) {
        shares.push_back(each["share"].toDouble());
    }
    std::ranges::sort(shares);
    return shares;
}

} // namespace

/// Chroma, grey and texture, from the engine to the window.
class FeaturesTest : public QObject {
    Q_OBJECT

    static constexpr std::array kinds{FeatureKind::Chroma, FeatureKind::Grey, FeatureKind::Texture};

private Q_SLOTS:
    void statisticsAreExactOnAnyNumberOfThreads()
    {
        const Photo photo = landscape(131, 77, 1, [](int x, int y) { return x + y < 30 ? 0 : 255; });
        for (const FeatureKind kind : kinds) {
            Clusters search = searchBy(kind, 4);
            search.features.positionWeight = kind == FeatureKind::Grey ? 0 : 0.1;
            for (const Settings& settings :
                 {Settings{search}, Settings{search, {2, 9}}, Settings{Regions{search}}}) {
                const Run run = runOnThreads(1, photo, settings);
                checkStatistics(run, photo);
                QVERIFY(sameLabels(run.partition, runOnThreads(3, photo, settings).partition));
            }
        }
    }

    void anySizeWorks()
    {
        const auto onePixel = [](int x, int y) { return x == 7 && y == 5 ? 255 : 0; };
        for (const Photo& photo :
             {landscape(1, 1), landscape(1, 300), landscape(5000, 2), landscape(40, 30, 1, onePixel),
              drawn(50, 50, [](int, int) { return lesion; })}) {
            for (const FeatureKind kind : kinds) {
                const Run run = runClusters(PhotoData(photo), searchBy(kind, 3));
                QCOMPARE(run.partition.size(), photo.countedPixels());
                QVERIFY(std::isfinite(run.partition.sse()));
            }
        }
    }

    void roundingErrorsMakeNoClasses()
    {
        const PhotoData greys(drawn(256, 4, [](int x, int) {
            const auto grey = static_cast<std::uint8_t>(x);
            return Color{grey, grey, grey};
        }));
        QCOMPARE(runClusters(greys, searchBy(FeatureKind::Chroma, 3)).partition.k(), 1);
        const PhotoData blank(drawn(300, 300, [](int, int) { return lesion; }));
        QCOMPARE(runClusters(blank, searchBy(FeatureKind::Texture, 3)).partition.k(), 1);
    }

    void greyIsTheRoundedLuma()
    {
        // Their lumas are 76.2, 149.7 and 29.1.
        constexpr std::array colors{Color{255, 0, 0}, Color{0, 255, 0}, Color{0, 0, 255}};
        const PhotoData data(drawn(30, 4, [&](int x, int) { return colors[x % 3]; }));
        const Run run = runClusters(data, searchBy(FeatureKind::Grey, 2));
        QCOMPARE(run.partition.centres(), (std::vector<float>{0, 0, 52.5, 0, 0, 150}));
        QCOMPARE_LT(std::abs(run.partition.mse() - 23.5 * 23.5 * 2 / 3), 1e-3);
    }

    void chromaLooksPastShade()
    {
        const PhotoData data(drawn(90, 60, [](int x, int y) {
            Color color =
                std::array{Color{200, 150, 130}, Color{150, 200, 130}, Color{150, 150, 200}}[x / 30];
            for (std::uint8_t& level : color) {
                level = static_cast<std::uint8_t>(level * (y + 20) / 80);
            }
            return color;
        }));
        const std::array thirds{1.0 / 3, 2.0 / 3};
        QCOMPARE(rightAmong(runClusters(data, searchBy(FeatureKind::Chroma, 3)).partition.labels, thirds), 1);
        QCOMPARE_LT(rightAmong(runClusters(data, colorOnly(3)).partition.labels, thirds), 0.7);
    }

    void textureFindsItsOwnScale()
    {
        const Photo small = weaves();
        Raster<Color> large(4 * small.width(), 4 * small.height());
        cv::resize(asMat(small.colors()), asMat(large), asMat(large).size(), 0, 0, cv::INTER_CUBIC);
        for (const Photo& photo : {small, Photo(std::move(large))}) {
            QCOMPARE_GT(
                rightAmong(runClusters(PhotoData(photo), searchBy(FeatureKind::Texture, 3)).partition.labels),
                0.97);
        }
        QCOMPARE_LT(rightAmong(runClusters(PhotoData(small), colorOnly(3)).partition.labels), 0.5);
    }

    void regionsSeeTexture()
    {
        QCOMPARE_GT(rightAmong(segment(PhotoData(weaves()), {regionsOn()}).partition.labels), 0.9);
    }

    void whatDoesNotCountHasNoTexture()
    {
        const Photo whole = weaves();
        const auto hiding = [&](Color hidden) {
            return TextureField(drawn(
                420, 360, [&](int x, int y) { return y < 99 ? hidden : whole.colors().row(y)[x]; },
                [](int, int y) { return y < 99 ? 0 : 255; }));
        };
        QVERIFY(hiding({0, 0, 0}).at(200, 99) == hiding({255, 90, 255}).at(200, 99));
    }

    void aRecipeOfTexturesCarriesToAnotherPhoto()
    {
        const QTemporaryDir folder;
        const QString first = saved(weaves(), folder.filePath("first.png"));
        const QString second = saved(weaves({63, 189}, 2), folder.filePath("second.png"));
        const QString recipe = folder.filePath("recipe.json");
        for (const QStringList& making :
             {QStringList{"segment", first, "--save-recipe", recipe}, {"fit", first, second, "-o", recipe}}) {
            QCOMPARE(runCli(making + QStringList{"-k", "3", "--features", "texture"}).status, 0);
            const auto shares =
                sortedShares(runCli({"segment", second, "--recipe", recipe, "--json"}).json());
            QVERIFY(std::ranges::equal(shares, std::array{0.15, 0.3, 0.55}, [](double found, double wanted) {
                return std::abs(found - wanted) < 0.03;
            }));
        }
        QJsonObject damaged = QJsonDocument::fromJson(readAll(recipe)).object();
        QCOMPARE(damaged["swarmseg_recipe"], 3);
        damaged.remove("texture");
        writeAll(recipe, QJsonDocument(damaged).toJson());
        QVERIFY(runCli({"segment", second, "--recipe", recipe}).err.contains("\"texture\" is missing"));
    }

    void bandsHaveEveryKind()
    {
        const QTemporaryDir folder;
        const QString image = sourceFile("tests/data/instruments/five_bands_alpha.tif");
        for (const auto& [kind, axes] : {std::pair("grey", 3), {"chroma", 6}, {"texture", 10}}) {
            QCOMPARE(runCli({"fit", image, "--bands", "1-4", "--features", kind, "-k", "3", "-o",
                             folder.filePath("r.json")})
                         .status,
                     0);
            QCOMPARE(QJsonDocument::fromJson(readAll(folder.filePath("r.json")))["centres"][0]["centre"]
                         .toArray()
                         .size(),
                     axes);
            QCOMPARE(sortedShares(
                         runCli({"segment", image, "--recipe", folder.filePath("r.json"), "--json"}).json())
                         .size(),
                     3U);
        }
    }

    void whatNeedsColourIsRefused()
    {
        const QStringList grey{"segment", formatFile("ref_rgb.png"), "--features", "grey"};
        QVERIFY(runCli(grey + QStringList{"--pin", "ff0000"}).err.contains("can be pinned only"));
        QVERIFY(runCli(grey + QStringList{"--color-space", "lab"}).err.contains("no effect"));
    }

    void aRefusedChoiceGoesBack()
    {
        WindowDriver ui;
        QVERIFY(ui.open(formatFile("ref_rgb.png")));
        ui.window().document().change({}, [](Project& project) { project.settings.pin(lesion); });
        ui.click("more");
        ui.pick("features", "Chroma");
        QCOMPARE(ui.find<QComboBox>("features").currentText(), "Colour");
        QVERIFY(ui.banner().contains("can be pinned only"));
    }

    void theWindowComparesSavesAndReopensByTexture()
    {
        WindowDriver ui;
        QVERIFY(ui.open(saved(weaves(), ui.scratch("weaves.png"))));
        ui.type("k", "3");
        ui.click("more");
        ui.pick("features", "Texture");
        ui.choose("compare");
        QVERIFY(ui.settle());
        QVERIFY(!ui.find<QWidget>("color-space").isVisible());
        QVERIFY(!ui.find<QWidget>("smooth").isVisible()); // Its fold is closed.
        QCOMPARE_GT(rightAmong(ui.contender(0).run->partition.labels), 0.97);
        const Partition shown = ui.runs().selected()->run->partition;

        ui.choose("save-as");
        ui.answerFileDialog(ui.scratch("weaves.swarmseg"));
        QVERIFY(ui.settle());
        ui.restart();
        QVERIFY(ui.open(ui.scratch("weaves.swarmseg")));
        QVERIFY(sameLabels(ui.runs().selected()->run->partition, shown));
    }
};

QTEST_MAIN(FeaturesTest)
#include "features_test.moc"
