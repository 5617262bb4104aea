// Time and error beside faiss and cv::kmeans, on the same photos and threads. Ours is decoded pixels in,
// labels and exact statistics out. The peers get their matrix of floats for free.
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <cstdio>
#include <hwy/targets.h>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

constexpr int repeats = 5;

/// From best_known.tsv (photo, k, position weight, MSE) beside the photo, if it is there.
std::optional<double> bestKnown(const QFileInfo& photo, const Clusters& settings)
{
    for (const QString& line : QString(test::readAll(photo.dir().filePath("best_known.tsv"))).split('\n')) {
        const QStringList fields = line.split('\t');
        if (fields.size() > 3 && fields[0] == photo.fileName() && fields[1].toInt() == settings.k &&
            fields[2].toDouble() == settings.features.weight()) {
            return fields[3].toDouble();
        }
    }
    return std::nullopt;
}

PeerResult runOurs(const Photo& photo, const Clusters& search)
{
    return runMethod(photo, {search});
}

void comparePeers(const QFileInfo& file, const Photo& photo)
{
    const FeatureMatrix matrix = featureMatrix(photo, {});
    for (const int k : {3, 4, 8, 16, 32, 64}) {
        const PeerResult ours = runOurs(photo, {.k = k});
        const double best = bestKnown(file, {.k = k}).value_or(ours.mse);
        const auto print = [&](const char* name, const PeerResult& result, double lowest) {
            std::println("{:14} k={:<3} {:18} {:8.1f} ms {:7.1f}x  error {:+.3f}%",
                         qPrintable(file.fileName()), k, name, result.milliseconds,
                         result.milliseconds / ours.milliseconds, 100 * (result.mse / lowest - 1));
        };
        print("swarmseg", ours, best);
        const PeerResult byColor = runOurs(photo, test::colorOnly(k));
        print("swarmseg, weight 0", byColor, bestKnown(file, test::colorOnly(k)).value_or(byColor.mse));
        print("faiss", runFaiss(matrix, k, 1), best);
        if (k == 8) {
            print("cv::kmeans", runOpenCv(matrix, k, 1), best);
        }
    }
}

void timeFeatures(const QFileInfo& file, const Photo& photo)
{
    const auto print = [&](const std::string& what, double milliseconds) {
        std::println("{:14} {:24} {:8.1f} ms", qPrintable(file.fileName()), what, milliseconds);
    };
    for (const Algorithm& algorithm : algorithms()) {
        print(algorithm.name + ", k=4", runOurs(photo, {algorithm.name, 4}).milliseconds);
    }
    print("lab, k=8", runOurs(photo, {.features = {ColorSpace::Lab}}).milliseconds);
    print("oklab, k=8", runOurs(photo, {.features = {ColorSpace::Oklab}}).milliseconds);
    for (const auto& [name, kind] : {std::pair("chroma", FeatureKind::Chroma),
                                     {"grey", FeatureKind::Grey},
                                     {"texture", FeatureKind::Texture}}) {
        print(std::string(name) + ", k=8", runOurs(photo, {.features = {.kind = kind}}).milliseconds);
    }
    print("regions", runMethod(photo, {regionsOn()}).milliseconds);
    print("smooth 3, min-region 100", runMethod(photo, {.cleanup = {3, 100}}).milliseconds);
    print("smooth 20", runMethod(photo, {.cleanup = {20}}).milliseconds);
    print("decoding alone",
          medianMilliseconds(repeats, [&](int) { readPhoto(file.filePath().toStdString()); }));
    const QTemporaryDir folder;
    print("whole process to PNG", medianMilliseconds(repeats, [&](int) {
              test::runCli({"segment", file.filePath(), "-o", folder.filePath("out.png")});
          }));
    const QString png = folder.filePath("in.png");
    toImage({std::make_shared<Photo>(photo)}, Viewport::whole(photo))
        .convertToFormat(QImage::Format_RGB888)
        .save(png);
    print("from PNG to PNG", medianMilliseconds(repeats, [&](int) {
              test::runCli({"segment", png, "-o", folder.filePath("out.png")});
          }));
    print("pngquant",
          medianMilliseconds(1, [&](int) { QProcess::execute("pngquant", {"--nofs", "8", png}); }));
}

void timeInstructionSets(const QFileInfo& file, const Photo& photo)
{
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::println("{:14} {:8} k=8 {:6.1f} ms, k=64 {:6.1f} ms, lab {:6.1f} ms, smooth 3 {:6.1f} ms",
                     qPrintable(file.fileName()), hwy::TargetName(target), runOurs(photo, {}).milliseconds,
                     runOurs(photo, {.k = 64}).milliseconds,
                     runOurs(photo, {.features = {ColorSpace::Lab}}).milliseconds,
                     runMethod(photo, {.cleanup = {3}}).milliseconds);
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::puts("Usage: peers_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    for (const QFileInfo& file : photosIn(argv[1])) {
        const Photo photo = readPhoto(file.filePath().toStdString());
        timeFeatures(file, photo);
        timeInstructionSets(file, photo);
        comparePeers(file, photo);
    }
    return 0;
}
