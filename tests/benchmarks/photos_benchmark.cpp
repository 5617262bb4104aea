#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/benchmarks/window_meters.h"
#include "tests/support/window_driver.h"
#include "ui/panels/photo_strip.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QChar>
#include <QFile>
#include <QFileInfo>
#include <QFileInfoList>
#include <QScrollBar>
#include <QTest>

#include <cstdio>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;
using namespace swarmseg::test;

namespace {

/// Prints how long `work` takes, and the longest stall until the window has caught up.
void report(WindowDriver& ui, const char* what, const std::function<void()>& work)
{
    const StallMeter stalls;
    const Stopwatch working;
    work();
    const double milliseconds = working.milliseconds();
    const Stopwatch after;
    waitUntil([&] { return after.milliseconds() > 400 && !ui.window().busy(); });
    std::println("  {:32} {:8.1f} ms, longest stall {:5.1f} ms", what, milliseconds, stalls.longest());
}

void waitForReadingAhead(WindowDriver& ui)
{
    waitUntil([&] { return !ui.window().navigator().isReadingAhead() && !ui.find<PhotoStrip>().busy(); });
}

void stepThrough(WindowDriver& ui, const char* what)
{
    std::vector<double> times;
    double stall = 0;
    for (int step = 0; step < 9; ++step) {
        waitForReadingAhead(ui);
        const StallMeter stalls;
        const Stopwatch turning;
        ui.choose("next-photo");
        ui.settle();
        times.push_back(turning.milliseconds());
        stall = std::max(stall, stalls.longest());
    }
    std::println("  {:32} {:8.1f} ms, longest stall {:5.1f} ms, worst {:.1f} ms", what, median(times), stall,
                 std::ranges::max(times));
}

void visit(const QFileInfoList& photos, int count, bool measures)
{
    WindowDriver ui;
    const QString folder = ui.scratch("photos");
    QDir().mkpath(folder);
    for (int number = 0; number < count; ++number) { // Hard links, since a project takes a photo only once.
        const QFileInfo& photo = photos[number % photos.size()];
        const QString first = QString("%1/%2.%3")
                                  .arg(folder)
                                  .arg(number % photos.size(), 5, 10, QChar('0'))
                                  .arg(photo.suffix());
        const QString name =
            QString("%1/%2.%3").arg(folder).arg(number, 5, 10, QChar('0')).arg(photo.suffix());
        name == first ? void(QFile::copy(photo.filePath(), name))
                      : std::filesystem::create_hard_link(toPath(first), toPath(name));
    }
    std::println("{} photos", count);
    report(ui, "open the folder", [&] { ui.open(folder); });
    stepThrough(ui, "next photo, searched anew");
    QTest::mouseClick(&ui.canvas(0), Qt::LeftButton);
    report(ui, "edit a class", [&] {
        ui.choose("hide");
        ui.settle();
    });
    report(ui, "fix the classes", [&] {
        ui.choose("next-photo");
        ui.settle();
    });
    stepThrough(ui, "next photo, by the recipe");
    ui.choose("save");
    ui.answerFileDialog(ui.scratch("all.swarmseg"));
    report(ui, "save", [&] { ui.choose("save"); });
    ui.restart();
    report(ui, "open the project", [&] { ui.open(ui.scratch("all.swarmseg")); });
    report(ui, "scroll through the thumbnails", [&] {
        QScrollBar& bar = *ui.find<PhotoStrip>().horizontalScrollBar();
        for (int step = 0; step <= 10; ++step) {
            bar.setValue(bar.maximum() * step / 10);
            QTest::qWait(20);
            waitForReadingAhead(ui);
        }
    });
    std::println("  {:32} {:8.1f} MB", "allocated", allocatedBytes() / 1e6);
    if (measures) {
        ui.showPage(1);
        for (const char* what : {"batch", "batch again"}) {
            report(ui, what, [&] {
                ui.click("start-batch");
                ui.settle();
            });
        }
        std::println("  {:32} {:8.1f} MB", "allocated", allocatedBytes() / 1e6);
    }
}

} // namespace

/// Drives the real window on projects of few and of many photos.
int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QFileInfoList photos = argc == 2 ? photosIn(argv[1]) : QFileInfoList();
    if (photos.isEmpty()) {
        std::puts("Usage: photos_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }

    constexpr qint64 smallFile = 1'000'000; // Thousands of larger ones would take minutes to measure.
    for (const int count : {50, 2000}) {
        visit(photos, count, photos.value(0).size() < smallFile);
    }
    std::println("faiss at k = 8: {:.2f} s",
                 yardstickSeconds(readPhoto(photos.value(0).filePath().toStdString())));
    return 0;
}
