// The whole command line over sizes, values of k and kinds of input.
#include "core/engine/base/errors.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "tests/benchmarks/measuring.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <cstdio>
#include <print>
#include <random>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

/// The median time, and the peak memory by GNU time.
void printCost(const QStringList& arguments, int times)
{
    double megabytes = 0;
    const double milliseconds = medianMilliseconds(times, [&](int) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.start("time", QStringList{"-f", "%M", SWARMSEG_CLI} + arguments);
        process.waitForFinished(-1);
        if (process.exitCode() != 0) {
            throw Failure("swarmseg-cli " + arguments.join(' ').toStdString() + " failed.");
        }
        megabytes = process.readAllStandardError().trimmed().split('\n').last().toDouble() * 1024 / 1e6;
    });
    std::print(" {:6.0f} ms {:5.0f} MB |", milliseconds, megabytes);
}

void printRow(const QString& file, int times)
{
    std::print("{:12}", qPrintable(file));
    for (const char* options :
         {"-k 2", "-k 8", "-k 64", "-k 255", "--smooth 3 --min-region 100", "--regions"}) {
        printCost(QStringList{"segment", file, "-o", "out.png"} + QString(options).split(' '), times);
    }
    std::puts("");
}

/// Writes it as a JPEG, and gives its size.
QSize saveScaled(const Scene& original, double megapixels, const QString& file)
{
    const auto pixels = static_cast<double>(original.photo->countedPixels());
    const QImage whole =
        toImage(original, Viewport::whole(*original.photo)).convertToFormat(QImage::Format_RGB32);
    const QSize size = whole.size() * std::sqrt(1e6 * megapixels / pixels);
    whole.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).save(file, nullptr, 92);
    return size;
}

/// Three upright strokes, of three classes.
void saveStrokes(QSize size, const QString& file)
{
    QImage strokes(size, QImage::Format_Grayscale8);
    strokes.fill(0);
    for (int y = size.height() / 4; y < size.height() / 2; ++y) {
        for (const int id : {1, 2, 3}) {
            std::fill_n(strokes.scanLine(y) + id * size.width() / 4, size.width() / 200, id);
        }
    }
    strokes.save(file);
}

void timeJobs(const Scene& original, double megapixels)
{
    const QSize size = saveScaled(original, megapixels, "photo.jpg");
    saveStrokes(size, "strokes.png");
    const QString box = QString("%1,%2,%1,%2").arg(size.width() / 3).arg(size.height() / 3);
    std::println("{} megapixels", megapixels);
    QStringList jobs{"segment -o out.png",
                     "segment --features texture -o out.png",
                     "select --box " + box + " -o out.png --matte matte.png",
                     "teach --strokes strokes.png -o taught.json",
                     "segment --recipe taught.json --labels out.png",
                     "count --save-table out.csv --outlines out.zip",
                     "segment -k 6 --smooth 3 --min-region 100 -o out.svg",
                     "segment -k 6 --separations inks --overlap 2",
                     "segment -k 6 --outlines out.geojson",
                     "segment --figure out.pdf --labels out.tif",
                     "compare -o comparison",
                     "segment -k 2..255 -o out.png",
                     "segment -k 255 --masks masks"};
    if (megapixels < 100) { // They would write gigabytes.
        jobs << "segment -k 255 --cutouts cutouts" << "segment --regions --detail 100 --cutouts regions";
    }
    for (const QString& job : std::as_const(jobs)) {
        QStringList arguments = job.split(' ');
        arguments.insert(1, "photo.jpg");
        printCost(arguments, megapixels < 100 && job == jobs.front() ? 5 : 1);
        std::println(" {}", qPrintable(job));
    }
}

/// Six blobs that overlap in each column.
void timeWideTable(int columns, const QStringList& algorithms)
{
    std::mt19937 random(1);
    std::normal_distribution<double> noise;
    std::vector<double> centres(std::size_t{6} * columns);
    std::ranges::generate(centres, [&] { return 3 * noise(random); });
    QByteArray text;
    for (int cell = 0; cell < 5000 * columns; ++cell) {
        text += QByteArray::number(centres[cell % centres.size()] + noise(random), 'f', 3) +
                (cell % columns == columns - 1 ? '\n' : ',');
    }
    test::writeAll("table.csv", text);
    for (const QString& options : algorithms) {
        printCost(QStringList{"table", "table.csv"} + options.split(' '), 1);
        std::println(" {} columns, {}", columns, qPrintable(options));
    }
}

void timePhotos(const Scene& original)
{
    std::puts("k = 2, 8, 64, 255; clean-up; regions");
    for (const double megapixels : {0.1, 2.0, 18.0, 180.0}) {
        const QString file = QString("%1MP.jpg").arg(megapixels);
        saveScaled(original, megapixels, file);
        printRow(file, megapixels < 1 ? 15 : 3);
    }
    std::minstd_rand random(1);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    const Photo flat =
        test::drawn(5184, 3456, [](int x, int y) { return distinctColor(x / 1300 + 4 * (y / 1800)); });
    const Photo noise = test::drawn(5184, 3456, [&](int, int) { return Color{byte(), byte(), byte()}; });
    for (const auto& [file, photo] : {std::pair("flat.png", flat), {"noise.png", noise}}) {
        toImage({std::make_shared<Photo>(photo)}, Viewport::whole(photo))
            .convertToFormat(QImage::Format_RGB888)
            .save(file);
        printRow(file, 3);
    }
}

/// Six blobs in ten columns.
void timeTables()
{
    std::puts("k = 6, auto");
    std::mt19937 random(1);
    std::normal_distribution<double> noise;
    for (const int rows : {150, 10'000, 1'000'000}) {
        QByteArray text;
        for (int cell = 0; cell < 10 * rows; ++cell) {
            text += QByteArray::number(noise(random) + (cell / 10 % 6 == cell % 10 ? 8 : 0), 'f', 4) +
                    (cell % 10 == 9 ? '\n' : ',');
        }
        test::writeAll("table.csv", text);
        std::print("{:7} rows", rows);
        printCost({"table", "table.csv", "-k", "6"}, 3);
        printCost({"table", "table.csv"}, 3);
        std::puts("");
    }
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const bool ofJobs = argc == 3 && std::string_view(argv[2]) == "--jobs";
    if (argc != 2 && !ofJobs) {
        std::puts("Usage: scaling_benchmark LARGE_PHOTO [--jobs]");
        return 2;
    }
    const Scene original{std::make_shared<Photo>(readPhoto(argv[1]))};
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    std::print("{:12}", "--version");
    printCost({"--version"}, 15);
    std::puts("");
    if (ofJobs) {
        for (const double megapixels : {0.1, 18.0, 180.0}) {
            timeJobs(original, megapixels);
        }
        timeWideTable(100, {"-k 6", "-k 6 -a mpaca"});
        timeWideTable(1000, {"-k 6", "-a api", "-a acde"});
    } else {
        timePhotos(original);
        timeTables();
    }
    return 0;
}
