// The time and the memory of selecting on large photos, beside faiss and cv::grabCut; and the time from a
// click in the real window to its picture.
#include "core/engine/matting/matte.h"
#include "core/engine/methods/found_objects.h"
#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/benchmarks/window_meters.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QFileInfo>
#include <QFileInfoList>
#include <QTest>

#include <cstdio>
#include <print>
#include <random>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

Box middleOf(const Photo& photo)
{
    return {photo.width() / 5, photo.height() / 5, photo.width() * 3 / 5, photo.height() * 3 / 5};
}

void timeEngine(const Photo& photo, bool withGrabCut)
{
    const Box box = middleOf(photo);
    const Selecting boxed{
        {Mark{Loop{rectangleOf({box.left, box.top}, {box.left + box.width, box.top + box.height})}}},
        {{1, {}}}};
    Run run;
    const double boxing =
        medianMilliseconds(5, [&](int /*time*/) { run = segment(PhotoData(photo), {boxed}); });
    const double softening = medianMilliseconds(5, [&](int /*time*/) { run.objects()->matteOf({1}, {}); });
    std::println("  box to mask {:.0f} ms, soft edge {:.0f} ms, faiss {:.0f} ms", boxing, softening,
                 1000 * yardstickSeconds(photo));
    if (withGrabCut) {
        const Stopwatch stopwatch;
        runGrabCut(photo, Mask(box), {}, Mask(photo.frame()) - Mask(box));
        std::println("  grabCut {:.0f} ms", stopwatch.milliseconds());
    }
}

/// Clicks at places all over the middle, each on the side that changes something. Before every other one, the
/// mouse rests there.
void timeWindow(const QString& file, const Photo& photo)
{
    test::WindowDriver driver;
    driver.open(file);
    const Stopwatch entering;
    driver.choose("select");
    driver.settle();
    const double entered = entering.milliseconds();
    const Box box = middleOf(photo);
    std::mt19937 random(1);
    std::array<std::vector<double>, 2> times;
    const StallMeter stalls;
    for (int click = 0; click < 42; ++click) {
        const QPoint at = driver.at(box.left + static_cast<int>(random() % box.width),
                                    box.top + static_cast<int>(random() % box.height));
        const QPoint pixel = driver.canvas(0).pixelAt(at).value_or(QPoint());
        const bool isSelected =
            driver.contender(0).run->objects()->shown.at(1).contains(pixel.x(), pixel.y());
        const auto keys = isSelected ? Qt::ControlModifier : Qt::NoModifier;
        if (click % 2 == 1) {
            driver.hover(at, keys);
        }
        const Stopwatch stopwatch;
        QTest::mouseClick(&driver.canvas(0), Qt::LeftButton, keys, at);
        test::waitUntil([&] { return driver.contender(0).run && driver.panes().isCurrent(); });
        times[click % 2].push_back(stopwatch.milliseconds());
        driver.settle();
    }
    std::println("  window: into Select {:.0f} ms, longest stall {:.0f} ms", entered, stalls.longest());
    std::println("  click to picture {:.0f} ms (worst {:.0f}); after hovering {:.0f} ms (worst {:.0f})",
                 median(times[0]), std::ranges::max(times[0]), median(times[1]), std::ranges::max(times[1]));
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const QFileInfoList photos = photosIn(arguments.value(1));
    if (argc < 2 || photos.isEmpty()) {
        std::puts("Usage: selecting_speed_benchmark FOLDER_OF_PHOTOS [--grabcut]");
        return 2;
    }
    for (const QFileInfo& file : photos) {
        const Photo photo = readPhoto(file.filePath().toStdString());
        std::println("{}, {} x {}", qPrintable(file.fileName()), photo.width(), photo.height());
        timeEngine(photo, arguments.contains("--grabcut"));
        timeWindow(file.filePath(), photo);
    }
    return 0;
}
