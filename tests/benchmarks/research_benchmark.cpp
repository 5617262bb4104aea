// What researchers wait for: PSNR and SSIM, the exact grey optimum, the frames of a screening, and
// evaluations through "objective".
#include "core/formats/images/photo_reader.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/watching/screening_painter.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/fixtures.h"
#include "tests/support/tiff_fixture.h"
#include "ui/dialogs/screening_view.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <print>
#include <random>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

void timeMeasures(const Photo& photo)
{
    const ClassMap labels = test::runClusters(PhotoData(photo), {}).partition.labels;
    std::println("  PSNR and SSIM: {:.0f} ms",
                 medianMilliseconds(5, [&](int) { fidelityOf(photo, labels); }));

    const QTemporaryDir folder;
    std::minstd_rand noise(1);
    test::TiffFixture{photo.width(), photo.height(), 1}.write(
        folder.filePath("grey.tif"), [&](int, int x, int y) {
            return 256.0 * photo.colors().row(y)[x][1] + static_cast<double>(noise() % 256);
        });
    for (const Photo& grey : {photo, readPhoto(folder.filePath("grey.tif").toStdString())}) {
        const GreyHistogram histogram = greyHistogramOf(grey);
        std::println("  {} grey levels: histogram {:.1f} ms, optimum at k = 64 {:.1f} ms",
                     histogram.bins.size(), medianMilliseconds(5, [&](int) { greyHistogramOf(grey); }),
                     medianMilliseconds(5, [&](int) { greyOptimumOf(histogram, 64); }));
    }
}

void timeWatching(const Photo& photo)
{
    std::vector<Settings> swarms;
    for (const char* name : {"aco", "bat", "cuckoo", "firefly", "pso", "gwo"}) {
        swarms.push_back({Clusters{name, 16}});
    }
    const auto input = openInput(test::pasted(photo));
    const Comparison comparison = Comparison::of({}, input, race(*input, lineUp(swarms)));
    const Stopwatch recording;
    const auto screening = std::make_shared<const Screening>(screeningOf(comparison));
    std::print("  Six swarms at k = 16: recorded in {:.0f} ms; ", recording.milliseconds());

    ScreeningView view;
    view.resize(1366, 720);
    view.display(screening);
    view.show();
    std::ignore = QTest::qWaitForWindowExposed(&view);
    constexpr int frames = 600;
    std::vector<double> taken;
    for (int frame = 0; frame < frames; ++frame) {
        const Stopwatch painting;
        view.setPosition(screening->length() * frame / frames);
        view.repaint();
        taken.push_back(painting.milliseconds());
    }
    std::ranges::sort(taken);
    std::println("a frame {:.1f} ms, and 99% within {:.1f} ms", median(taken), taken[frames * 99 / 100]);
}

void timeObjective(const QString& file)
{
    constexpr int size = 50;
    constexpr int rounds = 400;
    QProcess server;
    server.start(SWARMSEG_CLI, {"objective", file, "-k", "8", "--budget", QString::number(size * rounds)});
    const auto receive = [&] {
        while (!server.canReadLine() && server.waitForReadyRead()) {
        }
        return QJsonDocument::fromJson(server.readLine()).object();
    };
    const QJsonObject task = receive();
    const QJsonArray lower = task["lower"].toArray();
    const QJsonArray upper = task["upper"].toArray();
    std::mt19937 random(1);
    const Stopwatch exchange;
    for (int round = 0; round < rounds; ++round) {
        QJsonArray population;
        for (int member = 0; member < size; ++member) {
            QJsonArray solution;
            for (qsizetype index = 0; index < lower.size(); ++index) {
                solution.append(
                    std::uniform_real_distribution(lower[index].toDouble(), upper[index].toDouble())(random));
            }
            population.append(solution);
        }
        server.write(QJsonDocument(QJsonObject{{"population", population}}).toJson(QJsonDocument::Compact) +
                     '\n');
        if (receive()["costs"].toArray().size() != size) {
            throw std::runtime_error("objective gave no costs");
        }
    }
    std::println("  objective: {:.0f} evaluations a second",
                 1000.0 * size * rounds / exchange.milliseconds());
    server.closeWriteChannel();
    server.waitForFinished();
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::println("Usage: research_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    for (const QFileInfo& file : photosIn(argv[1])) {
        const Photo photo = readPhoto(file.filePath().toStdString());
        std::println("{}: faiss {:.2f} s", file.fileName().toStdString(), yardstickSeconds(photo));
        timeMeasures(photo);
        timeWatching(photo);
        timeObjective(file.filePath());
    }
    return 0;
}
