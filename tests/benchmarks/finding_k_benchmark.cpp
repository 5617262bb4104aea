// How well, and how fast, k is found.
#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/fixtures.h"

#include <cstdio>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;
using namespace swarmseg::test;

namespace {

constexpr std::array methods{"swap", "api", "obapi", "acde", "dcpso", "gcuk"};

void scoreMosaics()
{
    constexpr int count = 100;
    std::map<std::string, int> right;
    for (int seed = 0; seed < count; ++seed) {
        const int k = 3 + seed % 10;
        const PhotoData data(mosaic(k, 100 + seed));
        for (const char* method : methods) {
            right[method] += runClusters(data, Clusters{method}.withAutomaticK()).partition.k() == k ? 1 : 0;
        }
    }
    for (const auto& [method, times] : right) {
        std::println("mosaics, {:6} right on {} of {}", method, times, count);
    }
}

/// A run that never gets there counts with its whole budget.
void measureOpposition(const char* name, bool standardize, double bestScore)
{
    constexpr int runs = 100;
    constexpr int budget = 10'000;
    const auto data = dataset(name, standardize);
    for (const char* method : {"api", "obapi"}) {
        Clusters settings = Clusters{.algorithm = method, .budget = budget}.withAutomaticK();
        double evaluations = 0;
        for (settings.seed = 1; settings.seed <= runs; ++settings.seed) {
            std::stop_source reached;
            const auto watch = [&](const Progress& progress) {
                if (1 / progress.trace.back().cost >= bestScore) {
                    reached.request_stop();
                }
            };
            evaluations += static_cast<double>(runClusters(*data, settings, {{}, reached.get_token(), watch})
                                                   .search()
                                                   ->clustering.evaluations());
        }
        std::println("{}, {:6} {:.0f} evaluations to CH {:g}", name, method, evaluations / runs, bestScore);
    }
}

void countChoices(const QString& folder)
{
    std::map<int, int> photos;
    for (const QFileInfo& file : photosIn(folder)) {
        ++photos[runClusters(PhotoData(readPhoto(file.filePath().toStdString())), Clusters().withAutomaticK())
                     .partition.k()];
    }
    for (const auto& [k, count] : photos) {
        std::println("k = {}: {} photos", k, count);
    }
}

void timeMethods(const QFileInfo& file)
{
    const Photo photo = readPhoto(file.filePath().toStdString());
    const auto print = [&](const Clusters& settings) {
        std::vector<double> times;
        for (int time = 0; time < 3; ++time) {
            const PhotoData data(photo.thinned(1));
            times.push_back(medianMilliseconds(1, [&](int) { runClusters(data, settings); }));
        }
        std::println("{:14} {:6} {:6.0f} ms", qPrintable(file.fileName()), settings.algorithm, median(times));
    };
    for (const char* method : methods) {
        print(Clusters{method}.withAutomaticK());
    }
    print({"mpaca"});
    std::println("faiss at k = 8: {:.2f} s", yardstickSeconds(photo));
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    if (argc != 3) {
        std::puts("Usage: finding_k_benchmark FOLDER_OF_LARGE_PHOTOS FOLDER_OF_MANY_PHOTOS");
        return 2;
    }
    std::ranges::for_each(photosIn(argv[1]), timeMethods);
    const Clusters paper = Clusters{.algorithm = "obapi", .parameters = {{"preset", 1}}}.withAutomaticK();
    std::println("iris, a million evaluations of CS: {:.0f} ms",
                 medianMilliseconds(1, [&](int) { runClusters(*dataset("iris"), paper); }));
    countChoices(argv[2]);
    measureOpposition("iris", false, 560.39);
    measureOpposition("wine", true, 70.94);
    measureOpposition("breast-cancer", false, 1026.26);
    scoreMosaics();
    return 0;
}
