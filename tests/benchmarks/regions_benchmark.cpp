// Regions against the segmentations that people drew, and their time beside scikit-image's Felzenszwalb.
#include "core/engine/methods/run.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/partition/photo_data.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "tests/benchmarks/measuring.h"

#include <QCoreApplication>
#include <QProcess>
#include <cstdio>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

struct Totals {
    Likeness likeness;
    double regions = 0;
};

/// The median over the photos; 0 if scikit-image is missing.
double felzenszwalbMilliseconds(const QFileInfoList& photos)
{
    QStringList arguments{
        "-c", "import sys, timeit, statistics, skimage.io, skimage.segmentation as s\n"
              "run = lambda p: timeit.timeit(lambda: s.felzenszwalb(p, 500, 0.8, 500), number=1)\n"
              "print(1000 * statistics.median(run(skimage.io.imread(f)) for f in sys.argv[1:]))"};
    std::ranges::transform(photos, std::back_inserter(arguments), &QFileInfo::filePath);
    QProcess python;
    python.start("/usr/bin/python3", arguments);
    python.waitForFinished(-1);
    return python.readAllStandardOutput().trimmed().toDouble();
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QDir folder(argc == 2 ? argv[1] : "");
    const QFileInfoList photos = photosIn(folder.filePath("images"));
    if (photos.isEmpty()) {
        std::puts("Usage: regions_benchmark FOLDER, which holds images/ID.jpg and truth/ID_N.png");
        return 2;
    }
    std::map<int, Totals> byDetail;
    std::vector<double> times;
    for (const QFileInfo& file : photos) {
        const PhotoData data(readPhoto(file.filePath().toStdString()));
        std::vector<ClassMap> truths;
        for (const QFileInfo& truth :
             QDir(folder.filePath("truth")).entryInfoList({file.baseName() + "_*.png"})) {
            truths.push_back(readTruth(truth.filePath().toStdString(), data.photo()));
        }
        const Stopwatch stopwatch;
        const Run run = segment(data, {regionsOn()});
        times.push_back(stopwatch.milliseconds());
        for (const int detail : {0, 25, 40, 45, 48, 50, 52, 55, 60, 75, 100}) {
            const ClassMap regions = run.findings->glimpse({Regions{regionsOn().base, {1.0 * detail}}})
                                         .value_or(Partition())
                                         .labels;
            byDetail[detail].likeness += likenessOf(regions, truths);
            byDetail[detail].regions += regions.classCount();
        }
    }
    const auto count = static_cast<double>(photos.size());
    std::puts("detail  regions  covering    PRI     VI");
    for (const auto& [detail, sums] : byDetail) {
        std::println("{:6} {:8.1f} {:9.4f} {:6.4f} {:6.3f}", detail, sums.regions / count,
                     sums.likeness.covering / count, sums.likeness.rand / count,
                     sums.likeness.variation / count);
    }
    std::println("median time: ours {:.1f} ms, Felzenszwalb {:.1f} ms", median(times),
                 felzenszwalbMilliseconds(photos));
    return 0;
}
