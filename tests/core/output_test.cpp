#include "core/engine/base/errors.h"
#include "core/formats/classes/class_pictures.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "core/formats/tables/csv_writer.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>
#include <QTest>

using namespace swarmseg;
using namespace swarmseg::test;

class OutputTest : public QObject {
    Q_OBJECT

private:
    QTemporaryDir folder_;

    Path path(const char* name) const { return folder_.filePath(name).toStdString(); }

    /// Four grey pixels: two of a red class, one of a blue, and a faint one.
    static Scene row(View view)
    {
        const auto photo = std::make_shared<Photo>(drawn(
            4, 1, [](int, int) { return Color{100, 100, 100}; },
            [](int x, int) { return x == 3 ? 9 : 255; }));
        return {photo,
                classRow({1, 1, 2, 0}).recolored({{200, 0, 0}, {0, 0, 180}}),
                view,
                0.5,
                view == View::OneClass ? std::vector<ClassId>{2} : std::vector<ClassId>(),
                classRow({1, 2, 2, 0})};
    }

    static QList<QRgb> pixelsOf(const Scene& scene, double scale = 1)
    {
        const QImage image = toImage(scene, Viewport::whole(*scene.photo, scale));
        const auto* first = reinterpret_cast<const QRgb*>(image.constBits());
        return {first, first + image.width()};
    }

private Q_SLOTS:
    void drawsEachView()
    {
        using Row = QList<QRgb>;
        QCOMPARE(pixelsOf(row(View::MeanColor)), (Row{0xFFC80000, 0xFFC80000, 0xFF0000B4, 0x090000B4}));
        QCOMPARE(pixelsOf(row(View::Overlay)), (Row{0xFF963232, 0xFF963232, 0xFF32328C, 0x09646464}));
        QCOMPARE(pixelsOf(row(View::Outlines)), (Row{0xFF646464, 0xFFFFE600, 0xFFFFE600, 0x09646464}));
        QCOMPARE(pixelsOf(row(View::OneClass)), (Row{0, 0, 0xFF646464, 0}));
        QCOMPARE(pixelsOf(row(View::Difference)), (Row{0xFFA0A0A0, 0xFFD81B60, 0xFFA0A0A0, 0x09A0A0A0}));
    }

    void isCrispWhenEnlargingAndSmoothWhenShrinking()
    {
        const Scene stripes{std::make_shared<Photo>(
            drawn(2, 2, [](int x, int) { return x == 0 ? Color{} : Color{200, 100, 50}; }))};
        QCOMPARE(pixelsOf(stripes, 2), (QList<QRgb>{0xFF000000, 0xFF000000, 0xFFC86432, 0xFFC86432}));
        QCOMPARE(pixelsOf(stripes, 0.5), QList<QRgb>{0xFF643219});
    }

    void losslessFormatsKeepColorsAndAlpha()
    {
        const auto alpha = [](int x, int) { return 4 * x; };
        for (const bool transparent : {false, true}) {
            const PhotoData data(transparent ? landscape(63, 40, 1, alpha) : landscape(63, 40));
            const Scene scene{data.sharedPhoto(), segment(data, {}).partition.labels};
            const QImage expected = toImage(scene, Viewport::whole(*scene.photo));
            QCOMPARE(qAlpha(expected.pixel(10, 0)), transparent ? 40 : 255);
            for (const char* name : {"a.png", "a.TIF", "a.webp"}) {
                writePicture(path(name), scene);
                QCOMPARE(
                    toImage({std::make_shared<Photo>(readPhoto(path(name)))}, Viewport::whole(*scene.photo)),
                    expected);
            }
            writePicture(path("a.jpg"), scene);
            QCOMPARE(qGray(QImage(folder_.filePath("a.jpg")).pixel(0, 0)) > 240, transparent);
        }
    }

    void labelsReadAsData()
    {
        for (const int count : {1, 15, 16, 255, 301}) {
            std::vector<int> classes(count);
            std::ranges::iota(classes, 1);
            writeLabels(path("labels.png"),
                        {std::make_shared<Photo>(landscape(count, 1)), classRow(classes)});
            const QImage image(folder_.filePath("labels.png"));
            QCOMPARE(image.format(), count <= 255 ? QImage::Format_Indexed8 : QImage::Format_Grayscale16);
            for (int x = 0; x < count; ++x) {
                QCOMPARE(count <= 255 ? image.pixelIndex(x, 0)
                                      : reinterpret_cast<const quint16*>(image.constBits())[x],
                         x + 1);
            }
        }
    }

    void eachClassIsWrittenAsItIsDrawn_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("one pixel") << QSize(1, 1);
        QTest::newRow("with blank bands") << QSize(701, 600);
        QTest::newRow("longer than a run") << QSize(70'001, 4);
    }

    void eachClassIsWrittenAsItIsDrawn()
    {
        QFETCH(const QSize, size);
        const auto photo = std::make_shared<Photo>(
            landscape(size.width(), size.height(), 1, [](int x, int y) { return 255 - (x + y) % 100; }));
        const auto classAt = [&](int x, int y) {
            return y > size.height() / 2 ? 3 : (x % 91 * (x % 91) / 7 + y + 1) % 3;
        };
        const Scene scene{photo, classesWhere(size.width(), size.height(), classAt), View::OneClass};
        const Legend legend{{{.id = 1}, {.id = 2}, {.id = 3}}};
        const QTemporaryDir folder;
        for (const ClassPicture kind : {ClassPicture::Mask, ClassPicture::CutOut}) {
            writeClassPictures(folder.path().toStdString(), kind, legend, {}, scene, {});
        }
        for (const ClassId id : {1, 2, 3}) {
            Scene alone = scene;
            alone.selected = {id};
            const QImage expected = toImage(alone, Viewport::whole(*photo));
            const QImage cutOut(folder.filePath(QString("%1-cutout.png").arg(id)));
            const QImage mask(folder.filePath(QString("%1-mask.png").arg(id)));
            QVERIFY(cutOut.size() == size && mask.size() == size);
            for (int i = 0; i < size.width() * size.height(); ++i) {
                const auto [y, x] = std::div(i, size.width());
                QVERIFY(cutOut.pixel(x, y) == expected.pixel(x, y));
                QVERIFY(qGray(mask.pixel(x, y)) == (classAt(x, y) == id ? 255 : 0));
            }
        }
    }

    void aFailedWriteLeavesTheOldFile()
    {
        writeText(path("wide.webp"), "old");
        const QString message = failureOf(
            [&] { writePicture(path("wide.webp"), {std::make_shared<Photo>(landscape(17'000, 1))}); });
        QVERIFY2(message.contains("wide.webp") && message.contains("16383"), qPrintable(message));
        QCOMPARE(readAll(folder_.filePath("wide.webp")), "old");
        QCOMPARE(QDir(folder_.path()).entryList({"wide*"}).size(), 1);
    }

    void neverWritesOverAnInput()
    {
        writeText(path("in.png"), "photo");
        std::filesystem::create_symlink(path("in.png"), path("link.png"));
        QVERIFY_THROWS_EXCEPTION(Failure, checkOutputs({path("link.png")}, {path("./in.png")}));
        QVERIFY_THROWS_EXCEPTION(Failure, checkOutputs({path("x.png"), path("./x.png")}, {}));
    }

    void textStaysTextInCsv()
    {
        CsvWriter csv;
        csv.text("=SUM(A1)").text("a,\"b\"").number(-0.25).number(std::nullopt).text("é").endRow();
        QCOMPARE(csv.file(), "\xEF\xBB\xBF'=SUM(A1),\"a,\"\"b\"\"\",-0.25,,é\n");
    }

    void settingsSurviveJson()
    {
        Clusters search{"bat", 13, {ColorSpace::Lab, 0.7}, 9, 77};
        search.parameters = {{"preset", 1}, {"loudness", 0.1}};
        const Settings settings{Regions{search, {12.5}}, {3, 40}};
        QVERIFY(settingsFromJson(toJson(settings)) == settings);
        QVERIFY(settingsFromJson({}) == Settings());
        QVERIFY_THROWS_EXCEPTION(InvalidSetting, settingsFromJson({{"k", 0}}));
    }
};

QTEST_GUILESS_MAIN(OutputTest)
#include "output_test.moc"
