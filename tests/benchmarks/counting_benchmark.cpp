// How well and how fast nuclei are counted, and how fast classes become an SVG, beside faiss.
#include "core/engine/counting/find_objects.h"
#include "core/engine/counting/measured_objects.h"
#include "core/engine/image/opencv_view.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "core/workflows/exports/shape_exports.h"
#include "core/workflows/project/recipe_trial.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"

#include <QCoreApplication>
#include <QTemporaryDir>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

/// F1, where an object is right if it overlaps a true one by an IoU over a half; and the error of the count.
Eigen::Array2d scoreOf(const Shapes& found, const ClassMap& truth)
{
    const auto wanted = runsOfClasses(truth);
    const ClassId backdrop =
        static_cast<ClassId>(std::ranges::max_element(wanted, {}, areaOf) - wanted.begin());
    double right = 0;
    for (const Shape shape : found.all()) {
        std::map<ClassId, std::int64_t> shared;
        maskOf(shape).forEachPixel([&](int x, int y) { ++shared[truth.at(x, y)]; });
        for (const auto [id, pixels] : shared) {
            right += id != backdrop && 3 * pixels > areaOf(shape) + areaOf(wanted[id]) ? 1 : 0;
        }
    }
    const auto count = static_cast<double>(found.size());
    const auto trueCount =
        static_cast<double>(std::ranges::count_if(wanted, std::not_fn(std::ranges::empty)) - 1);
    return {2 * right / (count + trueCount), std::abs(count - trueCount) / trueCount};
}

void timeCounting(const Photo& tile, int width, int height, double yardstick)
{
    Raster<Color> colors(width, height);
    cv::copyMakeBorder(asMat(tile.colors()), asMat(colors), 0, height - tile.height(), 0,
                       width - tile.width(), cv::BORDER_WRAP);
    const auto photo = std::make_shared<Photo>(std::move(colors));
    std::size_t count = 0;
    const double taken = medianMilliseconds(5, [&](int /*time*/) {
        count = MeasuredObjects(findObjects(*photo, {}).shapes, {photo}).shapes.size();
    });
    std::println("  {} x {}: {} objects in {:.0f} ms, {:.2f} of faiss", width, height, count, taken,
                 taken / yardstick);
}

void timeShapes(const Path& photo, double yardstick)
{
    const Settings settings{Clusters{.k = 6}, {.smoothing = 3, .minimumArea = 100}};
    const ExportJob job{reopen({{.subject = subjectOf({photo}), .settings = settings}, settings})};
    const QTemporaryDir folder;
    for (const char* name : {"poster.svg", "poster.pdf"}) {
        const Path file = folder.filePath(name).toStdString();
        const double taken = medianMilliseconds(5, [&](int /*time*/) { exportShapes(file, job); });
        std::println("{}: {:.0f} ms, {:.2f} of faiss, {} bytes", name, taken, taken / yardstick,
                     std::filesystem::file_size(file));
    }
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QDir folder(argc == 3 ? argv[1] : "");
    const QFileInfoList files = photosIn(folder.filePath("images"));
    if (files.size() < 2) {
        std::puts(
            "Usage: counting_benchmark FOLDER LARGE_PHOTO. The folder holds images/ID.png and truth/ID.png");
        return 2;
    }
    // The odd ones set the constants.
    std::array<Eigen::Array3d, 2> sums{Eigen::Array3d::Zero(), Eigen::Array3d::Zero()};
    std::multimap<double, QString> byDensity;
    for (qsizetype index = 0; index < files.size(); ++index) {
        const Photo photo = readPhoto(files[index].filePath().toStdString());
        const Shapes found = findObjects(photo, {}).shapes;
        const Eigen::Array2d score = scoreOf(
            found, readTruth(folder.filePath("truth/" + files[index].fileName()).toStdString(), photo));
        sums[index % 2] += Eigen::Array3d(score[0], score[1], 1);
        byDensity.emplace(static_cast<double>(found.size()) / static_cast<double>(photo.countedPixels()),
                          files[index].filePath());
    }
    for (const auto& [name, sum] : {std::pair("odd ones", sums[0]), {"even ones", sums[1]}}) {
        std::println("{}: F1 {:.3f}, count error {:.1f}%", name, sum[0] / sum[2], 100 * sum[1] / sum[2]);
    }

    const Photo large = readPhoto(argv[2]);
    const double yardstick = 1000 * yardstickSeconds(large);
    std::println("faiss: {:.0f} ms", yardstick);
    // Those that come closest to 11,000 objects when they are tiled to 18 megapixels.
    for (const QString& file :
         std::ranges::subrange(byDensity.lower_bound(10'000 / 18e6), byDensity.upper_bound(15'000 / 18e6)) |
             std::views::values) {
        std::println("{}", qPrintable(QFileInfo(file).fileName()));
        timeCounting(readPhoto(file.toStdString()), 5184, 3456, yardstick);
    }
    timeCounting(readPhoto(byDensity.lower_bound(10'000 / 18e6)->second.toStdString()), 16'400, 11'000,
                 yardstick);
    timeShapes(argv[2], yardstick);
    return 0;
}
