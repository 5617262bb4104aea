// Deep images beside faiss on the same bands. Each is made from a photo, with noise in its low bits.
#include "core/engine/methods/run.h"
#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/tiff_fixture.h"

#include <QCoreApplication>
#include <QTemporaryDir>
#include <array>
#include <cstdio>
#include <print>
#include <random>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

/// The last two bands are products, so that they tell something that red, green and blue do not.
void writeBands(const Photo& photo, int count, const QString& file)
{
    std::minstd_rand noise(1);
    test::TiffFixture{photo.width(), photo.height(), count}.write(file, [&](int band, int x, int y) {
        const auto [red, green, blue] = photo.colors().row(y)[x];
        const std::array<int, 5> levels{green, red, blue, red * (255 - green) / 255, blue * green / 255};
        return 256.0 * levels.at(band) + static_cast<double>(noise() % 256);
    });
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::puts("Usage: bands_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    const QTemporaryDir folder;
    const QString tiff = folder.filePath("bands.tif");
    for (const QFileInfo& file : photosIn(argv[1])) {
        for (const int count : {1, 5}) {
            writeBands(readPhoto(file.filePath().toStdString()), count, tiff);
            const double reading = medianMilliseconds(3, [&](int) { readPhoto(tiff.toStdString()); });
            const Photo photo = readPhoto(tiff.toStdString());
            const PeerResult ours = runMethod(photo, {});
            const FeatureSpace space = PhotoData(photo).completed({}, 8);
            const PeerResult peer = runFaiss(featureMatrix(photo, space), 8, 1);
            std::println("{:14} bands={} read {:5.1f} ms, k=8 {:5.1f} ms; faiss {:5.1f}x, error {:+.2f}%",
                         qPrintable(file.fileName()), count, reading, ours.milliseconds,
                         peer.milliseconds / ours.milliseconds, 100 * (peer.mse / ours.mse - 1));
        }
    }
    return 0;
}
