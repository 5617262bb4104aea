// The whole command line over sizes, values of k and kinds of input.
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

void timePhotos(const Scene& original)
{
    std::puts("k = 2, 8, 64, 255; clean-up; regions");
    const auto pixels = static_cast<double>(original.photo->countedPixels());
    const QImage whole =
        toImage(original, Viewport::whole(*original.photo)).convertToFormat(QImage::Format_RGB32);
    for (const double megapixels : {0.1, 2.0, 18.0, 180.0}) {
        const QString file = QString("%1MP.jpg").arg(megapixels);
        whole
            .scaled(whole.size() * std::sqrt(1e6 * megapixels / pixels), Qt::IgnoreAspectRatio,
                    Qt::SmoothTransformation)
            .save(file, nullptr, 92);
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
    if (argc != 2) {
        std::puts("Usage: scaling_benchmark LARGE_PHOTO");
        return 2;
    }
    const Scene original{std::make_shared<Photo>(readPhoto(argv[1]))};
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    std::print("{:12}", "--version");
    printCost({"--version"}, 15);
    std::puts("");
    timePhotos(original);
    timeTables();
    return 0;
}
