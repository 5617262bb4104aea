// Drives the real window, and times what a user waits for.
#include "core/formats/images/photo_reader.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/benchmarks/window_meters.h"
#include "tests/support/fixtures.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QTest>
#include <QTimer>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;
using namespace swarmseg::test;

namespace {

class Visit {
public:
    explicit Visit(QString file) : file_(std::move(file)) {}

    void run()
    {
        openAndChangeK();
        edit();
        paint();
        regions();
        compare();
        zoomAndExport();
        interrupt();
    }

    const auto& figures() const { return figures_; }

private:
    /// Also notes the longest stall, until the plots and tables have caught up.
    void time(const std::string& what, const std::function<void()>& work)
    {
        const StallMeter stalls;
        since_ = {};
        work();
        figures_[what + " (ms)"].push_back(since_.milliseconds());
        const Stopwatch after;
        waitUntil([&] { return after.milliseconds() > 150 && !ui_->window().busy(); });
        figures_[what + ", longest stall (ms)"].push_back(stalls.longest());
    }

    void waitForPictures()
    {
        waitUntil([&] {
            return !ui_->window().document().loading() && ui_->runs().comparison().isFinished() &&
                   ui_->panes().isCurrent();
        });
    }

    void openAndChangeK()
    {
        QObject::connect(&ui_->window().document(), &Document::opened, &ui_->window(),
                         [this] { since_ = {}; });
        time("decoded to first picture", [&] {
            ui_->window().open(file_);
            waitForPictures();
        });
        for (const char* k : {"7", "9", "6"}) { // None of them has been searched for yet.
            time("k changed to new picture", [&] {
                ui_->type("k", k);
                waitForPictures();
            });
        }
        ui_->type("k", "8");
        ui_->settle();
    }

    void edit()
    {
        QTest::mouseClick(&ui_->canvas(0), Qt::LeftButton);
        for (const char* action : {"hide", "undo"}) {
            time("edit to new picture", [&] {
                ui_->choose(action);
                waitForPictures();
            });
        }
    }

    void paint()
    {
        const Photo& photo = *ui_->window().document().input()->illustration();
        const auto along = [&](int step) {
            return ui_->at(photo.width() * (0.1 + 0.04 * step),
                           photo.height() * (0.5 + 0.3 * std::sin(step / 3.0)));
        };
        ui_->choose("brush");
        QTest::mousePress(&ui_->canvas(0), Qt::LeftButton, {}, along(0));
        constexpr int moves = 10;
        for (int step = 1; step <= moves; ++step) {
            time("brush moved to new picture", [&] {
                QTest::mouseMove(&ui_->canvas(0), along(step));
                waitForPictures();
            });
        }
        time("brush lifted to new picture", [&] {
            QTest::mouseRelease(&ui_->canvas(0), Qt::LeftButton, {}, along(moves));
            waitForPictures();
        });
        ui_->choose("undo");
        ui_->choose("hand");
    }

    void regions()
    {
        time("regions to picture", [&] {
            ui_->choose("regions");
            waitForPictures();
        });
        for (const char* detail : {"30", "60", "100"}) {
            time("detail moved to new picture", [&] {
                ui_->type("detail", detail);
                waitUntil([&] { return ui_->panes().isCurrent(); });
            });
        }
        ui_->choose("clusters");
        ui_->settle();
    }

    void compare()
    {
        const double before = allocatedBytes();
        time("compare to last result", [&] {
            ui_->choose("compare");
            waitForPictures();
        });
        figures_["bytes a pixel for each further run"].push_back(
            (allocatedBytes() - before) /
            static_cast<double>((ui_->runs().size() - 1) * ui_->contender(0).run->partition.size()));
    }

    void zoomAndExport()
    {
        for (const char* action : {"zoom-in", "actual-pixels", "fit"}) {
            time("zoom", [&] {
                ui_->choose(action);
                waitForPictures();
            });
        }
        ui_->choose("export-picture");
        ui_->answerFileDialog(ui_->scratch("out.png"));
        time("export", [&] { ui_->settle(); });
    }

    void interrupt()
    {
        const auto startEndless = [&](const char* budget) {
            ui_->type("budget", budget);
            waitUntil([&] { return !ui_->contender(0).liveTrace.empty(); });
        };
        startEndless("100000000");
        time("cancel", [&] {
            ui_->choose("cancel");
            waitForPictures();
        });
        startEndless("200000000");
        const Stopwatch closing;
        ui_->window().close();
        ui_.reset();
        figures_["close in mid-run (ms)"].push_back(closing.milliseconds());
    }

    QString file_;
    std::unique_ptr<WindowDriver> ui_ = std::make_unique<WindowDriver>();
    Stopwatch since_;
    std::map<std::string, std::vector<double>> figures_;
};

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::puts("Usage: window_benchmark FOLDER_OF_PHOTOS");
        return 2;
    }
    std::map<std::string, std::vector<double>> figures;
    const QFileInfoList files = photosIn(argv[1]);
    for (const QFileInfo& file : files + files + files) {
        Visit visit(file.absoluteFilePath());
        visit.run();
        for (const auto& [what, values] : visit.figures()) {
            std::ranges::copy(values, std::back_inserter(figures[what]));
        }
    }
    for (const auto& [what, values] : figures) {
        std::println("{:48} median {:7.1f}  worst {:7.1f}", what, median(values), std::ranges::max(values));
    }
    std::println("faiss at k = 8: {:.2f} s",
                 yardstickSeconds(readPhoto(files.value(0).filePath().toStdString())));
    return 0;
}
