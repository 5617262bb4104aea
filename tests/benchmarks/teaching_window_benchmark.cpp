// Paints on photo after photo in the real window, and times from the end of a stroke to the new picture.
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/window_meters.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QTest>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;
using namespace swarmseg::test;

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::puts("Usage: teaching_window_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    WindowDriver ui;
    ui.open(argv[1]);
    ui.choose("teach");
    for (const char* name : {"A", "B", "C"}) {
        ui.settle();
        ui.choose("add-class");
        ui.answerTextDialog(name);
    }
    Document& document = ui.window().document();
    std::vector<double> waits;
    std::vector<double> stalls;
    const auto paint = [&](ClassId id, double down) {
        document.change({}, [id](Project& project) { project.selection = {{id}}; });
        const Photo& photo = document.input()->asPhoto()->photo();
        const QPoint end = ui.at(photo.width() * (0.2 * id), photo.height() * down);
        QTest::mousePress(&ui.canvas(0), Qt::LeftButton, {}, end - QPoint(60, 10));
        QTest::mouseMove(&ui.canvas(0), end);
        ui.settle();
        const StallMeter stall;
        const Stopwatch stopwatch;
        QTest::mouseRelease(&ui.canvas(0), Qt::LeftButton, {}, end);
        waitUntil(
            [&] { return !lagsBehindStrokes(ui.project(), *document.input()) && ui.panes().isCurrent(); });
        waits.push_back(stopwatch.milliseconds());
        stalls.push_back(stall.longest());
    };
    constexpr std::size_t maxTaught = 10;
    const std::size_t taught = std::min(photoCount(ui.project()), maxTaught);
    for (std::size_t photo = 0; photo < taught; ++photo) {
        ui.window().navigator().turnTo(photo);
        ui.settle();
        waits.clear();
        stalls.clear();
        for (int stroke = 0; stroke < 9; ++stroke) {
            paint(static_cast<ClassId>(stroke % 3 + 1), 0.1 * (stroke + 1));
        }
    }
    std::println("With {} photos taught: median {:.0f} ms, worst {:.0f} ms, longest stall {:.0f} ms", taught,
                 median(waits), std::ranges::max(waits), std::ranges::max(stalls));
    return 0;
}
