// The time and memory of a study, and how often Swap reaches the known optima.
#include "core/engine/table/table_data.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/tables/table_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/fixtures.h"

#include <QCoreApplication>
#include <QTemporaryDir>
#include <cstdio>
#include <print>
#include <sys/resource.h>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

void timeStudy(const char* what, const QStringList& arguments)
{
    const double milliseconds = medianMilliseconds(1, [&](int) {
        const QTemporaryDir folder;
        test::runCli(QStringList{"study", "-o", folder.path()} + arguments);
    });
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    std::println("{:28} {:5.2f} s, peak memory so far {} MB", what, milliseconds / 1000,
                 usage.ru_maxrss / 1024);
}

void countOptima(const QString& file, int k, double optimum)
{
    constexpr int runs = 40;
    const TableData data(readTable(file.toStdString()));
    int reached = 0;
    const double milliseconds = medianMilliseconds(runs, [&](int seed) {
        reached += test::runClusters(data, {.k = k, .seed = seed, .budget = 30'000}).partition.sse() <=
                           1.001 * optimum
                       ? 1
                       : 0;
    });
    std::println("{:24} within 0.1% in {} of {} runs, {:.0f} ms each", qPrintable(QFileInfo(file).fileName()),
                 reached, runs, milliseconds);
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc < 2) {
        std::puts("Usage: study_benchmark LARGE_PHOTO [VOWEL.csv]");
        return 2;
    }
    timeStudy("6 x 30 runs, 2 threads", {argv[1], "--threads", "2"});
    timeStudy("6 x 30 runs, 1 thread", {argv[1], "--threads", "1"});
    timeStudy("the photo 12 times, 1 seed", QStringList(12, argv[1]) + QStringList{"--runs", "1"});
    std::println("faiss at k = 8: {:.2f} s", yardstickSeconds(readPhoto(argv[1])));

    // The rows of the table in datasets/README.md: file, size, classes, SSE.
    for (const QString& line : QString(test::readAll(test::sourceFile("datasets/README.md"))).split('\n')) {
        if (const QStringList cells = QString(line).remove('`').split('|'); line.startsWith("| `")) {
            countOptima(test::sourceFile("datasets/" + cells[1].trimmed()), cells[3].toInt(),
                        cells[4].toDouble());
        }
    }
    if (argc > 2) {
        countOptima(argv[2], 6, 30686238.376);
    }
    return 0;
}
